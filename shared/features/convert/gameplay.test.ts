import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getFaces } from '../../document/brush.ts'
import { getOwner } from '../../document/document.ts'
import { getClassname } from '../../document/entity.ts'
import { getTargetFormat } from '../../formats/map/map-format.ts'
import { GAME_IDS } from '../../games/game.ts'
import { getGameProfile } from '../../games/profiles.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getBrushContents } from '../../queries/contents.ts'
import { convertText, formatGameCube, formatKeys, formatMap, TARGETS } from '../../testing/conversion.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { formatSlab } from '../../testing/room-maps.ts'
import { findTexturesToPort } from './convert-map.ts'
import { convertPastedText } from './pasted-text.ts'

const convertGame = (text, game, prefix = '') => convertText(text, TARGETS[game], { game, prefix })
const formatPoint = (className, keys) => formatEntityBlock(className, formatKeys(keys))
const formatBox = (game, min, max, textures) => formatSlab(min, max, { dialect: TARGETS[game], textures })
const formatFloor = (game) => formatBox(game, [-256, -256, -16], [256, 256, 0])
const getTextures = (doc) => doc.brushes.values().map((brush) => getFaces(brush).map(({ texture }) => texture))

describe('positions', () => {
  function convertStart(from, to, origin, brushes = '') {
    const text = formatMap(from, formatFloor(from) + brushes, formatPoint('info_player_deathmatch', { origin }))
    const { keys, lost } = convertGame(text, to)
    return [keys[1].origin, lost.starts]
  }

  test.each([
    ['quake', 'halfLife', '0 0 24', '0 0 36'],
    ['quake', 'nightfire', '0 0 24', '0 0 36'],
    ['halfLife', 'quake', '0 0 36', '0 0 24'],
    ['halfLife', 'nightfire', '0 0 36.0', '0 0 36.0'],
    ['quake', 'halfLife', 'nan 0 24', 'nan 0 24'],
  ])('from %s to %s, a start at %s goes to %s', (from, to, origin, expected) => {
    expect(convertStart(from, to, origin)[0]).toBe(expected)
  })

  test('a start is raised no further than the ceiling allows, and is listed if it has no room', () => {
    const formatCeiling = (height) => formatBox('quake', [-256, -256, height], [256, 256, 256])
    expect(convertStart('quake', 'halfLife', '0 0 40', formatCeiling(80))).toEqual(['0 0 44', undefined])
    expect(convertStart('quake', 'halfLife', '0 0 24', formatCeiling(64))[1]).toEqual([1, 'info_player_deathmatch'])
  })

  function convertPath(from, to, origin, ...trainSizes) {
    const trains = trainSizes.map((size) =>
      formatEntityBlock('func_train', formatKeys({ target: 'a' }), formatBox(from, [128, 0, 0], [128 + size, 64, 16])),
    )
    const corners = [
      formatPoint('path_corner', { targetname: 'a', target: 'b', origin }),
      formatPoint('path_corner', { targetname: 'b', target: 'a', origin }),
      formatPoint('path_corner', { targetname: 'patrol', origin }),
    ]
    const { keys, lost } = convertGame(formatMap(from, formatFloor(from), ...corners, ...trains), to)
    return [keys.slice(1, 4).map((entity) => entity.origin), lost.sharedCorners]
  }

  test.each([
    ['quake', 'halfLife', '128 0 0', '160 32 8'],
    ['quake', 'nightfire', '128 0 0', '160 32 8'],
    ['nightfire', 'quake', '160 32 8', '128 0 0'],
    ['halfLife', 'nightfire', '160 32 8', '160 32 8'],
  ])("from %s to %s, a train's corners at %s go to %s, and a monster's stay", (from, to, origin, expected) => {
    expect(convertPath(from, to, origin, 64, 64)).toEqual([[expected, expected, origin], undefined])
  })

  test('corners that trains of different sizes share are listed', () => {
    expect(convertPath('quake', 'halfLife', '0 0 0', 64, 32)[1]).toEqual([2, 'a', 'b'])
  })

  test('a monster that both games have keeps its feet on the floor', () => {
    const text = formatMap('halfLife', formatFloor('halfLife'), formatPoint('monster_zombie', { origin: '0 0 0' }))
    expect(convertGame(text, 'quake').keys[1].origin).toBe('0 0 24')
  })
})

test.each([
  ['quake', 'trigger_push', { speed: 100 }, 'halfLife', { speed: '1000' }],
  ['quake', 'trigger_push', {}, 'nightfire', { speed: '10000' }],
  ['halfLife', 'trigger_push', { speed: 455 }, 'quake', { speed: '45.5' }],
  ['halfLife', 'trigger_push', {}, 'quake', { speed: '10' }],
  ['halfLife', 'trigger_push', {}, 'nightfire', { speed: undefined }],
  ['quake', 'trigger_push', { speed: 'fast' }, 'halfLife', { speed: 'fast' }],
  ['quake', 'func_door', { wait: -1 }, 'halfLife', { wait: '-1', lip: '8', dmg: '2' }],
])("%s's %s with %o acts the same in %s", (from, className, keys, to, expected) => {
  const entity = formatEntityBlock(className, formatKeys(keys), formatGameCube(from))
  const converted = convertGame(formatMap(from, formatFloor(from), entity), to).keys[1]
  for (const [key, value] of Object.entries(expected)) expect(converted[key]).toBe(value)
})

test("Half-Life's light_shadow becomes no lamp in Quake, and is listed", () => {
  const { keys, lost } = convertGame(
    formatMap('halfLife', formatFloor('halfLife'), formatPoint('light_shadow', {})),
    'quake',
  )
  expect([keys[1], lost.classes]).toEqual([{ classname: 'light_shadow' }, [1, 'light_shadow']])
})

describe('contents', () => {
  test.each([
    ['SOLIDHINT', 'special/nodraw', 'worldspawn', 'nearTool'],
    ['BEVELHINT', 'special/nodraw', 'worldspawn', 'nearTool'],
    ['BEVEL', 'special/nodraw', 'worldspawn', 'nearTool'],
    ['NOCLIP', 'special/nodraw', 'func_illusionary', 'nearTool'],
    ['black_HIDDEN', 'special/nodraw', 'worldspawn', 'nearTool'],
    ['SPLITFACE', 'special/hint', 'worldspawn', 'nearTool'],
    ['BOUNDINGBOX', 'special/skip', 'worldspawn', 'noTool'],
    ['CLIPHULL1', 'special/clip', 'worldspawn', 'nearTool'],
    ['CLIPBEVEL', 'special/clip', 'worldspawn', 'nearTool'],
    ['CONTENTWATER', 'liquids/!water', 'worldspawn', 'nearTool'],
    ['CONTENTEMPTY', 'special/nodraw', 'func_illusionary', 'nearTool'],
    ['@glass', '@glass', 'func_illusionary'],
    ['sky_day', 'special/sky', 'worldspawn', 'skies'],
  ])("Half-Life's %s becomes %s in %s", (name, expected, className, lossKind) => {
    const { doc, lost } = convertGame(formatMap('halfLife', formatGameCube('halfLife', name)), 'nightfire')
    expect(getTextures(doc)).toEqual([Array(6).fill(expected)])
    expect(getClassname(getOwner(doc, doc.brushes.values()[0]))).toBe(className)
    expect(lost).toEqual(lossKind ? { [lossKind]: [1, name] } : {})
  })

  test('one CONTENTWATER face makes all of its brush water, and stays hidden', () => {
    const brush = formatBox('halfLife', [0, 0, 0], [64, 64, 64], ['CONTENTWATER', ...Array(5).fill('wall')])
    const map = parseMapText(formatMap('halfLife', brush + formatFloor('halfLife')))
    const faces = getFaces(convertGame(map, 'nightfire').doc.brushes.values()[0])
    expect(faces.map(({ texture, extras }) => [texture, extras[0]])).toEqual(
      [32, 0, 0, 0, 0, 0].map((flags) => ['liquids/!wall', flags]),
    )
    expect(findTexturesToPort(map, '')).toContainEqual({ name: 'wall', ported: 'liquids/!wall' })
  })

  test('a func_detail whose only brush is passable gives way to a func_illusionary', () => {
    const detail = formatEntityBlock('func_detail', formatGameCube('halfLife', '@glass'))
    const { keys } = convertGame(formatMap('halfLife', formatFloor('halfLife'), detail), 'quake')
    expect(keys.map(({ classname }) => classname)).toEqual(['worldspawn', 'func_illusionary'])
  })

  test('a brush of any mixture of textures keeps its contents in every game', async () => {
    const arbitraryGame = fc.constantFrom(...GAME_IDS)
    const arbitraryIndices = fc.array(fc.nat(8), { minLength: 6, maxLength: 6 })
    await forAll([arbitraryGame, arbitraryGame, arbitraryIndices], (from, to, indices) => {
      const { toolNames, liquidDirectory, liquidMark, hiddenLiquidName } = getGameProfile(from).textures
      const { trigger: _, ...tools } = toolNames
      const liquid = `${liquidDirectory && `${liquidDirectory}/`}${liquidMark}pool`
      const names = [...Object.values(tools), 'wall', liquid, hiddenLiquidName]
      const textures = indices.map((index) => names[index])
      const before = parseMapText(formatMap(from, formatBox(from, [0, 0, 0], [64, 64, 64], textures)))
      const getContents = (doc) => getBrushContents(doc, doc.brushes.values()[0])
      expect(getContents(convertGame(before, to).doc)).toBe(getContents(before))
    })
  })
})

describe('long names', () => {
  const formatNamedCubes = (game, names) => formatMap(game, names.map((name) => formatGameCube(game, name)).join(''))

  test('any names fit the target, and stay distinct', async () => {
    const arbitraryPart = fc.constantFrom(
      'a/',
      'a_',
      'A_',
      'wall',
      'a_very_long_texture_name',
      '+0',
      '{',
      'sky',
      '_hidden',
    )
    const arbitraryName = fc.array(arbitraryPart, { minLength: 1, maxLength: 4 }).map((parts) => `${parts.join('')}x`)
    await forAll([fc.array(arbitraryName, { minLength: 1 }), fc.constantFrom('halfLife', 'quake')], (names, game) => {
      const converted = getTextures(convertGame(formatNamedCubes('nightfire', names), game).doc).map(([name]) => name)
      const countDistinct = (list) => new Set(list.map(getTextureKey)).size
      expect(converted.filter((name) => name.length > 15)).toEqual([])
      expect(countDistinct(converted)).toBe(countDistinct(names))
    })
  })

  test('the frames of an animation keep one name, whatever else the map holds', () => {
    const frames = ['screens/+0control_room_monitor', 'screens/+1control_room_monitor']
    const { doc, lost } = convertGame(formatNamedCubes('nightfire', frames), 'halfLife')
    const [[first], [second]] = getTextures(doc)
    expect([first, second]).toEqual([expect.stringMatching(/^\+0control_r_\w{3}$/), first.replace('+0', '+1')])
    expect(lost.longNames).toContain(`${frames[0]} → ${first}`)
    expect(getTextures(convertGame(formatNamedCubes('nightfire', [frames[1]]), 'halfLife').doc)[0][0]).toBe(second)
  })

  test('the image files get the names of the faces', () => {
    const prefix = 'p'.repeat(52)
    const map = parseMapText(formatNamedCubes('quake', ['metal_plate_01', 'metal_plate_02', '*water_deep', 'short']))
    const names = getTextures(convertGame(map, 'nightfire', prefix).doc).map(([name]) => name)
    expect(names.map(({ length }) => length)).toEqual([63, 63, 63, 58])
    expect(
      findTexturesToPort(map, prefix)
        .map(({ ported }) => ported)
        .toSorted(),
    ).toEqual(names.toSorted())
  })
})

describe('the game of a map', () => {
  test('a Quake map with numbers after its faces is no Quake 2 map', () => {
    const cube = formatCube(0, `${FACE_ENDS.quake.replace('wall', 'sky4')} 0 0 0`)
    const { doc, lost, text } = convertGame(formatMap('quake', cube), 'quake')
    expect([getTextures(doc)[0][0], lost]).toEqual(['sky4', {}])
    expect(text).toBe(formatMap('quake', formatGameCube('quake', 'sky4')))
  })

  test.each(GAME_IDS.flatMap((from) => GAME_IDS.map((to) => [from, to])))('from %s, it reopens as %s', (from, to) => {
    const world = formatKeys({ worldtype: 1, _tb_def: 'Quake.fgd' }) + formatFloor(from)
    const text = formatMap(from, world, formatPoint('light', { light: 100 }))
    expect(convertGame(text, to).doc.game).toBe(to)
  })
})

test('a conversion out of Nightfire says that the images are lost', () => {
  const { losses } = convertPastedText(formatGameCube('nightfire', 'castle/brick'), getTargetFormat('220', 'halfLife'))
  expect(losses.map(({ message }) => message).join()).toMatch(/lose .* their image/)
})

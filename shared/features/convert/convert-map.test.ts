import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sanitizePath, validatePrefix } from '../../base/sanitize-path.ts'
import { getFaces } from '../../document/brush.ts'
import { getOwner } from '../../document/document.ts'
import { getClassname } from '../../document/entity.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from '../../document/group-tree.ts'
import { getAllObjectIds } from '../../document/selection.ts'
import { readFgd } from '../../formats/fgd/read-fgd.ts'
import { getTargetFormat } from '../../formats/map/map-format.ts'
import { DIALECTS, TARGET_FORMAT_IDS } from '../../games/dialects.ts'
import { GAME_PROFILES } from '../../games/profiles.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { convertText, formatGameCube, formatKeys, formatMap, TARGETS } from '../../testing/conversion.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText, SMALL_MAP } from '../../testing/map-text.ts'
import { CEILING_BOUNDS, formatLight, formatOpenRoom, formatSlab } from '../../testing/room-maps.ts'
import {
  arbitraryDecimal,
  arbitraryRamp,
  arbitraryTriple,
  computeTexelDrifts,
  expectNightfireAxes,
} from '../../testing/texels.ts'
import { findLeak } from '../leaks/find-leak.ts'
import { convertPastedText, prependFormatComments } from './pasted-text.ts'

const identity = (point) => point

describe('faces', () => {
  test('any map keeps every plane point, and reopens in the target dialect', async () => {
    const points = (doc) =>
      doc.brushes
        .values()
        .map((brush) => JSON.stringify(getFaces(brush).map((face) => face.points)))
        .toSorted()
    await forAll([arbitraryMap(), fc.constantFrom(...TARGET_FORMAT_IDS)], ({ text }, target) => {
      const { doc } = convertText(text, target)
      expect(doc.dialect.id).toBe(target)
      expect(points(doc)).toEqual(points(parseMapText(text)))
    })
  })

  test('texels move only on the way to Quake, and only on the faces that are counted', async () => {
    await forAll([arbitraryRamp(), fc.constantFrom(...TARGET_FORMAT_IDS)], (before, target) => {
      const { doc, lost } = convertText(before, target)
      const moved = computeTexelDrifts(before, doc, identity).filter((drift) => !(drift < 0.001)).length
      expect(moved).toBe(target === 'quake' ? (lost.inexact?.[0] ?? 0) : 0)
      expectNightfireAxes(doc)
    })
  })

  test('skewed axes become perpendicular in 510 without moving a texel', async () => {
    const axis = arbitraryTriple(arbitraryDecimal(0.1, 2))
    await forAll([axis, axis], (s, t) => {
      const before = parseMapText(
        formatMap('halfLife', formatCube(900, `a [ ${s.join(' ')} 3 ] [ -${t.join(' ')} 4 ] 30 0.5 -2`)),
      )
      const { doc } = convertText(before, '510')
      expect(Math.max(...computeTexelDrifts(before, doc, identity))).toBeLessThan(0.001)
      expectNightfireAxes(doc)
    })
  })

  test.each([
    ['inexact', 'a [ 1 1 2 0 ] [ 3 -1 1 0 ] 0 1 1', 'quake', [6]],
    ['resetAxes', 'a [ 0 0 0 0 ] [ 0 0 0 0 ] 0 1 1', '510', [6]],
    ['materials', FACE_ENDS[510].replace('wld_lightmap', 'wld_glass'), '220', [6, 'wld_glass']],
    ['flags', FACE_ENDS[510].replace('0 wld', '32 wld'), '220', [6]],
    ['flags', FACE_ENDS.quake2, '510', [6]],
    ['lightmaps', FACE_ENDS[510].replace('[ 16', '[ 32'), '220', [6]],
  ])('%s are listed', (kind, end, target, entry) => {
    expect(convertText(formatEntityBlock('worldspawn', formatCube(0, end)), target).lost).toEqual({ [kind]: entry })
  })

  test('a map that is in its target format already keeps its bytes', () => {
    expect(convertText(SMALL_MAP, '510')).toMatchObject({ text: SMALL_MAP, lost: {} })
  })
})

describe.each(TARGET_FORMAT_IDS)('from Quake 2 to %s', (target) => {
  const withBits = (text, bits) => text.replaceAll(/^(\(.*) \d+ \d+ \d+$/gm, `$1 ${bits}`)
  const slab = ([min, max], bits) => withBits(formatSlab(min, max, { dialect: 'quake2' }), bits)
  const ROOM = withBits(formatOpenRoom('quake2'), '0 0 0')
  const CRATE = [
    [-128, -128, -128],
    [-64, -64, -64],
  ]
  const DETAIL = '134217728 0 0'
  const detailCount = (doc) =>
    doc.brushes.values().filter((brush) => brush.detail || getClassname(getOwner(doc, brush)) === 'func_detail').length

  test('a map that detail seals stays sealed, and keeps its other detail', () => {
    const { doc, lost } = convertText(
      formatMap('quake2', ROOM + slab(CEILING_BOUNDS, DETAIL) + slab(CRATE, DETAIL), formatLight()),
      target,
    )
    expect(findLeak(doc).kind).toBe('sealed')
    expect([lost.sealing, detailCount(doc)]).toEqual([[1], 1])
  })

  test('a map that leaks keeps all its detail', () => {
    const { doc, lost } = convertText(formatMap('quake2', ROOM + slab(CRATE, DETAIL), formatLight()), target)
    expect([lost.sealing, detailCount(doc)]).toEqual([undefined, 1])
  })

  test.each([
    ['32 8 0', { 510: 'liquids/!wall', 220: '*wall', quake: '*wall' }],
    ['8 9 0', { 510: 'liquids/!lava_wall', 220: '*lava_wall', quake: '*lava_wall' }],
    ['196608 128 0', { 510: 'special/clip', 220: 'clip', quake: 'clip' }],
    ['0 132 0', { 510: 'special/sky', 220: 'sky1', quake: 'sky1' }],
    ['0 128 0', { 510: 'special/nodraw', 220: 'skip', quake: 'skip' }],
  ])('the bits %s become a name', (bits, names) => {
    const { doc } = convertText(formatMap('quake2', slab(CRATE, bits)), target)
    expect(getFaces(doc.brushes.values()[0]).map(({ texture }) => texture)).toEqual(Array(6).fill(names[target]))
  })

  test('mist can still be walked through', () => {
    const { doc } = convertText(formatMap('quake2', ROOM + slab(CRATE, '134217792 0 0')), target)
    expect(getClassname(getOwner(doc, doc.brushes.values().at(-1)))).toBe('func_illusionary')
  })
})

describe('textures', () => {
  const renamed = (from, name, game, prefix = '') =>
    getFaces(
      convertText(formatMap(from, formatGameCube(from, name)), TARGETS[game], { game, prefix }).doc.brushes.get(1),
    )[0]

  test.each([
    ['special/nodraw', 'NULL', 'skip'],
    ['special/sky', 'SKY', 'sky1'],
    ['special/clip', 'CLIP', 'clip'],
    ['special/trigger', 'AAATRIGGER', 'trigger'],
    ['special/hint', 'HINT', 'hint'],
    ['special/skip', 'SKIP', 'hintskip'],
    ['special/origin', 'ORIGIN', 'origin'],
    ['liquids/!water', '!water', '*water'],
  ])('%s, %s and %s become one another', (nightfire, halfLife, quake) => {
    const names = Object.entries({ nightfire, halfLife, quake })
    for (const [from, name] of names)
      for (const [to, expected] of names) expect(renamed(from, name, to).texture).toBe(expected)
  })

  test.each([
    ['halfLife', '{FENCE', 'nightfire', { texture: 'hl/{FENCE', material: 'wld_masked' }],
    ['quake', '*04water', 'nightfire', { texture: 'liquids/hl/!04water' }],
    ['quake', '../../a:b', 'nightfire', { texture: 'hl/#2e#2e/#2e#2e/a#3ab' }],
    ['quake', 'starter/grid', 'nightfire', { texture: 'starter/grid' }],
    ['nightfire', 'roof/skylight', 'quake', { texture: '_skylight' }],
    ['nightfire', '"signs/exit left"', 'halfLife', { texture: 'exit_left' }],
  ])("%s's %s gets a name that %s can use", (from, name, to, face) => {
    expect(renamed(from, name, to, 'hl/')).toMatchObject(face)
  })

  test('names that differ only by their folder stay different, and tools without a counterpart are listed', () => {
    const brushes = ['a/wall', 'b/wall', 'special/itemclip'].map((name) => formatGameCube('nightfire', name)).join('')
    const { doc, lost } = convertText(formatMap('nightfire', brushes), '220')
    expect(doc.brushes.values().map((brush) => getFaces(brush)[0].texture)).toEqual(['a_wall', 'b_wall', 'SKIP'])
    expect(lost.noTool).toEqual([1, 'special/itemclip'])
  })

  test('a plain path stays below its folder on every system', async () => {
    const bits = fc.constantFrom('..', '.', '/', '\\', 'C:', 'nul', 'COM1', ' ', '*', '\0', 'a', '"')
    await forAll([fc.array(bits)], (parts) => {
      const path = sanitizePath(`${parts.join('')}.png`)
      expect(sanitizePath(path)).toBe(path)
      for (const part of path.split('/')) expect(part).toMatch(/^(?!(nul|com1)(\.|$))[\w#]([\w#.]*[\w#])?$/i)
    })
  })

  test.each(['../up', '/root', 'a b', 'a//b', 'con', 'special', 'liquids2'])('%s is no texture folder', (prefix) => {
    expect(validatePrefix(prefix)).not.toBeNull()
  })
})

describe('entities', () => {
  const entity = (from, className, keys, to, brushes = '') =>
    convertText(
      formatMap(from, formatGameCube(from), formatEntityBlock(className, formatKeys(keys), brushes)),
      TARGETS[to],
      { game: to },
    ).keys[1]

  test('mapversion follows the dialect, and stands before the first brush', () => {
    const late = formatMap('halfLife', `${formatGameCube('halfLife')}"mapversion" "220"\n`)
    expect(convertText(late, '510').text).toMatch(/^\{\n"classname" "worldspawn"\n"mapversion" "510"\n\{/)
    expect(convertText(late, 'quake').keys).toEqual([{ classname: 'worldspawn' }])
    expect(convertText(formatMap('quake', formatGameCube('quake')), '220').text).toMatch(
      /^\/\/ Game: Quake\n\/\/ Format: Valve\n[^(]*"220"/,
    )
  })

  test.each([
    ['info_player_start', { angle: '90', origin: '0 200 24' }, { angles: '0 90 0', origin: '0 200 36' }, ''],
    ['info_intermission', { mangle: '20 90 0' }, { angles: '20 90 0' }, ''],
    ['func_button', { angle: '-2' }, { angles: '0 -2 0' }, 'wall'],
    [
      'light',
      { light: '200', _color: '1 0.502 0', wait: '2', delay: '2' },
      { _light: '255 128 0 200', _fade: '2', _falloff: '2' },
      '',
    ],
    [
      'light',
      { light: '300', _color: '1 1 1', mangle: '90 -45 0', angle: '60', _softangle: '20' },
      { classname: 'light_spot', _light: '255 255 255 300', angles: '-45 90 0', _cone: '10', _cone2: '30' },
      '',
    ],
  ])("Quake's %s with %o and Nightfire's become each other", (classname, quake, keys, texture) => {
    const { classname: ported, ...nightfire } = { classname, ...keys }
    expect(entity('quake', classname, quake, 'nightfire', texture && formatGameCube('quake'))).toEqual({
      classname: ported,
      ...nightfire,
    })
    expect(entity('nightfire', ported, nightfire, 'quake', texture && formatGameCube('nightfire'))).toEqual({
      classname,
      ...quake,
    })
  })

  test('a push to the east keeps its direction', () => {
    expect(entity('nightfire', 'trigger_push', {}, 'quake', formatGameCube('nightfire')).angle).toBe('360')
  })

  test("the world's sun becomes a light_environment at the player start", () => {
    const world = formatKeys({ _sunlight: 150, _sun_mangle: '30 -60 0' }) + formatGameCube('quake')
    const { keys } = convertText(
      formatMap('quake', world, formatEntityBlock('info_player_start', formatKeys({ origin: '1 2 3' }))),
      '510',
    )
    expect(keys[2]).toEqual({
      classname: 'light_environment',
      origin: '1 2 3',
      _light: '255 255 255 150',
      angles: '-60 30 0',
    })
  })

  test('keys stay as they are within a game', () => {
    const keys = { classname: 'light', light: '200', angle: '30' }
    expect(
      convertText(formatMap('quake', formatGameCube('quake'), `{\n${formatKeys(keys)}}\n`), '220').keys[1],
    ).toEqual(keys)
  })

  test('unknown classes are kept and listed', () => {
    const { keys, lost } = convertText(
      formatMap('quake', formatGameCube('quake'), formatEntityBlock('monster_ogre').repeat(2)),
      '510',
    )
    expect([keys.length, lost]).toEqual([3, { classes: [2, 'monster_ogre'] }])
  })

  test.each(Object.values(GAME_PROFILES))('no built-in class of $title counts as unknown', async (profile) => {
    const file = `assets/definitions/${profile.builtInFgd}`
    const { classes } = await readFgd({ file, text: readFileSync(file, 'utf8') })
    expect(classes.map(({ name }) => name).filter((name) => !profile.conversion.stockClasses.test(name))).toEqual([])
  })

  test('comments are kept, or else counted', () => {
    const brush = `// the pillar\n${formatGameCube('quake').replace('1 1\n', '1 1 // north\n')}`
    const { text, lost } = convertText(
      formatMap('quake', '', `// entity 1\n// trim\n${formatEntityBlock('func_group', brush)}`),
      '510',
    )
    expect([text.includes('// the pillar'), lost]).toEqual([true, { comments: [2] }])
  })
})

describe('detail and groups', () => {
  const GROUPED = formatMap(
    'quake',
    formatGameCube('quake'),
    formatEntityBlock(
      'func_group',
      formatKeys({ _tb_type: '_tb_layer', _tb_name: 'Roof', _tb_id: 1 }),
      formatGameCube('quake', 'wall', 100),
    ),
    formatEntityBlock('func_group', formatKeys({ _tb_type: '_tb_group', _tb_name: 'Flue', _tb_id: 2, _tb_layer: 1 })),
    formatEntityBlock('func_detail', formatKeys({ _tb_group: 2, _phong: 1 }), formatGameCube('quake', 'wall', 200)),
    formatEntityBlock('func_detail', formatGameCube('quake', 'wall', 300)),
    formatEntityBlock('info_null', formatKeys({ _tb_group: 2 })),
  )
  const places = (doc) =>
    getAllObjectIds(doc)
      .map((id) =>
        getGroupAncestors(getGroupTree(doc), getGroupId(doc, id))
          .map(({ name }) => name)
          .join(),
      )
      .toSorted()

  test('in 510 they join the world as marks and comments, and they come back', () => {
    const ported = convertText(GROUPED, '510')
    expect(ported.keys.map(({ classname }) => classname)).toEqual(['worldspawn', 'info_null'])
    expect(ported.doc.brushes.values().map(({ detail }) => detail)).toEqual([false, false, true, true])
    expect(ported.lost).toEqual({ keys: [1, '_phong'] })
    expect(ported.text).not.toContain('_tb_')
    const back = convertText(ported.doc, 'quake')
    expect(back.keys.filter(({ classname }) => classname === 'func_detail')).toHaveLength(2)
    expect(back.text).not.toMatch(/BRUSHFLAGS|brushfire:/)
    for (const { doc } of [ported, back]) expect(places(doc)).toEqual(places(parseMapText(GROUPED)))
    expect(convertText(ported.doc, '510').text).toBe(ported.text)
  })
})

describe('pasting', () => {
  const NIGHTFIRE = getTargetFormat('510', 'nightfire')

  test.each([
    ['bare brushes', formatGameCube('halfLife', 'skip'), 'special/nodraw'],
    [
      'brushes that name their game',
      prependFormatComments(formatGameCube('halfLife', 'skip'), getTargetFormat('220', 'halfLife')),
      'special/skip',
    ],
    ['a light alone', formatEntityBlock('light', formatKeys({ light: 100 })), '"_light" "255 255 255 100"'],
  ])('%s are converted', (_, text, part) => {
    expect(convertPastedText(text, NIGHTFIRE).text).toContain(part)
  })

  test.each(['Dear James,', '', SMALL_MAP, formatEntityBlock('light', formatKeys({ _light: '1 2 3 4' }))])(
    '%j is left alone',
    (text) => {
      expect(convertPastedText(text, NIGHTFIRE)).toEqual({ text, losses: [] })
    },
  )

  test.each(['quake', 'nightfire'])('a Quake 2 map keeps the folders of faces that look like those of %s', (game) => {
    const { text } = convertPastedText(formatGameCube(game, 'e1u1/floor'), { dialect: DIALECTS.quake2, game: 'quake' })
    expect(text).toContain(') e1u1/floor ')
  })

  test("the world's keys bring nothing along", () => {
    const text = formatMap(
      'quake',
      formatKeys({ _sunlight: 100, worldtype: 1 }) + formatGameCube('quake'),
      formatEntityBlock('info_player_start'),
    )
    expect(convertPastedText(text, NIGHTFIRE).text).not.toContain('light_environment')
  })
})

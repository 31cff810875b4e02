import { expect, test } from 'vitest'
import { buildArchive, buildPak, buildPng } from '#shared/formats/testing/asset-files.ts'
import { buildModel, buildSprite } from '#shared/formats/testing/model-files.ts'
import { buildGoldSrcModel } from '#shared/formats/testing/quake-model-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'
import { findEntityFiles, findModelErrors } from './entity-files.ts'

const getClassNames = ({ classes }) => classes.map(({ name }) => name)

test('an FGD is read with its includes, and again when one appears or changes', async () => {
  const { api, at, write, events } = await createAssetPage({
    'fgd/mod.fgd': '@include "..\\Shared\\BASE.fgd"\n@include "later.fgd"\n@include "../dm test.map"',
    'shared/base.fgd': Buffer.from('\uFEFF@include "../fgd/mod.fgd" @PointClass = один []', 'utf16le'),
  })
  const path = at('fgd/mod.fgd')
  const [fgd] = await api.openFgds([path], 'windows-1252')
  expect(getClassNames(fgd)).toEqual(['один'])
  expect(fgd.warnings).toMatchObject([
    { file: path, line: 2, message: expect.stringContaining('no such file') },
    { file: path, line: 3, message: expect.stringContaining('must end in .fgd') },
  ])
  write({ 'fgd/later.fgd': '@SolidClass = two []' })
  await expect.poll(() => events.map((event) => getClassNames(event.fgd))).toEqual([['один', 'two']])
  write({ 'shared/base.fgd': '@PointClass = three []' })
  await expect.poll(() => getClassNames(events.at(-1).fgd)).toEqual(['three', 'two'])
  expect(events.at(-1)).toMatchObject({ kind: 'fgd-changed', path })
})

test('fault 18: an FGD that is missing or is none gives warnings, and the map still opens', async () => {
  const { api, at, handle } = await createAssetPage({ 'noise.fgd': buildPng(8, 8), 'empty.fgd': '' })
  for (const name of ['gone.fgd', 'noise.fgd', 'empty.fgd']) {
    const [{ classes, warnings }] = await api.openFgds([at(name)], 'utf-8')
    expect([classes, warnings[0].file]).toEqual([[], at(name)])
  }
  expect(await api.openMap(handle)).toHaveProperty('map')
})

test('the picker lists FGDs on request, and settings have none at first', async () => {
  const { api, at } = await createAssetPage({ 'x/a.FGD': '', 'x/b.map': '' })
  expect((await api.listDirectory(at('x'), 'fgd')).entries).toMatchObject([{ name: 'a.FGD' }])
  expect((await api.listDirectory(at('x'))).entries).toMatchObject([{ name: 'b.map' }])
  expect((await api.start()).settings.fgdFiles).toEqual({ nightfire: null, halfLife: null, quake: null })
})

test('models, sprites, sounds and skies are listed and read, and nothing else is', async () => {
  const archived = {
    'models/crate.mdl': buildModel(),
    'models/textures/crate.png': buildPng(4, 4),
    'models/sky/sky_dome_knox.mdl': buildModel(),
    'sprites/glow01.spz': buildSprite('glow01'),
    'sound/doors/open.wav': Buffer.from('archived'),
    'maps/a.bsp': Buffer.from('map'),
  }
  const { api, map, games, write } = await createAssetPage({
    'nightfire/bond/assets.007': buildArchive(archived),
    'nightfire/bond/models/notes.txt': 'private',
    'mod/Sound/doors/Open.WAV': 'loose',
  })
  expect(await api.openEntityFiles(map, 'nightfire', games.nightfire)).toEqual({
    studio: ['models/crate.mdl'],
    sprite: ['sprites/glow01.spz'],
    sound: ['doors/Open.WAV'],
    sky: ['sky_dome_knox'],
    problems: [],
  })
  const read = async (path) => Buffer.from((await api.readEntityFile(map, path)).bytes)
  expect(await read('Models\\Crate.mdl')).toEqual(buildModel())
  const skin = 'models/textures/crate.png'
  expect(await read(skin)).toEqual(Buffer.from(archived[skin]))
  expect(String(await read('sound/doors/open.wav'))).toBe('loose')
  for (const path of ['maps/a.bsp', 'models/notes.txt', 'models/../../../dm test.map']) {
    expect(await api.readEntityFile(map, path)).toMatchObject({ kind: 'missing' })
  }

  write({ 'nightfire/bond/assets.007': buildArchive({ 'models/crate.mdl': Buffer.from('patched') }) })
  expect(String(await read('models/crate.mdl'))).toBe('patched')
})

test.each([
  ['quake', 'id1', 'pak1'],
  ['halfLife', 'valve', 'loose'],
])('%s reads PAK files and loose files in its own order', async (game, data, expected) => {
  const buildGamePak = (text) =>
    buildPak({
      'progs/a.mdl': Buffer.from(text),
      'maps/b_shell0.bsp': Buffer.from(text),
      'maps/e1m1.bsp': Buffer.from(text),
    })
  const { api, map, games } = await createAssetPage({
    [`${game}/${data}/PAK0.PAK`]: buildGamePak('pak0'),
    [`${game}/${data}/pak1.pak`]: buildGamePak('pak1'),
    [`${game}/${data}/progs/a.mdl`]: 'loose',
  })
  expect((await api.openEntityFiles(map, game, games[game])).studio).toEqual(['maps/b_shell0.bsp', 'progs/a.mdl'])
  expect(String(Buffer.from((await api.readEntityFile(map, 'progs/a.mdl')).bytes))).toBe(expected)
})

test('the texture and animation files of a GoldSrc model are readable, but not listed', async () => {
  const { api, map, games } = await createAssetPage({
    'halfLife/valve/models/ra.mdl': buildGoldSrcModel('geometry'),
    'halfLife/valve/models/ra01.mdl': 'IDSQ',
    'halfLife/valve/models/rat.mdl': buildGoldSrcModel('geometry'),
    'halfLife/valve/models/ratt.mdl': buildGoldSrcModel('textures'),
  })
  expect((await api.openEntityFiles(map, 'halfLife', games.halfLife)).studio).toEqual([
    'models/ra.mdl',
    'models/rat.mdl',
  ])
  expect(await api.readEntityFile(map, 'models/ratT.mdl')).toMatchObject({ kind: 'file' })
})

test('a damaged archive is a problem, not a failure', async () => {
  const { api, map, games } = await createAssetPage({ 'nightfire/bond/assets.007': 'not an archive' })
  expect((await api.openEntityFiles(map, 'nightfire', games.nightfire)).problems).toEqual([
    expect.stringContaining('not a Nightfire archive'),
  ])
})

test('a model that exists but cannot be read has a reason', async () => {
  const { games } = await createAssetPage({
    'halfLife/valve/models/Bad.mdl': buildGoldSrcModel().subarray(0, 300),
    'halfLife/valve/models/good.mdl': buildGoldSrcModel(),
  })
  const files = await findEntityFiles('halfLife', games.halfLife)
  const errors = await findModelErrors(files, ['models/BAD.mdl', 'models/good.mdl', 'models/missing.mdl'])
  expect([...errors]).toEqual([['models/bad.mdl', 'the file is cut short or damaged']])
})

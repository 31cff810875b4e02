import { dirname, relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { buildPak, buildPalette, buildWad2, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'
import { createKeyEntry } from './find-wads.ts'

const buildTestWad = (width, name = 'WALL') => buildWad3([{ name, width }])
const buildRedPalette = (value) => buildPalette(() => [value, 0, 0])

describe('the wad key', () => {
  const FILES = {
    'Beside.wad': buildTestWad(8),
    'wads/Near Mine.wad': buildTestWad(16),
    'halfLife/valve/HalfLife.WAD': buildTestWad(24),
    'halfLife/valve/both.wad': buildTestWad(32),
    'halfLife/cstrike/both.wad': buildTestWad(40),
    'halfLife/valve/decals.wad': buildTestWad(48),
    'quake/id1/gfx/base.wad': buildWad2([{ name: 'wall', width: 56 }], buildRedPalette(1)),
  }

  test.each([
    ['/home/someone/beside.wad', 8],
    ['WADS\\near mine.wad', 16],
    ['\\Program Files (x86)\\Steam\\Half-Life\\valve\\halflife.wad;', 24],
    [' ;C:\\\\sierra\\\\valve\\\\halflife.wad ; beside.wad', 24],
    ['../../missing/halflife', 24],
    ['D:/hl/both.wad', 32],
    ['D:/hl/cstrike/both.wad', 40],
    ['decals.wad', 48],
    ['gfx/base.wad', 56],
  ])('%s', async (key, width) => {
    const { textures, problems } = await (await createAssetPage(FILES)).open('220', key)
    expect(problems).toEqual([])
    expect(textures).toMatchObject([{ source: 0, size: { width, height: 16 } }])
  })

  test("a WAD outside the map's and the games' directories is read only once its own directory is allowed", async () => {
    const { api, open, at } = await createAssetPage(FILES)
    const outside = await createAssetPage({ 'far.wad': buildTestWad(64), 'below/far2.wad': buildTestWad(64) })
    const path = outside.at('far.wad')
    for (const key of [path, relative(at(''), path)]) {
      const { sources, problems, blockedDirectories } = await open('220', `${key};${outside.at('gone/a.wad')}`)
      expect(sources.filter(({ name }) => name === 'far.wad')).toEqual([])
      expect(problems).toEqual([
        expect.stringMatching(/^a.wad.*not found/),
        expect.stringMatching(/far.wad.*is outside/),
      ])
      expect(blockedDirectories).toEqual([dirname(path)])
    }
    await api.saveSettings({ wadDirectories: [dirname(path)] })
    expect(await open('220', `${path};${outside.at('below/far2.wad')}`)).toMatchObject({
      textures: [{ size: { width: 64 } }],
      blockedDirectories: [outside.at('below')],
    })
  })

  test('a WAD outside the key has the entry that would add it', async () => {
    const { open } = await createAssetPage({
      'a.wad': buildTestWad(8),
      'b.wad': buildTestWad(8),
      'c;.wad': buildTestWad(8),
    })
    expect((await open('220', 'a.wad')).sources.map(({ keyEntry }) => keyEntry)).toEqual([
      undefined,
      'b.wad',
      undefined,
    ])
    expect(createKeyEntry('/wads/a.wad', '/maps')).toBe('/wads/a.wad')
    expect(createKeyEntry('/карты/a.wad', '/maps')).toBe('a.wad')
  })

  test("the other WADs follow, from the map's directory and its own game", async () => {
    const { open } = await createAssetPage(FILES)
    const sources = async (...request) =>
      (await open(...request)).sources.map(({ name, inWadKey }) => (inWadKey ? `${name}!` : name)).join()
    expect(await sources('220', 'base.wad')).toBe('base.wad!,Beside.wad')
    expect(await sources('220', 'halflife.wad')).toBe('HalfLife.WAD!,Beside.wad,both.wad,both.wad')
    expect(await sources('220')).toBe('Beside.wad,HalfLife.WAD,both.wad,both.wad')
    expect(await sources('220', '', 'quake')).toBe('Beside.wad,base.wad')
    expect(await sources('quake')).toBe('Beside.wad,base.wad')
    expect(await sources('quake2', 'base.wad')).toBe('')
  })

  test('missing and damaged WADs are named, and the rest work', async () => {
    const { api, map, open, at, widths } = await createAssetPage({
      'bad.wad': buildTestWad(8).subarray(0, 99),
      'good.wad': buildTestWad(8),
    })
    expect((await open('220', 'c:\\x\\gone.wad;bad.wad')).problems).toEqual([
      expect.stringMatching(/^gone.wad, which the map's "wad" key names, was not found/),
      `Could not read ${at('bad.wad')}: the file is cut short or damaged.`,
    ])
    expect(await widths('wall')).toEqual([8])
    expect(await api.readTextures(map, ['wall'])).toMatchObject([
      { kind: 'rgba', width: 8, bytes: { length: 8 * 16 * 4 } },
    ])
  })

  test('a texture of an absurd size fails alone', async () => {
    const wad = buildWad3([{ name: 'vast' }, { name: 'wall' }])
    wad.writeUInt32LE(2 ** 31, 12 + 16)
    const { api, map, open } = await createAssetPage({ 'a.wad': wad })
    expect((await open('220', 'a.wad')).textures).toMatchObject([{ size: null }, { size: { width: 16 } }])
    expect(await api.readTextures(map, ['vast', 'wall'])).toMatchObject([{ kind: 'failed' }, { kind: 'rgba' }])
  })
})

describe("Quake's palette", () => {
  const WAD = { 'quake/wads/a.wad': buildWad2([{ name: 'wall' }]) }
  const LOCATIONS = Object.entries({
    'quake/ID1/pak10.pak': buildPak({ 'maps/a.bsp': buildRedPalette(99), 'gfx/palette.lmp': buildRedPalette(0) }),
    'quake/ID1/PAK2.PAK': buildPak({ 'GFX/PALETTE.LMP': buildRedPalette(1) }),
    'quake/ID1/gfx/palette.lmp': buildRedPalette(2),
    'palette.lmp': buildRedPalette(3),
    'quake/wads/b.wad': buildWad2([], buildRedPalette(4)),
    'quake/wads/palette.lmp': buildRedPalette(5),
  })

  async function readFirstTexel(files) {
    const { api, map, open, at } = await createAssetPage({ ...WAD, ...files })
    const { palette, problems } = await open('quake', 'a.wad')
    const [{ bytes }] = await api.readTextures(map, ['wall'])
    return { at, palette, problems, texel: [...bytes.subarray(0, 4)] }
  }

  test.each(LOCATIONS.map(([path], rank) => [path, rank]))('%s comes before those after it', async (path, rank) => {
    const files = { 'quake/ID1/pak11.pak': buildPak({}), ...Object.fromEntries(LOCATIONS.slice(rank)) }
    const { at, ...found } = await readFirstTexel(files)
    expect(found).toEqual({ palette: at(path), problems: [], texel: [rank, 0, 0, 255] })
  })

  test('without a readable file the built-in one is used', async () => {
    const { palette, problems, texel } = await readFirstTexel({
      'quake/id1/pak0.pak': 'not a PAK at all',
      'palette.lmp': 'x',
    })
    expect([palette, texel]).toEqual([null, [15, 15, 15, 255]])
    expect(problems).toEqual(
      ['pak0.pak: this is not a Quake PAK', 'this one has 1'].map((text) => expect.stringContaining(text)),
    )
  })

  test('the set-up page sees it', async () => {
    const { api, games, at } = await createAssetPage({ ...WAD, 'quake/id1/gfx/palette.lmp': buildRedPalette(1) })
    expect(await api.inspectGame('quake', games.quake)).toMatchObject({
      sources: [{ kind: 'wad2', name: 'a.wad', count: 1 }],
      palette: at('quake/id1/gfx/palette.lmp'),
    })
  })
})

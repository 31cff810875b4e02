import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { buildArchive, buildPng } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'

const buildTestPng = (width) => buildPng(width, 2)
const getTextureNames = ({ textures }) => textures.map(({ name }) => name).toSorted()
const posix = test.skipIf(process.platform === 'win32')

const GAME = {
  'nightfire/Bond/ASSETS.007': buildArchive({
    'Textures/Castle/A.PNG': buildTestPng(1),
    'Textures/Castle/B.png': buildTestPng(1),
    'Textures/Castle/{C d.png': buildTestPng(1),
    'models/textures/skin.png': buildTestPng(1),
  }),
  'nightfire/Bond/TEXTURES/castle/a.png': buildTestPng(2),
  'nightfire/Bond/TEXTURES/castle/b.PNG': buildTestPng(2),
  'nightfire/Bond/TEXTURES/castle/._b.png': 'from macOS',
  'nightfire/Bond/TEXTURES/Thumbs.db': '',
  'mod/textures/castle/a.png': buildTestPng(3),
  'mod/textures/стена.png': buildTestPng(3),
}

test('the mod comes before loose files, and those before the archive, whatever the case', async () => {
  const { open, widths } = await createAssetPage(GAME)
  const catalogue = await open()
  expect(catalogue.sources.map(({ name, count }) => [name, count])).toEqual([
    ['mod/textures', 2],
    ['Bond/TEXTURES', 2],
    ['Bond/ASSETS.007', 3],
  ])
  expect(getTextureNames(catalogue)).toEqual(['Castle/{C d', 'castle/a', 'castle/b', 'стена'])
  expect(catalogue.textures.at(-1)).toEqual({ name: 'Castle/{C d', source: 2, size: null })
  expect(await widths('CASTLE/A', 'castle\\b', 'castle/{c D', 'СТЕНА', 'CASTLE/A')).toEqual([3, 2, 1, 3, 3])
})

describe.each(['retail', 'demo'])('a %s archive', (layout) => {
  test.each([true, false])('gives back its images and their sizes (compressed: %s)', async (compressed) => {
    const noise = buildPng(64, 32, () => [...randomBytes(3)])
    const files = { 'textures/small.png': buildTestPng(5), 'textures/noise.png': noise }
    const archive = buildArchive(files, { layout, compress: () => compressed })
    const { api, map, open, widths } = await createAssetPage({ 'nightfire/assets.007': archive })
    await open()
    expect(await widths('small', 'noise')).toEqual([5, 64])
    const [image] = await api.readTextures(map, ['noise'])
    expect(image).toEqual({ kind: 'png', width: 64, height: 32, bytes: noise })
    expect(image.bytes.buffer.byteLength).toBe(noise.length)
  })
})

describe('inspecting', () => {
  test.each(['nightfire', 'nightfire/Bond/', 'NIGHTFIRE/bond/textures'])('%s will do as the folder', async (path) => {
    const { api, at } = await createAssetPage(GAME)
    expect(await api.inspectGame('nightfire', { gameFolder: at(path) })).toMatchObject({
      sources: [
        { kind: 'loose', count: 2 },
        { kind: 'archive', count: 3 },
      ],
      problems: [],
    })
  })

  test('says what is wrong with a folder', async () => {
    const { api, at } = await createAssetPage({ 'other/readme.txt': '' })
    const problems = async (gameFolder) => (await api.inspectGame('nightfire', { gameFolder })).problems
    expect(await problems(null)).toEqual([])
    expect(await problems(at('other'))).toEqual([expect.stringContaining('which holds bond/assets.007')])
    for (const path of [at('gone'), at('other/readme.txt'), 'relative']) {
      expect(await problems(path)).toEqual([`The Nightfire folder ${path} cannot be found or opened. Choose it again.`])
    }
  })
})

describe('bad files', () => {
  test('a damaged archive is named, and the loose files still work', async () => {
    const { open, at, widths } = await createAssetPage({ ...GAME, 'nightfire/Bond/ASSETS.007': 'not an archive' })
    expect((await open()).problems).toEqual([
      `Could not read ${at('nightfire/Bond/ASSETS.007')}: this is not a Nightfire archive.`,
    ])
    expect(await widths('castle/b')).toEqual([2])
  })

  test('an archive that is cut short keeps its first textures', async () => {
    const archive = buildArchive({ 'textures/a.png': buildTestPng(1), 'textures/b.png': buildTestPng(2) })
    const catalogue = await (await createAssetPage({ 'nightfire/assets.007': archive.subarray(0, -30) })).open()
    expect(getTextureNames(catalogue)).toEqual(['a'])
    expect(catalogue.problems).toEqual([expect.stringContaining('assets.007 is cut short or damaged: 1 of its 2')])
  })

  test('each bad image fails alone', async () => {
    const archive = buildArchive({ 'textures/bomb.png': new Uint8Array(1e7) })
    archive.writeUInt32LE(100, archive.indexOf('bomb.png') + 9)
    const { api, map, open, at, widths } = await createAssetPage({
      'nightfire/assets.007': archive,
      'nightfire/textures/good.png': buildTestPng(1),
      'nightfire/textures/empty.png': '',
      'nightfire/textures/secret.png': 'a file that is not an image',
      'nightfire/textures/wide.png': buildTestPng(5000),
      'nightfire/textures/huge.png': buildTestPng(1),
      'nightfire/textures/gone.png': buildTestPng(1),
    })
    fs.truncateSync(at('nightfire/textures/huge.png'), 2 ** 26)
    await open()
    fs.rmSync(at('nightfire/textures/gone.png'))
    const bad = {
      bomb: 'damaged',
      empty: 'not a PNG',
      secret: 'not a PNG',
      wide: '5000 × 2',
      huge: '32 MB',
      gone: 'no such',
    }
    const answers = await api.readTextures(map, [...Object.keys(bad), 'good'])
    expect(answers.pop().kind).toBe('png')
    expect(answers).toEqual(
      Object.values(bad).map((why) => ({ kind: 'failed', message: expect.stringContaining(why) })),
    )
    expect(answers[0].message).toContain(at('nightfire/assets.007'))
    expect(new Set(await widths(...Object.keys(bad)))).toEqual(new Set([undefined]))
  })

  posix('links are followed, but not round in circles, and pipes are left alone', async () => {
    const { open, at } = await createAssetPage({
      'nightfire/textures/a/x.png': buildTestPng(1),
      'elsewhere/y.png': buildTestPng(1),
    })
    fs.symlinkSync(at('elsewhere'), at('nightfire/textures/linked'))
    fs.symlinkSync(at('nightfire/textures'), at('elsewhere/back'))
    fs.symlinkSync('/', at('nightfire/textures/a/root'))
    fs.symlinkSync('self.png', at('nightfire/textures/self.png'))
    execFileSync('mkfifo', [at('nightfire/textures/pipe.png'), at('nightfire/assets.007')])
    expect(getTextureNames(await open())).toEqual(['a/x', 'linked/y'])
  })
})

test('only names of the catalogue can be read', async () => {
  const { api, map, open, at } = await createAssetPage({ ...GAME, 'mod/private.png': buildTestPng(1) })
  await expect(api.readTextures(map, ['castle/a'])).rejects.toThrow('No textures have been opened')
  await open()
  const answers = await api.readTextures(map, ['../private', at('mod/private'), '../models/textures/skin', '__proto__'])
  expect(answers.map(({ kind }) => kind)).toEqual(Array(4).fill('missing'))
})

test.runIf(process.platform === 'linux')('no file stays open', async () => {
  const { api, map, open, at } = await createAssetPage(GAME)
  await api.readTextures(map, getTextureNames(await open()))
  const targets = fs
    .readdirSync('/proc/self/fd')
    .map((fd) => `/proc/self/fd/${fd}`)
    .filter((link) => fs.existsSync(link))
  expect(targets.filter((link) => fs.readlinkSync(link).startsWith(at('')))).toEqual([])
})

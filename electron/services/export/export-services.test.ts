import { globSync } from 'node:fs'
import { expect, test } from 'vitest'
import { buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'

test('the host writes no side file outside its folder, whatever the page names', async () => {
  const { api, map, at, open } = await createAssetPage({ 'a.wad': buildWad3([{ name: 'brick' }]) })
  await open('220', 'a.wad')
  const outcomes = await api.portTextures(map, at('game/mod'), [{ name: 'brick', ported: '../../up' }], true)
  expect(outcomes).toEqual([{ kind: 'failed', message: expect.stringContaining('no plain path') }])

  const { file } = await api.pickPath(at('game/mod'), 'a.obj')
  const bytes = new Uint8Array(1)
  const saving = api.saveModel(file.handle, { bytes, library: null, images: [{ path: '../up.png', bytes }] })
  await expect(saving).rejects.toThrow('no plain path')
  expect(globSync('**/*.{png,obj}', { cwd: at('.') })).toEqual([])
})

test('a file of any kind can be listed and read without being opened as a map', async () => {
  const { api, at } = await createAssetPage({ 'out/a.PTS': '1 2 3', 'out/a.prt': '', 'out/a.map': '' })
  expect((await api.listDirectory(at('out'), 'compilerFile')).entries.map(({ name }) => name)).toEqual([
    'a.prt',
    'a.PTS',
  ])
  const { file } = await api.pickPath(at('out'), 'a.PTS')
  expect(Buffer.from((await api.readFile(file.handle)).bytes).toString()).toBe('1 2 3')
})

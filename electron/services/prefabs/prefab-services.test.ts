import { existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toBytes, toText } from '../testing/host-client.ts'
import { createTestHost } from '../testing/test-host.ts'

test('prefabs are saved in directories, listed, and overwritten only on request', async () => {
  const { api } = createTestHost().newPage()
  expect((await api.listPrefabs()).prefabs).toEqual([])
  for (const name of ['двери/a 10.map', 'двери/a 9.MAP'])
    expect(await api.savePrefab(name, toBytes('one'), false)).toBe('saved')
  expect(await api.savePrefab('двери/a 10.map', toBytes('two'), false)).toBe('exists')
  expect(toText(await api.readPrefab('двери/a 10.map'))).toBe('one')
  await api.savePrefab('двери/a 10.map', toBytes('two'), true)
  expect(toText(await api.readPrefab('двери/a 10.map'))).toBe('two')
  expect((await api.listPrefabs()).prefabs.map(({ path }) => path)).toEqual(['двери/a 9.MAP', 'двери/a 10.map'])
})

test('paths outside the prefab directory and files over 8 MB are refused', async () => {
  const { newPage, directory, home, path } = createTestHost()
  const { api } = newPage()
  const prefabs = join(home, 'prefabs')
  mkdirSync(prefabs, { recursive: true })
  symlinkSync(directory, join(prefabs, 'link'))
  writeFileSync(join(prefabs, 'notes.txt'), 'x')
  for (const name of ['../../dm test.map', 'link/dm test.map', 'link/new.map', 'notes.txt', path, '..\\x.map']) {
    await expect(api.readPrefab(name)).rejects.toThrow(/prefab folder/)
    await expect(api.savePrefab(name, toBytes('bad'), true)).rejects.toThrow(/prefab folder/)
  }
  expect([readFileSync(path, 'utf8'), existsSync(join(directory, 'new.map'))]).toEqual(['base', false])
  writeFileSync(join(prefabs, 'huge.map'), '')
  truncateSync(join(prefabs, 'huge.map'), 9 * 2 ** 20)
  await expect(api.readPrefab('huge.map')).rejects.toThrow(/over 8 MB/)
})

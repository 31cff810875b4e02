import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { writeFiles } from '../testing/game-files.ts'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { createTestHost } from '../testing/test-host.ts'
import { readRadFiles } from './rad-files.ts'

function createReader(files) {
  const root = createTemporaryDirectory()
  writeFiles(root, { 'maps/a.map': '', 'tools/bin/readme.txt': '', ...files })
  const read = (lightsOption = null, storedOptions = []) => {
    const halfLife = { toolFolder: join(root, 'tools/bin'), light: { final: storedOptions } }
    return readRadFiles(
      settingsSchema.parse({ compile: { halfLife } }),
      'halfLife',
      join(root, 'maps/a.map'),
      lightsOption,
    )
  }
  return { root, read }
}

test('the lists are in the order lights.rad, MAP.rad, -lights', async () => {
  const { read } = createReader({ 'tools/Lights.RAD': 'global', 'maps/a.rad': 'map', 'tools/bin/extra.rad': 'option' })
  expect(await read(String.raw`C:\elsewhere\extra`)).toEqual({ texts: ['global', 'map', 'option'], problems: [] })
})

test('lights.rad beside the map replaces the one beside the tools', async () => {
  const { read } = createReader({ 'tools/bin/lights.rad': 'tools', 'maps/lights.rad': 'map' })
  expect((await read()).texts).toEqual(['map'])
})

test('the directory of -lights is read only if the settings contain the path', async () => {
  const { root, read } = createReader({ 'other/extra.rad': 'other', 'maps/notes.txt': 'notes' })
  const path = join(root, 'other/extra.rad')
  expect(await read(path)).toEqual({ texts: [], problems: [expect.stringContaining('extra.rad')] })
  expect((await read('../other/extra.rad')).texts).toEqual([])
  expect((await read('notes.txt')).texts).toEqual([])
  expect((await read(path, ['-lights', path])).texts).toEqual(['other'])
})

test.skipIf(process.platform === 'win32')('a symbolic link out of the directory is not followed', async () => {
  const { root, read } = createReader({ 'other/notes.txt': 'notes' })
  symlinkSync(join(root, 'other/notes.txt'), join(root, 'maps/lights.rad'))
  expect((await read()).texts).toEqual([])
})

test('the page reads the lists of an open map', async () => {
  const host = createTestHost()
  writeFiles(host.directory, { 'dm test.rad': 'lamp 200' })
  const { api, map } = await host.pageWithMap()
  expect(await api.readRadFiles(map, 'nightfire', null)).toEqual({ texts: ['lamp 200'], problems: [] })
})

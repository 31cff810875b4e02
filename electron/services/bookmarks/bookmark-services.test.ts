import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toBytes } from '../testing/host-client.ts'
import { createTestHost } from '../testing/test-host.ts'

const flat = { centre: [1, 2, 3], zoom: 2 }
const MARKS = { 3: { '3d': { eye: [4, 5, 6], yaw: 90, pitch: -10 }, top: flat, front: flat, side: flat } }

test('bookmarks stay with their map, whose file gains nothing', async () => {
  const { pageWithMap, path, home } = createTestHost()
  const first = await pageWithMap()
  await first.api.saveBookmarks(first.map, MARKS)
  const second = await pageWithMap()
  expect(await second.api.loadBookmarks(second.map)).toEqual(MARKS)
  expect(await second.api.loadBookmarks(await second.api.createMap('untitled.map', toBytes('')))).toEqual({})
  expect(readFileSync(path, 'utf8')).toBe('base')
  expect(JSON.parse(readFileSync(join(home, 'bookmarks.json'), 'utf8'))).toEqual({
    version: 1,
    data: { [path]: MARKS },
  })
})

import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { createHost } from './host.ts'
import { createTabList } from './tab-list.ts'

function setUp() {
  const directory = createTemporaryDirectory()
  const paths = ['a.map', 'b.map', 'c.map'].map((name) => join(directory, name))
  for (const path of paths) writeFileSync(path, '')
  return { paths, start: (...startPaths) => createTabList(createHost(join(directory, 'data')), startPaths) }
}

test('a start has the stored tabs whose files exist, and then the named files, of which the last is active', async () => {
  const {
    paths: [a, b, c],
    start,
  } = setUp()
  await start().write({ paths: [b, a], activePath: b })
  expect(await start().read()).toEqual({ paths: [b, a], activePath: b })
  rmSync(b)
  expect(await start(c, a).read()).toEqual({ paths: [a, c], activePath: a })
})

test('a page reload has the tabs that its own window wrote last, not the start files', async () => {
  const {
    paths: [a, b, c],
    start,
  } = setUp()
  const tabs = start(a)
  await tabs.write({ paths: [b], activePath: b })
  await start().write({ paths: [c], activePath: c })
  expect(await tabs.read()).toEqual({ paths: [b], activePath: b })
})

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createHost } from '../host/host.ts'
import { createTabList } from '../host/tab-list.ts'
import { createPageServices } from '../page-services.ts'
import { createHostClient } from './host-client.ts'
import { createTemporaryDirectory } from './temporary-directory.ts'

/** A host with a new home, whose pages start with a file that holds "base". */
export function createTestHost() {
  const directory = createTemporaryDirectory()
  const home = join(directory, 'home')
  const path = join(directory, 'dm test.map')
  writeFileSync(path, 'base')
  const host = createHost(home)

  function newPage(window = null) {
    const events = []
    const page = createPageServices(host, {
      tabs: createTabList(host, [path]),
      window,
      send: (event) => events.push(event),
    })
    onTestFinished(() => page.setConnected(false))
    return { ...page, events, api: createHostClient(page.call) }
  }

  async function pageWithMap() {
    const page = newPage()
    const { handle } = (await page.api.start()).file
    return { ...page, handle, ...(await page.api.openMap(handle)) }
  }

  return { directory, home, path, newPage, pageWithMap }
}

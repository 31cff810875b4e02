import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { CONTENT_POLICY } from '../electron/services/content-policy.ts'
import { createJournalEntry, toBytes, toText } from '../electron/services/testing/host-client.ts'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { createPageClient } from './testing/page-client.ts'
import { startServe } from './testing/start-serve.ts'

async function startHost(home) {
  const host = await startServe(home)
  onTestFinished(host.kill)
  const page = createPageClient(host.address)
  await page.connect()
  return { ...host, api: page.api }
}

test('the first line is the address of the page, which has the content policy', async () => {
  const { address } = await startHost(createTemporaryDirectory())
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/)
  const page = await fetch(address)
  expect(page.headers.get('Content-Security-Policy')).toBe(CONTENT_POLICY)
  expect(await page.text()).toContain('<script')
})

test("another process's unsaved work is offered as soon as that is killed, and its saved work is swept up", async () => {
  const home = createTemporaryDirectory()
  const [first, second] = await Promise.all([startHost(home), startHost(home)])
  await first.api.appendJournal(await first.api.createMap('Unsaved', toBytes('base')), createJournalEntry('one', true))
  const saved = await first.api.createMap('Saved', toBytes('base'))
  await first.api.appendJournal(saved, createJournalEntry('one', true))
  await first.api.clearJournal(saved)
  expect(await second.api.listRecoveries()).toEqual([])

  await first.kill()
  const recoveries = await second.api.listRecoveries()
  expect(recoveries).toMatchObject([{ name: 'Unsaved', file: null }])
  expect(readdirSync(join(home, 'recovery'))).toEqual([recoveries[0].id])
  const restored = await second.api.restoreRecovery(recoveries[0].id)
  expect([restored.bytes, ...restored.records].map(toText)).toEqual(['base', 'one'])
})

import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildPng } from '#shared/formats/testing/asset-files.ts'
import { createTextureContext } from '../../electron/services/testing/asset-page.ts'
import { writeFiles } from '../../electron/services/testing/game-files.ts'
import { createJournalEntry, createSplice, toText } from '../../electron/services/testing/host-client.ts'
import { createTemporaryDirectory } from '../../electron/services/testing/temporary-directory.ts'
import { createPageClient } from '../testing/page-client.ts'
import { listenOnLoopback, serveEditor } from './server.ts'

async function startServer() {
  const home = createTemporaryDirectory()
  const file = join(home, 'a.map')
  writeFileSync(file, 'base')
  const server = await listenOnLoopback(0)
  const editor = serveEditor(server, {
    dataDirectory: home,
    files: [file],
    page: (_, response) => response.end('page'),
  })
  onTestFinished(() => editor.close())
  const { origin, search } = new URL(editor.address)

  async function status(path, options = {}, body = '') {
    const [response] = await once(request(origin + path, options).end(body), 'response')
    response.destroy()
    return response.statusCode
  }
  return { ...editor, server, file, origin, search, status }
}

test('listens on loopback only, and says when the port is taken', async () => {
  const { address, port } = (await startServer()).server.address()
  expect(address).toBe('127.0.0.1')
  await expect(listenOnLoopback(port)).rejects.toThrow(`Port ${port} is in use`)
})

test.each(['/', '/api/events'])("%s needs this run's token", async (path) => {
  const { status, search } = await startServer()
  expect(await status(path + search)).toBe(200)
  expect(await status(path)).toBe(403)
  expect(await status(path + (await startServer()).search)).toBe(403)
})

test('calls need the token and assets do not', async () => {
  const { status } = await startServer()
  expect(await status('/api/call', { method: 'POST' })).toBe(403)
  expect(await status('/assets/index.js')).toBe(200)
})

test('another Host or Origin is refused, token or not', async () => {
  const { status, search, origin } = await startServer()
  expect(await status(`/${search}`, { headers: { origin } })).toBe(200)
  expect(await status(`/${search}`, { headers: { origin: 'http://other.invalid' } })).toBe(403)
  expect(await status(`/${search}`, { headers: { host: 'other.invalid' } })).toBe(403)
})

test('survives a body that is no call', async () => {
  const { status, search, address } = await startServer()
  expect(await status(`/api/call${search}`, { method: 'POST' }, 'rubbish')).toBe(400)
  expect((await createPageClient(address).api.start()).nativeDialogs).toBe(false)
})

test('a dropped connection offers the work, and the page can come back and save', async () => {
  const { address, file, hasPages } = await startServer()
  const { api, connect } = createPageClient(address)
  const other = createPageClient(address).api
  const drop = await connect()
  const { handle } = (await api.start()).file
  const { map, bytes } = await api.openMap(handle)
  expect(toText(bytes)).toBe('base')
  await api.appendJournal(map, createJournalEntry('one', true))
  expect([await other.listRecoveries(), hasPages()]).toEqual([[], true])

  drop()
  await expect.poll(() => other.listRecoveries()).toHaveLength(1)
  expect(hasPages()).toBe(false)

  await connect()
  await api.saveMap(map, handle, createSplice(4, 'ment'), false)
  expect(readFileSync(file, 'utf8')).toBe('basement')
  expect(await other.listRecoveries()).toEqual([])
  await api.closeMap(map)
})

test('textures cross the wire, and their changes arrive on the event stream', async () => {
  const { address, server } = await startServer()
  const gameFolder = createTemporaryDirectory()
  const bytes = buildPng(4, 2)
  writeFiles(gameFolder, { 'textures/a.png': bytes })
  const { api, connect } = createPageClient(address)
  const map = await api.createMap('untitled.map', new Uint8Array())
  const { id } = await api.openTextures(map, createTextureContext('510'), { nightfire: { gameFolder } })
  const streamRequest = once(server, 'request')
  await connect()
  const write = vi.spyOn((await streamRequest)[1], 'write')
  expect(await api.readTextures(map, ['A'])).toEqual([{ kind: 'png', width: 4, height: 2, bytes }])
  writeFiles(gameFolder, { 'textures/стена.png': bytes })
  await expect.poll(() => write).toHaveBeenCalled()
  const [, data] = /^data: (.*)\n\n$/.exec(write.mock.lastCall[0])
  expect(JSON.parse(data)).toMatchObject({ kind: 'textures-changed', id, names: ['стена'] })
})

import { EventEmitter } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { getWorldspawn } from '#shared/document/document.ts'
import { withProperty } from '#shared/document/entity.ts'
import { createTransaction } from '#shared/document/transaction.ts'
import { readFgd } from '#shared/formats/fgd/read-fgd.ts'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { FACE_ENDS, formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { addSession, removeSession, showSession } from '../editor/sessions.ts'
import { useApp } from '../platform/app-state.ts'
import { host } from '../platform/host.ts'
import { activateAssets, startAssets } from './activate-assets.ts'
import { getCatalogueStore, waitForCatalogue } from './catalogue.ts'
import { getGameDefinitions, loadGameDefinitions, setGame } from './definitions.ts'
import { getTextureVersion } from './texture-versions.ts'
import { withThumbnail } from './thumbnails.ts'

const hostEvents = new EventEmitter()
let lastCatalogueId = 0

vi.mock('../platform/host.ts', () => ({
  host: {
    openTextures: vi.fn(async () => ({ id: ++lastCatalogueId, sources: [], textures: [], problems: [] })),
    openEntityFiles: vi.fn(async () => ({ studio: [], sprite: [], sound: [], sky: [], problems: [] })),
    openFgds: async (paths) => paths.map(() => ({ classes: [], warnings: [] })),
  },
  subscribeToHostEvent(kind, listener) {
    hostEvents.on(kind, listener)
    return { [Symbol.dispose]: () => hostEvents.off(kind, listener) }
  },
}))
vi.mock('./images.ts', () => ({ loadImage: async () => ({ width: 8, height: 8, close: vi.fn() }) }))

function setGameDirectory(gameFolder) {
  const games = { nightfire: { gameFolder }, halfLife: { gameFolder }, quake: { gameFolder } }
  const fgdFiles = { nightfire: '/a.fgd', halfLife: '/a.fgd', quake: '/a.fgd' }
  useApp.setState({ settings: settingsSchema.parse({ games, fgdFiles }) })
}

async function openSession(text?) {
  const session = createTestSession(text)
  addSession(session)
  session.disposables.use(activateAssets(session))
  showSession(session)
  onTestFinished(() => removeSession(session))
  await waitForCatalogue(session)
  await loadGameDefinitions(session.getState().doc)
  return session
}

async function getRequestCounts() {
  await setImmediate()
  return [host.openTextures, host.openEntityFiles].map((call) => vi.mocked(call).mock.calls.length)
}

beforeEach(() => {
  vi.stubGlobal('requestIdleCallback', setTimeout)
  vi.stubGlobal('cancelIdleCallback', clearTimeout)
  vi.clearAllMocks()
  setGameDirectory('/game')
})

test('switching tabs reloads nothing, and a hidden tab applies a settings change when it is shown', async () => {
  const [first, second] = [await openSession(), await openSession()]
  const version = getTextureVersion(first, 'wall')
  showSession(first)
  showSession(second)
  expect(await getRequestCounts()).toEqual([2, 2])
  setGameDirectory('/other')
  expect(await getRequestCounts()).toEqual([3, 3])
  expect(getTextureVersion(first, 'wall')).toBe(version)
  showSession(first)
  expect(await getRequestCounts()).toEqual([4, 4])
  expect(getTextureVersion(first, 'wall')).not.toBe(version)
})

test('a changed texture is invalidated only in the map whose catalogue has it', async () => {
  const sessions = [await openSession(), await openSession()]
  const versions = sessions.map((session) => getTextureVersion(session, 'wall'))
  const { id } = getCatalogueStore(sessions[0]!).getState().catalogue
  hostEvents.emit('textures-changed', { id, names: ['wall'], catalogue: null })
  await setImmediate()
  expect(sessions.map((session, index) => getTextureVersion(session, 'wall') === versions[index])).toEqual([
    false,
    true,
  ])
})

test('an FGD change reaches the active map at once, and a hidden map when it is shown', async () => {
  startAssets()
  const [hidden, active] = [await openSession(), await openSession()]
  const { doc } = hidden.getState()
  const fgd = await readFgd({ file: 'a.fgd', text: '@PointClass = added []' })
  hostEvents.emit('fgd-changed', { path: '/a.fgd', fgd })
  expect(getGameDefinitions(doc)).not.toBe(doc.definitions)
  expect(active.getState().doc.definitions).toBe(getGameDefinitions(doc))
  expect(hidden.getState().doc).toBe(doc)
  showSession(hidden)
  expect(hidden.getState().doc.definitions).toBe(getGameDefinitions(doc))
})

test('choosing another game loads its built-in classes', async () => {
  const session = await openSession()
  setGame(session, 'quake')
  await expect.poll(() => session.getState().doc.definitions.byName.has('monster_ogre')).toBe(true)
  expect(session.getState().doc.definitions.byName.has('weapon_pp9')).toBe(false)
})

test("thumbnails are cached for each map, and closing a map closes only that map's bitmaps", async () => {
  const [first, second] = [await openSession(), await openSession()]
  const images = []
  for (const session of [first, second, first]) {
    await withThumbnail(session, 'wall', new AbortController().signal, (image) => images.push(image))
  }
  expect(images[2]).toBe(images[0])
  removeSession(first)
  expect(images.map(({ close }) => close.mock.calls.length)).toEqual([1, 0, 1])
})

test('a change of the wad key keeps the catalogue open, and invalidates only the textures whose WAD changes', async () => {
  const mockCatalogue = (...paths) =>
    host.openTextures.mockResolvedValueOnce({
      id: ++lastCatalogueId,
      sources: paths.map((path) => ({ path })),
      textures: ['wall', 'floor'].map((name, source) => ({ name, source })),
      problems: [],
    })
  mockCatalogue('a.wad', 'b.wad')
  const session = await openSession(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[220])))
  const getVersions = () => ['wall', 'floor'].map((name) => getTextureVersion(session, name))
  const [wallVersion, floorVersion] = getVersions()
  mockCatalogue('a.wad', 'c.wad')
  await session.dispatch(({ doc, selection }) =>
    createTransaction(doc, 'Set wad', { entities: [withProperty(getWorldspawn(doc), 'wad', 'c.wad')] }, selection),
  )
  expect(getCatalogueStore(session).getState().byKey.size).toBe(2)
  await expect.poll(() => getVersions()[1]).not.toBe(floorVersion)
  expect(getVersions()[0]).toBe(wallVersion)
})

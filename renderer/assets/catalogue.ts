import { isEqual } from 'es-toolkit'
import type { WadEntryLookup } from '#shared/edit/wad-key.ts'
import type { CatalogueTexture, TextureCatalogue } from '#shared/games/asset-catalogue.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getTextureContext, type TexturesChanged } from '#shared/protocol/asset-api.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../editor/map-file.ts'
import { watchActive } from '../editor/sessions.ts'
import { updateSettings, useApp, waitForSavedSettings } from '../platform/app-state.ts'
import { host, subscribeToHostEvent } from '../platform/host.ts'
import { getErrorMessage } from '../platform/notices.ts'
import { invalidateTextures, notifyTextureListeners } from './texture-versions.ts'

interface CatalogueState {
  /** Empty while it is being opened. */
  readonly catalogue: TextureCatalogue
  /** By `getTextureKey`. */
  readonly byKey: ReadonlyMap<string, CatalogueTexture>
  readonly isOpening: boolean
  /** The latest request for the catalogue. */
  readonly opening: Promise<void>
  /** Why images that the catalogue lists could not be read, by `getTextureKey`. */
  readonly failures: ReadonlyMap<string, string>
}

const EMPTY_CATALOGUE: TextureCatalogue = {
  id: -1,
  sources: [],
  textures: [],
  problems: [],
  palette: null,
  blockedDirectories: [],
}

const indexCatalogue = (catalogue: TextureCatalogue): Pick<CatalogueState, 'catalogue' | 'byKey'> => ({
  catalogue,
  byKey: new Map(catalogue.textures.map((texture) => [getTextureKey(texture.name), texture])),
})

/** The textures that the games' directories offer to the map. */
export const getCatalogueStore = defineSessionStore((): CatalogueState => ({
  ...indexCatalogue(EMPTY_CATALOGUE),
  isOpening: false,
  opening: Promise.resolve(),
  failures: new Map(),
}))

/** Waits for the latest catalogue, even if another is requested meanwhile. */
export async function waitForCatalogue(session: MapSession): Promise<void> {
  const { getState } = getCatalogueStore(session)
  while (getState().isOpening) await getState().opening
}

function loadCatalogue(session: MapSession, response: Promise<TextureCatalogue>): void {
  const store = getCatalogueStore(session)
  const opening = response.then((catalogue) => {
    if (store.getState().opening !== opening) return
    store.setState({ ...indexCatalogue(catalogue), isOpening: false })
    notifyTextureListeners(session)
  })
  store.setState({ ...indexCatalogue(EMPTY_CATALOGUE), isOpening: true, opening, failures: new Map() })
  invalidateTextures(session, 'all')
}

const getSourcePath = ({ catalogue, byKey }: CatalogueState, key: string): string | undefined =>
  byKey.has(key) ? catalogue.sources[byKey.get(key)!.source]!.path : undefined

/** As `loadCatalogue`, but the open catalogue stays until `response` arrives, and so do the images of the same WADs. */
function updateCatalogue(session: MapSession, response: Promise<TextureCatalogue>): void {
  const store = getCatalogueStore(session)
  const opening = response.then((catalogue) => {
    const before = store.getState()
    if (before.opening !== opening) return
    const after = { ...before, ...indexCatalogue(catalogue) }
    const keys = [...new Set([...before.byKey.keys(), ...after.byKey.keys()])].filter(
      (key) =>
        catalogue.palette !== before.catalogue.palette || getSourcePath(before, key) !== getSourcePath(after, key),
    )
    replaceTextures(session, keys, catalogue)
  })
  store.setState({ opening })
}

function replaceTextures(session: MapSession, keys: readonly string[], catalogue: TextureCatalogue | null): void {
  const store = getCatalogueStore(session)
  const failures = new Map(store.getState().failures)
  for (const key of keys) failures.delete(key)
  store.setState({ ...(catalogue && indexCatalogue(catalogue)), failures })
  invalidateTextures(session, keys)
}

async function applyTextureChanges(session: MapSession, { id, names, catalogue }: TexturesChanged): Promise<void> {
  await waitForCatalogue(session)
  const { getState } = getCatalogueStore(session)
  await getState().opening
  if (id === getState().catalogue.id) replaceTextures(session, names, catalogue)
}

/** `undefined` if the `wad` key names every WAD, which spares edits the search for applied textures. */
function createWadEntryLookup({ catalogue, byKey }: CatalogueState): WadEntryLookup | undefined {
  const entries = catalogue.sources.map((source) => ('keyEntry' in source ? source.keyEntry : undefined))
  if (!entries.some(Boolean)) return undefined
  return (name) => {
    const texture = byKey.get(getTextureKey(name))
    return texture && entries[texture.source]
  }
}

/** Opens the catalogue, and again whenever one of its inputs changes. */
export function activateCatalogue(session: MapSession): Disposable {
  function readInputs() {
    const { doc } = session.getState()
    const directory = getFileStore(session).getState().file?.directory
    const { games, wadDirectories, compile } = useApp.getState().settings
    const { toolFolder, csg } = compile[doc.game]
    return { ...getTextureContext(doc), directory, games, wadDirectories, toolFolder, csgProgram: csg?.program }
  }
  const store = getCatalogueStore(session)
  let lastInputs: ReturnType<typeof readInputs> | undefined
  function requestCatalogue(inputs: ReturnType<typeof readInputs>): void {
    const { game, dialect, wadKey, games } = inputs
    const response = waitForSavedSettings()
      .then(() => host.openTextures(session.id, { game, dialect, wadKey }, games))
      .catch((error: unknown) => ({ ...EMPTY_CATALOGUE, problems: [getErrorMessage(error)] }))
    // Applying a texture can change the key, which must not empty the texture browser.
    const isKeyChange = !store.getState().isOpening && isEqual({ ...lastInputs, wadKey }, inputs)
    lastInputs = inputs
    if (isKeyChange) updateCatalogue(session, response)
    else loadCatalogue(session, response)
  }
  const stack = new DisposableStack()
  stack.use(subscribeToHostEvent('textures-changed', (event) => void applyTextureChanges(session, event)))
  stack.use(watchActive(session, readInputs, requestCatalogue))
  stack.defer(store.subscribe((state) => (session.findWadEntry = createWadEntryLookup(state))))
  return stack
}

/** Lists the textures again without waiting for the host's watcher, after the texture `name` has been written. */
export async function reloadTexture(session: MapSession, name: string): Promise<void> {
  await waitForCatalogue(session)
  const context = getTextureContext(session.getState().doc)
  const catalogue = await host.openTextures(session.id, context, useApp.getState().settings.games)
  updateCatalogue(session, Promise.resolve(catalogue))
  await getCatalogueStore(session).getState().opening
  replaceTextures(session, [getTextureKey(name)], null)
}

export function recordTextureFailure(session: MapSession, key: string, message: string): void {
  const store = getCatalogueStore(session)
  const { failures } = store.getState()
  if (failures.get(key) !== message) store.setState({ failures: new Map(failures).set(key, message) })
}

/** Lets every map use the WADs in `directory`. The desktop app asks for confirmation first. */
export function allowWadDirectory(directory: string): void {
  updateSettings({ wadDirectories: [...new Set([...useApp.getState().settings.wadDirectories, directory])] })
}

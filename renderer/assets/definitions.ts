import { isEqual, memoize, uniq } from 'es-toolkit'
import { watchStores } from '#shared/base/store.ts'
import { formatCount } from '#shared/base/text-format.ts'
import type { Encoding } from '#shared/base/encodings.ts'
import { readFgd } from '#shared/formats/fgd/read-fgd.ts'
import { getBuiltInFgdName, type GameAndDialect } from '#shared/games/built-in-fgd.ts'
import { createDefinitions, type Definitions } from '#shared/games/definitions.ts'
import type { Fgd } from '#shared/games/entity-class.ts'
import type { GameId } from '#shared/games/game.ts'
import { getLinkIndex } from '#shared/queries/link-index.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { watchActive } from '../editor/sessions.ts'
import { useApp } from '../platform/app-state.ts'
import { hasDialog } from '../platform/dialogs.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { host, subscribeToHostEvent } from '../platform/host.ts'
import { getErrorMessage, reportRejection, showNotice } from '../platform/notices.ts'
import { createGlobalStore } from '../platform/stores.ts'

/** Each file is a chunk of its own, which is fetched when a map of its game opens. */
const BUILT_IN_IMPORTS = import.meta.glob<string>('./*.fgd', {
  base: '../../assets/definitions',
  query: '?raw',
  import: 'default',
})

/** The built-in FGDs that have been loaded, by file name. */
const useBuiltInFgds = createGlobalStore<ReadonlyMap<string, Fgd>>(new Map())

/** The user's FGDs as they were last read, by path. */
const useFgds = createGlobalStore<ReadonlyMap<string, Fgd>>(new Map())

const definitionCache = new Map<string, { fgds: readonly (Fgd | undefined)[]; definitions: Definitions }>()
const reportedFgds = new WeakSet<Fgd>()

/** `undefined` if the settings name no FGD for `game`, or until it has been read. */
export const getCustomFgd = (game: GameId): Fgd | undefined =>
  useFgds.getState().get(useApp.getState().settings.fgdFiles[game] ?? '')

export const hasCustomFgd = (game: GameId): boolean => Boolean(getCustomFgd(game)?.classes.length)

const loadBuiltInFgd = memoize(async (file: string | null): Promise<void> => {
  if (file === null) return
  const fgd = await readFgd({ file, text: await BUILT_IN_IMPORTS[`./${file}`]!() })
  useBuiltInFgds.setState(new Map(useBuiltInFgds.getState()).set(file, fgd), true)
})

/** Loads them one at a time, until `signal` aborts. */
export async function preloadBuiltInFgds(signal: AbortSignal): Promise<void> {
  for (const path of Object.keys(BUILT_IN_IMPORTS)) if (!signal.aborted) await loadBuiltInFgd(path.slice('./'.length))
}

/** Has the classes of the FGDs that are loaded by now. Returns the same object until one of them changes. */
export function getGameDefinitions(map: GameAndDialect): Definitions {
  const file = getBuiltInFgdName(map) ?? ''
  const [builtIn, custom] = [useBuiltInFgds.getState().get(file), getCustomFgd(map.game)]
  const cacheKey = `${map.game} ${file}`
  const cached = definitionCache.get(cacheKey)
  if (cached && cached.fgds[0] === builtIn && cached.fgds[1] === custom) return cached.definitions
  const definitions = createDefinitions(builtIn?.classes ?? [], custom?.classes)
  definitionCache.set(cacheKey, { fgds: [builtIn, custom], definitions })
  return definitions
}

/** Waits for the built-in FGD, but never for the user's. */
export async function loadGameDefinitions(map: GameAndDialect): Promise<Definitions> {
  await loadBuiltInFgd(getBuiltInFgdName(map))
  return getGameDefinitions(map)
}

export const setGame = (session: MapSession, game: GameId): void =>
  editQueue.runWhenIdle(() =>
    session.setGame(game, getGameDefinitions({ game, dialect: session.getState().doc.dialect })),
  )

function storeFgd(path: string, fgd: Fgd): void {
  const fgds = useFgds.getState()
  if (!isEqual(fgds.get(path), fgd)) useFgds.setState(new Map(fgds).set(path, fgd), true)
}

async function openFgds(paths: readonly string[], encoding: Encoding): Promise<void> {
  const fgds = await host
    .openFgds(paths, encoding)
    .catch((error: unknown) =>
      paths.map((file) => ({ classes: [], warnings: [{ file, line: 0, message: getErrorMessage(error) }] })),
    )
  if (encoding === useApp.getState().settings.encoding) paths.forEach((path, index) => storeFgd(path, fgds[index]!))
}

/** Keeps the FGDs that the settings name open in the host, for the lifetime of the window. */
export function watchFgds(): void {
  subscribeToHostEvent('fgd-changed', ({ path, fgd }) => storeFgd(path, fgd))
  watchStores(
    () => {
      const { encoding, fgdFiles } = useApp.getState().settings
      return [encoding, ...uniq(Object.values(fgdFiles).filter((path) => path !== null))] as const
    },
    ([encoding, ...paths]) => void openFgds(paths, encoding),
  )
}

/** Reports each version of an FGD once. The set-up dialog lists the warnings itself. */
function reportWarnings(fgd: Fgd | undefined): void {
  if (!fgd?.warnings.length || reportedFgds.has(fgd)) return
  reportedFgds.add(fgd)
  if (hasDialog()) return
  showNotice('warning', `The FGD has ${formatCount(fgd.warnings.length, 'warning')}. See Entity › Set Up Games.`)
}

/** Keeps the map under the definitions of its game. */
export function activateDefinitions(session: MapSession): Disposable {
  const stack = new DisposableStack()
  let idleCallbackId = 0
  function updateDefinitions(): void {
    const { doc } = session.getState()
    if (doc.definitions !== getGameDefinitions(doc)) setGame(session, doc.game)
  }
  function prebuildLinkIndex(): void {
    cancelIdleCallback(idleCallbackId)
    idleCallbackId = requestIdleCallback(() => getLinkIndex(session.getState().doc))
  }
  const readFgds = (): unknown[] => [useBuiltInFgds.getState(), useFgds.getState(), useApp.getState().settings.fgdFiles]
  stack.use(
    watchActive(
      session,
      () => getBuiltInFgdName(session.getState().doc),
      (file) => reportRejection(loadBuiltInFgd(file)),
    ),
  )
  stack.use(watchActive(session, readFgds, () => editQueue.runWhenIdle(updateDefinitions)))
  stack.use(watchActive(session, () => getCustomFgd(session.getState().doc.game), reportWarnings))
  stack.use(watchActive(session, () => [session.getState().doc.definitions], prebuildLinkIndex))
  stack.defer(() => cancelIdleCallback(idleCallbackId))
  return stack
}

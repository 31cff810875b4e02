import { useStore } from 'zustand'
import { shallow } from 'zustand/shallow'
import { watchStores, type Store } from '#shared/base/store.ts'
import { runToCompletion } from '#shared/base/task.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { createMapState, MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { createGlobalStore } from '../platform/stores.ts'

/** Active on the welcome screen, so that there is always a session to read. It has no tab, and no feature activates it. */
const PLACEHOLDER = new MapSession('', runToCompletion(createMapState(readMap(new Uint8Array()))), editQueue)

interface SessionsState {
  /** In the order of their tabs. */
  readonly sessions: readonly MapSession[]
  readonly active: MapSession
}

export const useSessions = createGlobalStore<SessionsState>({ sessions: [], active: PLACEHOLDER })

/** For the entry points of input. Code that awaits anything keeps the session that it started with. */
export const getActiveSession = (): MapSession => useSessions.getState().active

export const isActive = (session: MapSession): boolean => getActiveSession() === session

export const hasMap = (session: MapSession): boolean => session !== PLACEHOLDER

export function showSession(session: MapSession): void {
  if (useSessions.getState().sessions.includes(session)) useSessions.setState({ active: session })
}

/** Gives `session` the last tab, or the tab of `replaced`, which is disposed. Features activate before it is shown. */
export function addSession(session: MapSession, replaced?: MapSession): void {
  const { sessions } = useSessions.getState()
  const index = replaced ? sessions.indexOf(replaced) : -1
  useSessions.setState({ sessions: sessions.toSpliced(index < 0 ? sessions.length : index, 0, session) })
  if (replaced) removeSession(replaced, session)
}

/** Removes the tab of `session` and disposes it. If it was active, `successor` or else a neighbour is shown. */
export function removeSession(session: MapSession, successor?: MapSession): void {
  const { sessions, active } = useSessions.getState()
  const index = sessions.indexOf(session)
  const next = successor ?? sessions[index + 1] ?? sessions[index - 1] ?? PLACEHOLDER
  useSessions.setState({
    sessions: sessions.filter((other) => other !== session),
    active: active === session ? next : active,
  })
  session[Symbol.dispose]()
  // React retains each component's previous render. Another render releases `session` and its document.
  setTimeout(() => useSessions.setState({}))
}

export function moveSession(session: MapSession, index: number): void {
  useSessions.setState(({ sessions }) => ({
    sessions: sessions.filter((other) => other !== session).toSpliced(index, 0, session),
  }))
}

/** As `watchStores`, but a change that happens while the tab of `session` is hidden is reported only when it is shown. */
export function watchActive<Value>(
  session: MapSession,
  read: () => Value,
  onChange: (value: Value) => void,
): Disposable {
  let last: { readonly value: Value } | undefined
  return watchStores(
    () => (isActive(session) ? { value: read() } : null),
    (current) => {
      if (!current || (last && shallow(current.value, last.value))) return
      last = current
      onChange(current.value)
    },
  )
}

export const useSession = (): MapSession => useSessions().active

/** Selects from the state of the active map. */
export const useMap = <Value>(selector: (state: MapState) => Value): Value => useStore(useSession().store, selector)

/** Selects from the active map's instance of a store that `defineSessionStore` declared. */
export const useSessionStore = <State, Value = State>(
  getStore: (session: MapSession) => Store<State>,
  selector = (state: State) => state as unknown as Value,
): Value => useStore(getStore(useSession()), selector)

import { useSyncExternalStore } from 'react'
import { useStore, type UseBoundStore } from 'zustand'
import { createStore, watchStores, type Store } from '#shared/base/store.ts'

/** Creates a store for state of the whole window, which is also its own hook. A map's state belongs in its session. */
export function createGlobalStore<State>(initialState: State): UseBoundStore<Store<State>> {
  const store = createStore(initialState)
  const useSelector = (selector = (state: State): unknown => state): unknown => useStore(store, selector)
  return Object.assign(useSelector, store) as UseBoundStore<Store<State>>
}

/** Returns the result of `read`, and renders again when a store that it reads changes that result. */
export function useTracked<Value>(read: () => Value): Value {
  return useSyncExternalStore((notify) => watchStores(read, notify)[Symbol.dispose], read)
}

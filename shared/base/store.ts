import { createStore as createVanillaStore, type StoreApi } from 'zustand/vanilla'
import { shallow } from 'zustand/vanilla/shallow'

/** A zustand store whose reads are recorded by `watchStores`. */
export type Store<State> = StoreApi<State>

type Subscribe = (listener: () => void) => () => void

/** The `subscribe` functions of the stores that the running `watchStores` reader has read. */
let dependencies: Set<Subscribe> | null = null

/** A listener that throws is reported, and the later listeners still run. Autosave is one of them. */
export function createStore<State>(initialState: State): Store<State> {
  const store = createVanillaStore<State>(() => initialState)
  const subscribe: Store<State>['subscribe'] = (listener) =>
    store.subscribe((state, previous) => {
      try {
        listener(state, previous)
      } catch (error) {
        queueMicrotask(() => {
          throw error
        })
      }
    })
  function getState(): State {
    dependencies?.add(subscribe)
    return store.getState()
  }
  return { ...store, subscribe, getState }
}

export const toDisposable = (dispose: () => void): Disposable => ({ [Symbol.dispose]: dispose })

/**
 * Calls `onChange` with the result of `read`, now and whenever that changes by shallow comparison. `read` runs again
 * when a store that it read last time changes, so it needs no list of dependencies.
 */
export function watchStores<Value>(read: () => Value, onChange: (value: Value) => void): Disposable {
  const subscriptions = new Map<Subscribe, () => void>()
  let last: { readonly value: Value } | undefined

  function setDependencies(next: ReadonlySet<Subscribe>): void {
    for (const [subscribe, unsubscribe] of subscriptions) {
      if (!next.has(subscribe) && subscriptions.delete(subscribe)) unsubscribe()
    }
    for (const subscribe of next) if (!subscriptions.has(subscribe)) subscriptions.set(subscribe, subscribe(update))
  }

  function readTracked(): Value {
    const outer = dependencies
    const own = (dependencies = new Set())
    try {
      return read()
    } finally {
      dependencies = outer
      setDependencies(own)
    }
  }

  function update(): void {
    const value = readTracked()
    if (last && shallow(value, last.value)) return
    last = { value }
    onChange(value)
  }

  update()
  return toDisposable(() => setDependencies(new Set()))
}

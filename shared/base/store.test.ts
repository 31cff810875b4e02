import { expect, test, vi } from 'vitest'
import { createStore, watchStores } from './store.ts'

test('a listener that throws is reported, and later listeners still run', () => {
  const callbacks = []
  vi.stubGlobal('queueMicrotask', (callback) => callbacks.push(callback))
  const store = createStore({ count: 0 })
  const listener = vi.fn()
  store.subscribe(() => {
    throw new Error('listener failed')
  })
  store.subscribe(listener)
  store.setState({ count: 1 })
  expect(listener).toHaveBeenCalledOnce()
  expect(callbacks[0]).toThrow('listener failed')
})

test('watch follows exactly the stores that its last read used', () => {
  const [selector, left, right] = [
    createStore({ isLeft: true }),
    createStore({ value: 'a' }),
    createStore({ value: 'x' }),
  ]
  const read = vi.fn(() => (selector.getState().isLeft ? left : right).getState().value)
  const values = []
  const watcher = watchStores(read, (value) => values.push(value))
  right.setState({ value: 'y' })
  expect(read).toHaveBeenCalledOnce()
  left.setState({ value: 'b' })
  selector.setState({ isLeft: false })
  left.setState({ value: 'c' })
  right.setState({ value: 'z' })
  watcher[Symbol.dispose]()
  right.setState({ value: 'unseen' })
  expect(values).toEqual(['a', 'b', 'y', 'z'])
})

test('watch skips a result that is shallowly equal to the last', () => {
  const store = createStore({ first: 1, second: 2, other: 0 })
  const onChange = vi.fn()
  watchStores(() => [store.getState().first, store.getState().second], onChange)
  store.setState({ other: 1 })
  store.setState({ second: 3 })
  expect(onChange.mock.calls).toEqual([[[1, 2]], [[1, 3]]])
})

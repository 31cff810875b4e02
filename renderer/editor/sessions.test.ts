import { afterEach, expect, test } from 'vitest'
import { createStore } from '#shared/base/store.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import {
  addSession,
  getActiveSession,
  hasMap,
  moveSession,
  removeSession,
  showSession,
  useSessions,
  watchActive,
} from './sessions.ts'

function openSessions(count) {
  const sessions = Array.from({ length: count }, () => createTestSession())
  for (const session of sessions) addSession(session)
  showSession(sessions[0])
  return sessions
}

const listIds = (sessions = useSessions.getState().sessions) => sessions.map(({ id }) => id)

afterEach(() => useSessions.getState().sessions.forEach((session) => removeSession(session)))

test('closing the active tab shows its right neighbour, else its left, else no map', () => {
  const [first, second, third] = openSessions(3)
  showSession(second)
  removeSession(second)
  expect([getActiveSession().id, second.disposables.disposed]).toEqual([third.id, true])
  removeSession(third)
  expect(getActiveSession().id).toBe(first.id)
  removeSession(first)
  expect(hasMap(getActiveSession())).toBe(false)
})

test('a replacement takes the index of its tab, and is shown only if that was', () => {
  const [first, second, third] = openSessions(3)
  const [newFirst, newSecond] = [createTestSession(), createTestSession()]
  addSession(newSecond, second)
  expect(getActiveSession().id).toBe(first.id)
  addSession(newFirst, first)
  expect(getActiveSession().id).toBe(newFirst.id)
  moveSession(newFirst, 2)
  expect(listIds()).toEqual(listIds([newSecond, third, newFirst]))
})

test('watchActive reports only the last change made while the tab was hidden, when it is shown', () => {
  const [first, second] = openSessions(2)
  const store = createStore({ value: 0 })
  const values = []
  watchActive(
    first,
    () => store.getState().value,
    (value) => values.push(value),
  )
  showSession(second)
  for (const value of [1, 2]) store.setState({ value })
  expect(values).toEqual([0])
  for (const session of [first, second, first]) showSession(session)
  expect(values).toEqual([0, 2])
})

import { expect, test, vi } from 'vitest'
import { formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { buildOutlinerRows, findRowIndexByKey } from './outliner-rows.ts'
import { getOutlinerStore } from './outliner-state.ts'
import { getNavigationHandler, selectRowRange } from './tree-navigation.ts'

vi.mock('../../platform/host.ts', () => ({ host: {} }))

const TEXT = formatEntityBlock('worldspawn', formatCube().repeat(20)) + formatEntityBlock('func_wall', formatCube())

function getCursor(session) {
  const { opened, active } = getOutlinerStore(session).getState()
  const rows = buildOutlinerRows(session.getState().doc, opened, '')
  return { session, rows, activeIndex: Math.max(0, findRowIndexByKey(rows, active)) }
}

test('keys move the active row, and expand and collapse it', () => {
  const session = createTestSession(TEXT)
  const steps = [
    ['Up', 0, 22],
    ['Down', 1, 22],
    ['Right', 1, 23],
    ['Right', 2, 23],
    ['Left', 1, 23],
    ['Left', 1, 22],
    ['PageDown', 16, 22],
    ['End', 21, 22],
    ['Down', 21, 22],
    ['Up', 20, 22],
    ['Home', 0, 22],
    ['Left', 0, 1],
  ]
  for (const [shortcut, ...expected] of steps) {
    getNavigationHandler(getCursor(session), shortcut)()
    const { activeIndex, rows } = getCursor(session)
    expect([shortcut, activeIndex, rows.length]).toEqual([shortcut, ...expected])
  }
})

test('a range includes both of its ends', () => {
  const cursor = { ...getCursor(createTestSession(TEXT)), activeIndex: 6 }
  selectRowRange(cursor, 3)
  expect([...cursor.session.getState().selection.objects]).toEqual(cursor.rows.slice(3, 7).map(({ id }) => id))
})

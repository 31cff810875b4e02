import { expect, test, vi } from 'vitest'
import { selectObjects } from '#shared/document/selection.ts'
import { formatEntityBlock, parseMapText } from '#shared/testing/map-text.ts'
import { labelEntities } from './entity-labels.ts'
import { LabelLayout } from './labels.ts'

vi.mock('../platform/host.ts', () => ({ host: {}, bridge: {} }))

/** `b` is beside `a`, and `d` is under the right ruler at zoom 1. Their ids are 1 to 4. */
const ORIGINS = { a: '0 0 0', b: '4 0 0', c: '-100 -100 0', d: '180 0 0' }
const doc = parseMapText(
  formatEntityBlock('worldspawn') +
    Object.entries(ORIGINS)
      .map(([className, origin]) => formatEntityBlock(className, `"origin" "${origin}"\n`))
      .join(''),
)

function listLabels({ zoom = 1, selectedIds = [], showLabels = true } = {}) {
  vi.stubGlobal('devicePixelRatio', 1)
  const texts: string[] = []
  const methods = { measureText: () => ({ width: 40 }), fillText: (text) => texts.push(text) }
  const context = new Proxy(methods, { get: (target, name) => target[name] ?? (() => {}) })
  const view = { camera: { kind: '2d', axes: [0, 1, 2], centre: [0, 0, 0], zoom }, width: 400, height: 400 }
  const state = { doc, selection: selectObjects(selectedIds), view, showLabels, isSelectable: () => true }
  labelEntities(context, new LabelLayout(context), state)
  return texts
}

test('a label overlaps neither another label nor a ruler, and a selected entity wins', () => {
  expect(listLabels()).toEqual(['a', 'c'])
  expect(listLabels({ selectedIds: [2] })).toEqual(['b', 'c'])
})

test('when zoomed out only selected entities have labels, and none with showLabels off', () => {
  expect(listLabels({ zoom: 0.5 })).toEqual([])
  expect(listLabels({ zoom: 0.1, selectedIds: [3] })).toEqual(['c'])
  expect(listLabels({ selectedIds: [3], showLabels: false })).toEqual([])
})

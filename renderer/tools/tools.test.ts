import { expect, test, vi } from 'vitest'
import { runToCompletion, toTask } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { EMPTY_SELECTION, selectObjects } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { createBox, createEmptyMapBytes } from '#shared/edit/create.ts'
import { createPointEntity } from '#shared/edit/entities/point-entities.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { getBoxCentre } from '#shared/geometry/box.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { PRESETS } from '../commands/presets.ts'
import { getToolStore } from '../editor/tool-state.ts'
import { createProjector } from '../editor/view.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { advanceGesture, createGesture, finishGesture } from './gesture.ts'
import { startFreeMove } from './move-drag.ts'
import { TOOLS } from './tools.ts'

const paint = { texture: 'stone', scale: 1 }
const BOXES = [
  { min: [3, 0, 0], max: [67, 64, 64] },
  { min: [-128, -128, -16], max: [128, 128, 0] },
]
const doc = BOXES.reduce((map, box) => createBox(map, box, paint).doc, readMap(createEmptyMapBytes()))
const [CRATE, FLOOR] = [1, 2]
const create2DView = (axes) => ({ width: 400, height: 400, camera: { kind: '2d', axes, centre: [0, 0, 0], zoom: 1 } })
const VIEWS = {
  top: create2DView([0, 1, 2]),
  front: create2DView([1, 2, 0]),
  side: create2DView([0, 2, 1]),
  '3d': { width: 400, height: 400, camera: { kind: '3d', eye: [150, -200, 200], yaw: 115, pitch: -35 } },
}

vi.mock('../platform/host.ts', () => ({}))

/** Presses at the first point, passes the others and lets go, all without a page. */
function performGesture(tool, points, { view = VIEWS.top, keys = {}, ...state } = {}) {
  const { index } = runToCompletion(buildDocumentIndexTask(doc))
  const { mouse } = PRESETS.hammer
  const selection = selectObjects([CRATE])
  const context = {
    ...useWorkspace.getState(),
    ...getToolStore(createTestSession()).getState(),
    openGroup: null,
    doc,
    index,
    visibleIndex: index,
    isSelectable: () => true,
    view,
    selection,
    step: 16,
    faceDefaults: paint,
    mouse,
    ...state,
  }
  const [first, ...rest] = points.map((point) => ({ ...createProjector(view)(point), ...keys }))
  const outcome = finishGesture(
    rest.reduce((gesture, at) => advanceGesture(gesture, context, at), createGesture(TOOLS[tool], first)),
    context,
  )
  const result = runToCompletion(toTask(outcome?.action?.(doc, context.selection) ?? outcome?.edit))
  return { ...outcome, result, box: result?.doc && computeBounds(result.doc, result.selection.objects) }
}

test('a hand that trembles still clicks', () => {
  expect(
    performGesture('select', [
      [-64, -64, 0],
      [-63, -63, 0],
    ]).select,
  ).toEqual(selectObjects([FLOOR]))
})

test('in 2D a click takes the smallest outline around it', () => {
  expect(performGesture('select', [[30, 30, 0]], { selection: EMPTY_SELECTION }).select).toEqual(selectObjects([CRATE]))
})

test('a move snaps its distance, so what is off the grid stays so, and Alt suspends the grid', () => {
  const points = [
    [30, 30, 0],
    [65, 33, 0],
  ]
  expect(performGesture('select', points).box.min).toEqual([35, 0, 0])
  expect(performGesture('select', points, { keys: { alt: true } }).box.min).toEqual([38, 3, 0])
})

test('a clone that comes back to its place makes nothing', () => {
  expect(
    performGesture(
      'select',
      [
        [30, 30, 0],
        [90, 30, 0],
        [31, 30, 0],
      ],
      { keys: { shift: true } },
    ).result,
  ).toBeUndefined()
})

test('a resized side lands on the grid, and stops short of the opposite one', () => {
  expect(
    performGesture('select', [
      [74, 32, 0],
      [100, 32, 0],
    ]).box.max,
  ).toEqual([96, 64, 64])
  expect(
    performGesture('select', [
      [74, 32, 0],
      [-100, 32, 0],
    ]).box.max,
  ).toEqual([16, 64, 64])
})

test.each(Object.keys(VIEWS))('the push tool moves a side in the %s view', (name) => {
  const [from, to] =
    name === 'front'
      ? [
          [67, 32, 64],
          [67, 32, 97],
        ]
      : [
          [67, 32, 32],
          [97, 32, 32],
        ]
  const { box } = performGesture('push', [from, to], { view: VIEWS[name] })
  expect(box.max).toEqual(name === 'front' ? [67, 64, 96] : [96, 64, 64])
})

test.each(Object.keys(VIEWS))('the vertex tool drags a corner onto the grid in the %s view', (name) => {
  const to = name === 'front' ? [67, -31, 64] : [97, 0, 64]
  const { draft, result } = performGesture('vertex', [[67, 0, 64], to], { view: VIEWS[name] })
  expect(result.changed).toEqual([CRATE])
  expect(draft.picked).toContainEqual(name === 'front' ? [67, -32, 64] : [96, 0, 64])
})

test.each(Object.keys(VIEWS))('the rotate handles turn in steps of 15° in the %s view', (name) => {
  const { camera } = VIEWS[name]
  const [across, up] = camera.axes ?? [0, 1]
  const centre = [35, 32, 32]
  const radius = camera.axes ? 39 * Math.SQRT2 : (64 * Math.hypot(115, 232, 168)) / (400 / 1.5)
  const at = (degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => radius * part((degrees * Math.PI) / 180))
    return centre.with(across, centre[across] + cos).with(up, centre[up] + sin)
  }
  const { box } = performGesture('select', [at(45), at(88)], { view: VIEWS[name], handleMode: 'rotate' })
  expect(box.max[up] - box.min[up]).toBeCloseTo(64 * Math.SQRT2, 6)
})

test('a shape drawn in 2D takes the depth of the last selection, and waits to be confirmed', () => {
  const lastBox = { min: [0, 0, 32], max: [8, 8, 80] }
  const { draft, result } = performGesture(
    'shape',
    [
      [1, 2, 0],
      [-63, 95, 0],
    ],
    { lastBox },
  )
  expect([draft.box, result]).toEqual([{ min: [-64, 0, 32], max: [0, 96, 80] }, undefined])
})

test('the select tool says how to start an empty map, and what to do with a face', () => {
  const hint = (state) =>
    TOOLS.select.hint({ doc, view: VIEWS['3d'], ...PRESETS.hammer, selection: EMPTY_SELECTION, ...state })
  expect(hint({ doc: readMap(createEmptyMapBytes()) })).toContain('shape tool')
  expect(hint({ selection: { ...EMPTY_SELECTION, faces: new Map([[CRATE, [0]]]) } })).toContain('Alt+click')
})

test.each([
  ['on the floor rests on the crate', 8, {}, [32, 32, 64], [32, 32, 72]],
  ['on the floor keeps its height with the axis locked', 8, { ctrl: true }, [32, -64, 0], [32, -64, 8]],
  ['in the air keeps its height', 40, {}, [32, 32, 32], [32, 32, 40]],
])('a dragged light %s', (_, height, keys, target, expected) => {
  const { doc: withLight, selection } = createPointEntity(doc, 'light', [-64, -64, height])
  const { index } = runToCompletion(buildDocumentIndexTask(withLight))
  const context = {
    doc: withLight,
    selection,
    visibleIndex: index,
    view: VIEWS['3d'],
    step: 16,
    mouse: PRESETS.hammer.mouse,
  }
  const [start, project] = [[-64, -64, height - 8], createProjector(context.view)]
  const { preview } = startFreeMove(context, project(start), start).moveTo(context, { ...project(target), ...keys })
  expect(getBoxCentre(preview.box)).toEqual(expected)
})

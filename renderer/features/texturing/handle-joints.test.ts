import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { selectFaces } from '#shared/document/selection.ts'
import { commitJoinedChanges } from '#shared/edit/faces/keep-joints.ts'
import { findIslands } from '#shared/queries/islands.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { AXIS_DIALECTS, buildSpatialIndex, getFixedSize, roundTripResult } from '#shared/testing/texels.ts'
import { findChainSeams } from '#shared/testing/seam-measure.ts'
import { arbitraryWrap } from '#shared/testing/wraps.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { startTextureDrag } from '../../tools/texture-drag.ts'
import { getTextureGizmo } from '../../tools/texture-handles.ts'
import { createFaceContent } from './face-content.ts'
import { frameUvBounds } from './uv-camera.ts'
import { getUvHandles } from './uv-drags.ts'
import { computeUvBounds, layOutFaces } from './uv-layout.ts'

vi.mock('../../platform/host.ts', () => ({}))

const arbitraryOffset = fc.tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -40, max: 40 }))
const movePointer = ({ x, y }, [right, down]) => ({ x: x + right, y: y + down })

test('as one, every handle in 3D keeps a random wrap seamless', () =>
  forAll(
    [arbitraryWrap(AXIS_DIALECTS), fc.constantFrom('move', 'turn', 'scale', 'scaleS', 'scaleT'), arbitraryOffset],
    ({ doc, refs }, handle, offset) => {
      const context = {
        doc,
        selection: selectFaces(refs),
        source: refs[0],
        fullIndex: buildSpatialIndex(doc),
        asOne: true,
        getTextureSize: getFixedSize,
        view: { width: 800, height: 800, camera: { kind: '3d', eye: [30, 8, 50], yaw: 0, pitch: 30 } },
      }
      const gizmo = getTextureGizmo(context)
      const pressed = gizmo.handles.get(handle)
      const drag = startTextureDrag(context, pressed, gizmo, handle).moveTo(context, movePointer(pressed, offset))
      expect(drag.preview.projections).toHaveLength(refs.length)
      expect(findChainSeams(roundTripResult(drag.finish(context).edit), refs)).toEqual([])
    },
    40,
  ))

test('as one, every handle of the UV editor keeps a random wrap seamless', () => {
  const session = createTestSession()
  return forAll(
    [arbitraryWrap(AXIS_DIALECTS), fc.nat(8), arbitraryOffset],
    ({ doc, refs }, handleIndex, offset) => {
      const islands = findIslands(
        doc,
        refs.map((ref) => resolveFace(doc, ref)),
        getFixedSize,
      )
      const faces = layOutFaces(islands)
      const bounds = computeUvBounds(faces)
      const camera = frameUvBounds({ width: 400, height: 400 }, bounds)
      const onEdit = vi.fn((label, joined) => commitJoinedChanges(doc, selectFaces(refs), label, joined))
      const props = { faces, islands, picked: new Set(), image: null, size: getFixedSize(), hotspots: [], onEdit }
      const pressed = getUvHandles(camera, bounds)[handleIndex].at
      const gesture = createFaceContent(session, props).press(camera, pressed)
      gesture.move(movePointer(pressed, offset))
      gesture.end(true)
      expect(findChainSeams(roundTripResult(onEdit.mock.results[0].value), refs)).toEqual([])
    },
    40,
  )
})

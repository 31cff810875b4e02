import { defineTask, type Task } from '../base/task.ts'
import type { MapDocument } from '../document/document.ts'
import type { Selection } from '../document/selection.ts'
import type { EditResult } from '../document/transaction.ts'
import { createBoxTransform, transformPoint } from '../geometry/affine.ts'
import { hasVolume, type Box } from '../geometry/box.ts'
import { computePlane } from '../geometry/plane.ts'
import { mapAxes, type Vec3 } from '../geometry/vec3.ts'
import { reshapeObjects } from './transform.ts'

/**
 * Stretches the selection from one box to another. Without `textureLock` textures keep their size, so a longer wall
 * shows more bricks.
 */
export const resizeObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  from: Box,
  to: Box,
  textureLock: boolean = false,
): Task<EditResult> {
  if (!hasVolume(to)) return { error: 'The selection would be left with no thickness. Keep each size above 0.' }
  const affine = createBoxTransform(from, to)
  return yield* reshapeObjects(doc, selection, affine, textureLock, 'Resize', (points) => {
    const { normal } = computePlane(points)
    // A plane does not feel a stretch along itself. Leaving those coordinates keeps them whole, and the line as it is.
    const stretched = (point: Vec3): Vec3 => {
      const moved = transformPoint(affine, point)
      return mapAxes((axis) => (normal[axis] === 0 ? point : moved)[axis])
    }
    return [stretched(points[0]), stretched(points[1]), stretched(points[2])]
  })
})

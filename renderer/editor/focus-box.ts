import type { Box } from '#shared/geometry/box.ts'
import type { Solid } from '#shared/geometry/solid.ts'

/** Whether the bounds of `solid` overlap `focusBox`. Touching is not enough. Allocates nothing. */
export function intersectsFocusBox({ data, offset }: Solid, { min, max }: Box): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (data[offset + axis]! >= max[axis]! || data[offset + axis + 3]! <= min[axis]!) return false
  return true
}

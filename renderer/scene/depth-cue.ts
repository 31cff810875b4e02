import type { Box } from '#shared/geometry/box.ts'
import type { Solid } from '#shared/geometry/solid.ts'
import { intersectsFocusBox } from '../editor/focus-box.ts'

/** What decides how strongly the 2D views draw an unselected object. */
export interface DepthCue {
  readonly selectionBox: Box | null
  readonly focusBox: Box | null
}

/** The vertex state of an object outside the focus box. `edge.vert` uses the same number. */
const OUTSIDE_FOCUS = 255

/** From 0 to 3, by the distance in units between two intervals of depth. */
const getFadeLevel = (gap: number): number => (gap <= 8 ? 0 : gap <= 96 ? 1 : gap <= 320 ? 2 : 3)

/**
 * The vertex state of an unselected object: `OUTSIDE_FOCUS`, or a fade level of two bits for each axis. The lowest two
 * bits are 0, so it never equals a selected or hidden state. Allocates nothing.
 */
export function getDepthState(solid: Solid, { selectionBox, focusBox }: DepthCue): number {
  if (focusBox && !intersectsFocusBox(solid, focusBox)) return OUTSIDE_FOCUS
  if (!selectionBox) return 0
  const { data, offset } = solid
  let state = 0
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(
      data[offset + axis]! - selectionBox.max[axis]!,
      selectionBox.min[axis]! - data[offset + axis + 3]!,
    )
    state |= getFadeLevel(gap) << (2 + axis * 2)
  }
  return state
}

// The journal stores these types, so a change to their fields needs a new record version.
import type { Box } from '../geometry/box.ts'
import type { Shape } from '../geometry/shape.ts'
import type { Axis, Vec3 } from '../geometry/vec3.ts'

/** Geometry that was drawn but not yet confirmed. It is unsaved work. `kind` is the id of the tool that edits it. */
export type DrawnDraft =
  | { readonly kind: 'shape'; readonly box: Box; readonly axis: Axis }
  | {
      readonly kind: 'hull'
      readonly points: readonly Vec3[]
      /** The value of `points` before each step of the drawing, oldest first. */
      readonly undoStack: readonly (readonly Vec3[])[]
    }
  | {
      readonly kind: 'clip'
      readonly points: readonly Vec3[]
      /** With two points, the plane runs along this axis too. */
      readonly axis: Axis
    }

/** A map's drafts, with the tool options that decide what they create. */
export interface DraftSnapshot {
  readonly drafts: readonly DrawnDraft[]
  readonly shape: Shape
  readonly texture: string
}

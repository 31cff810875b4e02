import { minBy } from 'es-toolkit'
import type { TextureSize } from '#shared/base/texture-image.ts'
import { createProjectionChange } from '#shared/edit/faces/commit.ts'
import { atan2Degrees } from '#shared/geometry/vec3.ts'
import type { Hotspot } from '#shared/texturing/hotspots.ts'
import {
  createTexelRotation,
  createTexelScaling,
  createTexelShift,
  transformOffsetTexels,
  type Texel,
  type TexelTransform,
} from '#shared/texturing/texel-transform.ts'
import type { ProjectedFace } from '../../editor/tool-preview.ts'
import type { Point, Pointer } from '../../editor/view.ts'
import { findSmallestCorrection, getTileEdgeOffset, snapRotation } from '../../tools/snapping.ts'
import { formatShort } from '../../ui/format.ts'
import { toScreen, toTexel, type UvCamera } from './uv-camera.ts'
import { computeUvBounds, type UvBounds, type UvFace } from './uv-layout.ts'

const SNAP_PIXELS = 5
/** With more faces, some vertex is always near a line, so only the box's sides and the nearest vertex snap. */
const MAX_SNAPPED_FACES = 8
const HANDLE_GAP = 7
const ROTATE_HANDLE_GAP = 24

/** What a drag in the UV editor works on. */
export interface UvScene {
  readonly camera: UvCamera
  readonly size: TextureSize | undefined
  readonly hotspots: readonly Hotspot[]
  /** The faces that move, and those that stay. */
  readonly active: readonly UvFace[]
  readonly inactive: readonly UvFace[]
}

/** Each side is -1 for the minimum, 1 for the maximum, or 0 for neither. */
export type UvHandle = 'turn' | readonly [across: number, down: number]

interface UvChange {
  readonly label: string
  /** How the outlines move over the image. */
  readonly map: TexelTransform
  readonly readout: string
}

export type UvDrag = (pointer: Pointer) => UvChange

export function getUvHandles(camera: UvCamera, bounds: UvBounds): { handle: UvHandle; at: Point }[] {
  const [low, high] = [toScreen(camera, bounds.min), toScreen(camera, bounds.max)]
  const getCoordinate = (from: number, to: number, side: number): number =>
    (from + to) / 2 + side * ((to - from) / 2 + HANDLE_GAP)
  const sides = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down] as const))
  return [
    { handle: 'turn', at: { x: getCoordinate(low.x, high.x, 0), y: low.y - ROTATE_HANDLE_GAP } },
    ...sides
      .filter(([across, down]) => across !== 0 || down !== 0)
      .map((handle) => ({
        handle,
        at: { x: getCoordinate(low.x, high.x, handle[0]), y: getCoordinate(low.y, high.y, handle[1]) },
      })),
  ]
}

/** Gives, for some values on one axis, what moves one of them onto a tile line, hotspot edge or inactive vertex. */
function createSnapper(
  { camera, size, hotspots, inactive }: UvScene,
  axis: 0 | 1,
): (values: readonly number[]) => number | undefined {
  const tile = size?.[axis === 0 ? 'width' : 'height']
  const repeated = [
    0,
    ...hotspots.flatMap(({ x, y, width, height }) => (axis === 0 ? [x, x + width] : [y, y + height])),
  ]
  const fixed = [...new Set(inactive.flatMap(({ outline }) => outline.map((texel) => texel[axis])))]
  return (values) =>
    findSmallestCorrection(
      values.flatMap((value) => [
        ...repeated.map((line) => getTileEdgeOffset(value - line, tile)),
        ...fixed.map((line) => line - value),
      ]),
      SNAP_PIXELS / camera.zoom,
    )
}

/** Where nothing snaps, the vertex nearest to the pointer lands on a whole texel. */
export function startUvMove(scene: UvScene, pressed: Point): UvDrag {
  const from = toTexel(scene.camera, pressed)
  const { min, max } = computeUvBounds(scene.active)
  const vertices = scene.active.flatMap(({ outline }) => outline)
  const vertex = minBy(vertices, ([u, v]) => Math.hypot(u - from[0], v - from[1]))!
  const snapping = [min, max, vertex, ...(scene.active.length > MAX_SNAPPED_FACES ? [] : vertices)]
  const snappers = [createSnapper(scene, 0), createSnapper(scene, 1)] as const
  return (pointer) => {
    const to = toTexel(scene.camera, pointer)
    const longer = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]) ? 0 : 1
    const getShift = (axis: 0 | 1): number => {
      if (pointer.shift && axis !== longer) return 0
      const amount = to[axis] - from[axis]
      const snap = pointer.alt ? undefined : snappers[axis](snapping.map((texel) => texel[axis] + amount))
      return snap === undefined ? Math.round(vertex[axis] + amount) - vertex[axis] : amount + snap
    }
    const shift: Texel = [getShift(0), getShift(1)]
    const readout = `Shift ${shift.map((value) => formatShort(value)).join(' ')}`
    return { label: 'Shift Texture', map: createTexelShift(shift), readout }
  }
}

function startUvRotate({ camera, active }: UvScene, pressed: Point): UvDrag {
  const { min, max } = computeUvBounds(active)
  const pivot: Texel = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2]
  const angle = (from: Texel, to: Texel): number => atan2Degrees(to[1] - from[1], to[0] - from[0])
  // Many faces have edges at every angle, so only the first few count.
  const alignments = active
    .slice(0, 4)
    .flatMap(({ outline }) => outline.map((to, corner) => -angle(outline.at(corner - 1)!, to)))
  return (pointer) => {
    const turn = angle(pivot, toTexel(camera, pointer)) - angle(pivot, toTexel(camera, pressed))
    const degrees = snapRotation(turn, pointer.alt ? [] : alignments, pointer.shift)
    return {
      label: 'Rotate Texture',
      map: createTexelRotation(pivot, degrees),
      readout: `Rotate ${formatShort(degrees)}°`,
    }
  }
}

/** The opposite side stays. With Shift, the proportions do too. */
function startUvScale(scene: UvScene, pressed: Point, sides: readonly [number, number]): UvDrag {
  const { min, max } = computeUvBounds(scene.active)
  const from = toTexel(scene.camera, pressed)
  const pivot: Texel = [(sides[0] < 0 ? max : min)[0], (sides[1] < 0 ? max : min)[1]]
  const snappers = [createSnapper(scene, 0), createSnapper(scene, 1)] as const
  return (pointer) => {
    const to = toTexel(scene.camera, pointer)
    const getFactor = (axis: 0 | 1): number => {
      if (sides[axis] === 0) return 1
      const side = (sides[axis] < 0 ? min : max)[axis] + to[axis] - from[axis]
      const snap = (pointer.alt ? undefined : snappers[axis]([side])) ?? Math.round(side) - side
      return Math.max(1, (side + snap - pivot[axis]) * sides[axis]) / (max[axis] - min[axis])
    }
    const uniformFactor = getFactor(sides[0] === 0 ? 1 : 0)
    const factors: Texel = pointer.shift ? [uniformFactor, uniformFactor] : [getFactor(0), getFactor(1)]
    const readout = `Size ${factors.map((factor, axis) => formatShort(factor * (max[axis]! - min[axis]!))).join(' × ')} texels`
    return { label: 'Scale Texture', map: createTexelScaling(pivot, factors), readout }
  }
}

export const startUvHandle = (scene: UvScene, pressed: Point, handle: UvHandle): UvDrag =>
  handle === 'turn' ? startUvRotate(scene, pressed) : startUvScale(scene, pressed, handle)

/** The projections that put the faces where `map` moves their outlines. */
export const transformProjections = (faces: readonly UvFace[], transform: TexelTransform): ProjectedFace[] =>
  faces.map(({ face, offset }) =>
    createProjectionChange(face, transformOffsetTexels(face.projection, offset, transform)),
  )

import type { Vec3 } from '#shared/geometry/vec3.ts'
import { CRATE, DRESSED_STONE, GLASS, GLASS_CROP, ROOF, STEP, WINDOW, type BrushMaterials } from './materials.ts'
import {
  COMPASS,
  createArc,
  createBox,
  extrudeAlongY,
  markDetail,
  mirrorBlocks,
  mirrorOutline,
  revolveProfile,
  rotateBlocks,
  spanAround,
  toPairs,
  translateBlocks,
  type BrushSpec,
  type OutlinePoint,
  type Span,
} from './shapes.ts'

/** The height of the upper floor, and of the ceiling under it. */
export const GALLERY = 192
export const CEILING = 176
/** The top of the upper walls. */
export const EAVES = 336
/** Where arches start to curve. */
export const SPRING = 96
/** From the middle of the courtyard to the two faces of the wall around the cloister. */
export const CLOISTER_WALL: Span = [560, 576]

const INTRADOS = createArc(64, SPRING, 7)
/** The keystone is raised to meet the ceiling. */
const EXTRADOS = createArc(80, SPRING, 7).map(([x, z], joint): OutlinePoint => [
  x,
  joint === 3 || joint === 4 ? CEILING : z,
])

/** An arch 128 wide about x = 0. */
export const buildArch = (ys: Span): BrushSpec[] =>
  toPairs(INTRADOS).map((inner, index) =>
    extrudeAlongY([...inner, ...EXTRADOS.slice(index, index + 2)], ys, DRESSED_STONE),
  )

/** The wall over a column at x = 0, in convex courses between the arches on both sides of it, or on its right alone. */
export const buildSpandrel = (arches: 'both' | 'right', ys: Span, skin: BrushMaterials): BrushSpec[] =>
  toPairs(EXTRADOS.slice(0, 4)).map((course) => {
    const right = course.map(([x, z]): OutlinePoint => [80 - x, z])
    return extrudeAlongY(
      arches === 'both' ? mirrorOutline(right) : [...right, ...right.map(([, z]): OutlinePoint => [0, z])],
      ys,
      skin,
    )
  })

export const buildColumn = (x: number, y: number): BrushSpec[] =>
  translateBlocks(
    [x, y, 0],
    revolveProfile(
      4,
      [
        [18, 0],
        [18, 10],
        [12, 16],
      ],
      DRESSED_STONE,
    ),
    revolveProfile(
      8,
      [
        [12, 16],
        [10, 76],
      ],
      DRESSED_STONE,
    ),
    revolveProfile(
      4,
      [
        [10, 76],
        [20, 88],
        [20, SPRING],
      ],
      DRESSED_STONE,
    ),
  )

/** A wall along x, with an opening 128 high for each of the `doorways`. */
export function buildWall(
  [left, right]: Span,
  ys: Span,
  zs: Span,
  skin: BrushMaterials,
  doorways: readonly Span[],
): BrushSpec[] {
  const lintel = zs[0] + 128
  return toPairs([left, ...doorways.flat(), right]).map((xs, index) =>
    createBox(xs, ys, index % 2 ? [lintel, zs[1]] : zs, skin),
  )
}

/** The outline of a window or door about x = 0. */
export const createArchedOutline = (width: number, height: number): OutlinePoint[] => [
  ...mirrorOutline([[width / 2, 0]]),
  ...createArc(width / 2, height - width / 2, 6),
]

/** A window that stands proud of both faces of a wall. Its glass is a brush of its own, so that only that glows. */
export function buildWindow(x: number, [near, far]: Span, sill: number, width = 48): BrushSpec[] {
  const toUnits = (pixelCount: number): number => Math.round((pixelCount * width) / 128)
  const glassHeight = toUnits(GLASS_CROP.height)
  const glassSill = sill + width * 2 - toUnits(GLASS_CROP.top) - glassHeight
  const frame = extrudeAlongY(createArchedOutline(width, width * 2), [near - 2, far + 2], WINDOW)
  const glass = extrudeAlongY(createArchedOutline(toUnits(GLASS_CROP.width), glassHeight), [near - 3, far + 3], GLASS)
  return markDetail(...translateBlocks([x, 0, sill], frame), ...translateBlocks([x, 0, glassSill], glass))
}

/** Steps of 16 by 24 that fall towards +x from a landing on the upper floor, whose edge is at `x`. */
export const buildStairs = (x: number, ys: Span): BrushSpec[] =>
  Array.from({ length: GALLERY / 16 - 1 }, (_, step) =>
    markDetail(createBox([x + step * 24, x + step * 24 + 24], ys, [0, GALLERY - 16 - step * 16], STEP)),
  ).flat()

/** Two slopes that meet over x = 0. `eave` is the x and z of their lower edge. */
export const buildPitchedRoof = (eave: OutlinePoint, ridge: number, ys: Span): BrushSpec[] =>
  mirrorBlocks(extrudeAlongY([eave, [eave[0], eave[1] + 12], [0, ridge + 12], [0, ridge]], ys, ROOF))

/** Turns blocks that were drawn along y, about x = 0, to lie along x about the given y. */
export const orientAlongX = (y: number, ...blocks: BrushSpec[]): BrushSpec[] =>
  translateBlocks([0, y, 0], ...rotateBlocks(COMPASS.west, ...blocks))

export const buildCrate = ([x, y, z]: Vec3, size: number): BrushSpec[] =>
  markDetail(createBox(spanAround(x, size / 2), spanAround(y, size / 2), [z, z + size], CRATE))

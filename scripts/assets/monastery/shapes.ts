import { add, getCosineAndSine, rotateAbout, type Vec3 } from '#shared/geometry/vec3.ts'
import type { BrushMaterials } from './materials.ts'

/** A brush to be: the convex shape around its corners. */
export interface BrushSpec {
  readonly corners: readonly Vec3[]
  readonly materials: BrushMaterials
  readonly detail: boolean
}

export type Span = readonly [from: number, to: number]
export type OutlinePoint = readonly [number, number]

export const spanAround = (middle: number, reach: number): Span => [middle - reach, middle + reach]

export const createSolid = (corners: readonly Vec3[], skin: BrushMaterials): BrushSpec => ({
  corners,
  materials: skin,
  detail: false,
})

export const createBox = (xs: Span, ys: Span, zs: Span, skin: BrushMaterials): BrushSpec =>
  createSolid(
    xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, y, z]))),
    skin,
  )

/** An outline of x and z, drawn out along y. */
export const extrudeAlongY = (outline: readonly OutlinePoint[], ys: Span, skin: BrushMaterials): BrushSpec =>
  createSolid(
    outline.flatMap(([x, z]) => ys.map((y): Vec3 => [x, y, z])),
    skin,
  )

/** An outline of x and y, drawn out along z. */
export const extrudeAlongZ = (outline: readonly OutlinePoint[], zs: Span, skin: BrushMaterials): BrushSpec =>
  createSolid(
    outline.flatMap(([x, y]) => zs.map((z): Vec3 => [x, y, z])),
    skin,
  )

/** The outline with its mirror image across x = 0. */
export const mirrorOutline = (half: readonly OutlinePoint[]): OutlinePoint[] =>
  half.flatMap(([x, z]): OutlinePoint[] => [
    [-x, z],
    [x, z],
  ])

/** A square or an octagon about the origin. `reach` is the distance to its sides. */
export function createRing(sides: 4 | 8, reach: number): OutlinePoint[] {
  const near = Math.round(reach * (Math.SQRT2 - 1))
  const quarter: OutlinePoint[] =
    sides === 4
      ? [[reach, reach]]
      : [
          [reach, near],
          [near, reach],
        ]
  return mirrorOutline(
    quarter.flatMap(([x, y]): OutlinePoint[] => [
      [x, -y],
      [x, y],
    ]),
  )
}

/** A post, cone or dome about the z axis, from a convex profile of reach and z. */
export const revolveProfile = (sides: 4 | 8, profile: readonly OutlinePoint[], skin: BrushMaterials): BrushSpec =>
  createSolid(
    profile.flatMap(([reach, z]) => createRing(sides, reach).map(([x, y]): Vec3 => [x, y, z])),
    skin,
  )

/** The joints of a round arch about x = 0, from its right foot over to its left. */
export const createArc = (radius: number, spring: number, segments: number): OutlinePoint[] =>
  Array.from({ length: segments + 1 }, (_, joint) => {
    const [cos, sin] = getCosineAndSine((180 * joint) / segments)
    return [Math.round(radius * cos), spring + Math.round(radius * sin)]
  })

/** Each item with the one after it. */
export const toPairs = <T>(items: readonly T[]): [T, T][] => items.slice(1).map((item, index) => [items[index]!, item])

export const markDetail = (...blocks: BrushSpec[]): BrushSpec[] => blocks.map((block) => ({ ...block, detail: true }))

const mapCorners = (blocks: BrushSpec[], change: (corner: Vec3) => Vec3): BrushSpec[] =>
  blocks.map((block) => ({ ...block, corners: block.corners.map(change) }))

export const translateBlocks = (offset: Vec3, ...blocks: BrushSpec[]): BrushSpec[] =>
  mapCorners(blocks, (corner) => add(corner, offset))

/** The blocks with their mirror images across x = 0. */
export const mirrorBlocks = (...blocks: BrushSpec[]): BrushSpec[] => [
  ...blocks,
  ...mapCorners(blocks, ([x, y, z]) => [-x, y, z]),
]

/** Parts are drawn on the north side of the origin, then turned by one of these angles to where they stand. */
export const COMPASS = { north: 0, west: 90, south: 180, east: 270 } as const

export const rotateBlocks = (degrees: number, ...blocks: BrushSpec[]): BrushSpec[] =>
  mapCorners(blocks, (corner) => rotateAbout(corner, [0, 0, 1], degrees))

import type { Vec3 } from '#shared/geometry/vec3.ts'
import { BRICK, COPPER, FRIEZE, STONE, TIMBER } from './materials.ts'
import { buildWindow } from './parts.ts'
import {
  COMPASS,
  createArc,
  createBox,
  createSolid,
  markDetail,
  mirrorBlocks,
  revolveProfile,
  rotateBlocks,
  toPairs,
  translateBlocks,
  type BrushSpec,
  type OutlinePoint,
} from './shapes.ts'

const BELFRY = 624
const CORNICE = 768

/** One corner of the belfry. It spreads both ways, so that four of them meet in an arch on every side. */
function buildPier(): BrushSpec[] {
  const profile: OutlinePoint[] = [[56, BELFRY], ...createArc(56, CORNICE - 64, 6).slice(0, 4)]
  return toPairs(profile).map((course) =>
    createSolid(
      course.flatMap(([inner, z]) => [inner, 88].flatMap((x) => [inner, 88].map((y): Vec3 => [x, y, z]))),
      BRICK,
    ),
  )
}

const buildBell = (): BrushSpec[] => [
  revolveProfile(
    8,
    [
      [34, 664],
      [23, 680],
    ],
    COPPER,
  ),
  revolveProfile(
    8,
    [
      [23, 680],
      [19, 712],
      [8, 724],
    ],
    COPPER,
  ),
  createBox([-4, 4], [-4, 4], [724, CORNICE - 8], TIMBER),
]

const buildOnionDome = (): BrushSpec[] => [
  revolveProfile(
    8,
    [
      [68, 792],
      [92, 820],
      [96, 848],
      [80, 880],
      [40, 908],
    ],
    COPPER,
  ),
  revolveProfile(
    8,
    [
      [40, 908],
      [12, 936],
    ],
    COPPER,
  ),
  revolveProfile(
    8,
    [
      [12, 936],
      [0, 1016],
    ],
    COPPER,
  ),
]

export function buildTower(): BrushSpec[] {
  return translateBlocks(
    [304, 640, 0],
    revolveProfile(
      4,
      [
        [96, -16],
        [96, BELFRY - 32],
      ],
      STONE,
    ),
    ...markDetail(
      revolveProfile(
        4,
        [
          [104, BELFRY - 32],
          [104, BELFRY],
        ],
        FRIEZE,
      ),
      ...Object.values(COMPASS).flatMap((side) => rotateBlocks(side, ...buildPier())),
      revolveProfile(
        4,
        [
          [100, CORNICE - 8],
          [100, CORNICE + 24],
        ],
        FRIEZE,
      ),
      ...buildBell(),
      ...buildOnionDome(),
    ),
    ...mirrorBlocks(...buildWindow(32, [-96, -96], 472)),
    ...buildWindow(0, [-96, -96], 264, 56),
  )
}

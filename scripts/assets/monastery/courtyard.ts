import { COPPER, DRESSED_STONE, FRIEZE, ICE, PAVING, PINE, SNOWY_STONE, TIMBER } from './materials.ts'
import { buildCrate } from './parts.ts'
import {
  COMPASS,
  createBox,
  createRing,
  extrudeAlongZ,
  markDetail,
  mirrorBlocks,
  revolveProfile,
  rotateBlocks,
  toPairs,
  translateBlocks,
  type BrushSpec,
  type OutlinePoint,
} from './shapes.ts'

/** Frozen over. */
function buildFountain(): BrushSpec[] {
  const rim = (reach: number): OutlinePoint[] => {
    const corners = createRing(8, reach).toSorted((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]))
    return [...corners, corners[0]!]
  }
  const inner = rim(80)
  return [
    ...toPairs(rim(96)).map((outer, side) =>
      extrudeAlongZ([...outer, ...inner.slice(side, side + 2)], [0, 32], FRIEZE),
    ),
    revolveProfile(
      8,
      [
        [80, 0],
        [80, 22],
      ],
      ICE,
    ),
    revolveProfile(
      8,
      [
        [18, 22],
        [10, 68],
      ],
      DRESSED_STONE,
    ),
    revolveProfile(
      8,
      [
        [10, 68],
        [44, 84],
        [44, 92],
      ],
      { ...DRESSED_STONE, top: ICE.side },
    ),
    revolveProfile(
      8,
      [
        [8, 92],
        [5, 120],
      ],
      COPPER,
    ),
    revolveProfile(
      8,
      [
        [5, 120],
        [14, 130],
        [0, 152],
      ],
      COPPER,
    ),
  ]
}

function buildFir(x: number, y: number, size: number): BrushSpec[] {
  const tier = (reach: number, foot: number, tip: number): BrushSpec =>
    revolveProfile(
      8,
      [
        [reach * size, foot * size],
        [0, tip * size],
      ],
      PINE,
    )
  return translateBlocks(
    [x, y, 8],
    revolveProfile(
      8,
      [
        [size, 0],
        [size, 5 * size],
      ],
      TIMBER,
    ),
    tier(9, 5, 19),
    tier(7, 12, 24),
    tier(5, 19, 30),
  )
}

export function buildCourtyard(): BrushSpec[] {
  const bed = (far: number): BrushSpec[] =>
    mirrorBlocks(
      extrudeAlongZ(
        [
          [56, 152],
          [152, 56],
          [320, 56],
          [320, far],
          [56, far],
        ],
        [0, 8],
        SNOWY_STONE,
      ),
    )
  return [
    createBox([-400, 400], [-400, 400], [-16, 0], PAVING),
    ...markDetail(
      ...bed(224),
      ...rotateBlocks(COMPASS.south, ...bed(320)),
      ...buildFountain(),
      ...buildFir(-280, 104, 5),
      ...buildFir(272, 120, 6),
    ),
    ...buildCrate([224, -128, 8], 64),
    ...buildCrate([216, -184, 8], 48),
    ...buildCrate([-224, -208, 8], 64),
  ]
}

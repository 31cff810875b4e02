import { BRICK, DOOR, FRIEZE, MARBLE, PLASTER, ROOF, SNOWY_STONE, STONE, TERRACE, TIMBER } from './materials.ts'
import {
  buildArch,
  buildColumn,
  buildCrate,
  buildSpandrel,
  buildStairs,
  buildWindow,
  CEILING,
  CLOISTER_WALL,
  createArchedOutline,
  EAVES,
  GALLERY,
  orientAlongX,
  SPRING,
} from './parts.ts'
import {
  COMPASS,
  createBox,
  extrudeAlongY,
  markDetail,
  mirrorBlocks,
  mirrorOutline,
  rotateBlocks,
  translateBlocks,
  type BrushSpec,
  type Span,
} from './shapes.ts'

const buildFloors = (): BrushSpec[] => [
  createBox([-400, 400], [400, 576], [-16, 0], MARBLE),
  createBox([-408, 408], [408, 560], [CEILING, GALLERY], TERRACE),
]

const buildCoping = ([left, right]: Span): BrushSpec[] =>
  markDetail(
    ...orientAlongX(
      568,
      extrudeAlongY(
        mirrorOutline([
          [24, EAVES],
          [24, EAVES + 4],
          [0, EAVES + 28],
        ]),
        [-right, -left],
        ROOF,
      ),
    ),
  )

function buildBoundary(xs: Span): BrushSpec[] {
  return [createBox(xs, CLOISTER_WALL, [0, GALLERY], BRICK), createBox(xs, CLOISTER_WALL, [GALLERY, EAVES], PLASTER)]
}

/** Twin flights rise to the chapel door, over an arched way to the crypt. */
function buildNorthTerrace(): BrushSpec[] {
  return [
    ...buildFloors(),
    ...buildBoundary([-560, -208]),
    ...buildCoping([-384, -208]),
    ...buildBoundary([400, 560]),
    createBox([-80, 80], [304, 408], [CEILING, GALLERY], TERRACE),
    ...mirrorBlocks(
      createBox([80, 396], [400, 432], [0, CEILING], BRICK),
      ...buildStairs(80, [304, 400]),
      ...markDetail(
        createBox([64, 80], [288, 432], [0, SPRING], STONE),
        ...translateBlocks([-80, 0, 0], ...buildSpandrel('right', [292, 432], PLASTER)),
        createBox([320, 344], [280, 304], [0, 56], SNOWY_STONE),
        createBox([80, 392], [392, 408], [CEILING, 208], FRIEZE),
      ),
    ),
    ...markDetail(...buildArch([288, 432]), createBox([-80, 80], [288, 304], [CEILING, 208], FRIEZE)),
    ...buildWindow(-304, CLOISTER_WALL, 216),
  ]
}

/** A colonnade before the barred gate, under an open terrace. */
function buildSouthTerrace(): BrushSpec[] {
  return [
    ...buildFloors(),
    ...buildBoundary([-560, 560]),
    ...buildCoping([-384, 384]),
    ...markDetail(
      ...[-240, -80, 80, 240].flatMap((x) => buildColumn(x, 416)),
      createBox([-400, 400], [404, 428], [SPRING, 112], TIMBER),
      createBox([-400, 400], [408, 424], [112, CEILING], PLASTER),
      createBox([-392, 392], [392, 408], [CEILING, 208], FRIEZE),
      extrudeAlongY(createArchedOutline(144, 144), [556, 580], DOOR),
    ),
    ...mirrorBlocks(...buildWindow(160, CLOISTER_WALL, 216)),
    ...buildCrate([-272, 528, GALLERY], 64),
  ]
}

export const buildTerraces = (): BrushSpec[] => [
  ...buildNorthTerrace(),
  ...rotateBlocks(COMPASS.south, ...buildSouthTerrace()),
]

import type { Vec3 } from '#shared/geometry/vec3.ts'
import { ATTIC, BRICK, FRIEZE, MARBLE, PAVING, PLASTER, SNOW, SNOWY_STONE, STONE, TIMBER } from './materials.ts'
import {
  buildArch,
  buildColumn,
  buildCrate,
  buildPitchedRoof,
  buildSpandrel,
  buildStairs,
  buildWall,
  buildWindow,
  CEILING,
  CLOISTER_WALL,
  EAVES,
  GALLERY,
  orientAlongX,
  SPRING,
} from './parts.ts'
import {
  COMPASS,
  createBox,
  createSolid,
  extrudeAlongY,
  markDetail,
  mirrorBlocks,
  mirrorOutline,
  rotateBlocks,
  spanAround,
  translateBlocks,
  type BrushSpec,
  type Span,
} from './shapes.ts'

const BAYS = [-320, -160, 0, 160, 320]
const COLUMNS = [-240, -80, 80, 240]
const OUTER_WALL: Span = [832, 848]
const RIDGE = { y: 624, z: 516 }

function buildArcade(): BrushSpec[] {
  return markDetail(
    ...BAYS.flatMap((x) => translateBlocks([x, 0, 0], ...buildArch([400, 432]))),
    ...COLUMNS.flatMap((x) => [
      ...buildColumn(x, 416),
      ...translateBlocks([x, 0, 0], ...buildSpandrel('both', [404, 428], PLASTER)),
    ]),
    ...mirrorBlocks(
      createBox([380, 436], [396, 436], [0, SPRING], STONE),
      createBox([400, 432], [400, 432], [SPRING, CEILING], STONE),
      ...translateBlocks([-400, 0, 0], ...buildSpandrel('right', [404, 428], PLASTER)),
    ),
  )
}

function buildGallery(): BrushSpec[] {
  const post = [
    createBox([-6, 6], [394, 406], [208, 320], TIMBER),
    extrudeAlongY(
      mirrorOutline([
        [6, 296],
        [32, 320],
      ]),
      [396, 404],
      TIMBER,
    ),
  ]
  return [
    createBox([-576, 576], [400, 576], [-16, 0], MARBLE),
    createBox([-560, 560], [408, 560], [CEILING, GALLERY], TIMBER),
    ...markDetail(
      createBox([-408, 408], [392, 408], [CEILING, 208], FRIEZE),
      createBox([-400, 400], [397, 403], [226, 232], TIMBER),
      createBox([-560, 560], [392, 408], [320, EAVES], TIMBER),
      ...[-400, ...COLUMNS, 400].flatMap((x) => translateBlocks([x, 0, 0], ...post)),
    ),
  ]
}

/** Two storeys high, with stairs to a landing that opens on the gallery. */
function buildHall(): BrushSpec[] {
  return [
    createBox([-576, 576], [576, 848], [-16, 0], PAVING),
    ...buildWall([-560, 560], CLOISTER_WALL, [0, GALLERY], BRICK, [spanAround(-320, 48), spanAround(320, 48)]),
    ...buildWall([-560, 560], CLOISTER_WALL, [GALLERY, EAVES], PLASTER, [spanAround(-320, 48)]),
    createBox([-560, 560], OUTER_WALL, [0, GALLERY], STONE),
    createBox([-560, 560], OUTER_WALL, [GALLERY, EAVES], PLASTER),
    ...mirrorBlocks(createBox([560, 576], [560, 848], [0, EAVES], STONE)),
    createBox([-560, -224], [576, 832], [CEILING, GALLERY], TIMBER),
    ...buildStairs(-224, [736, 832]),
    ...markDetail(
      createBox([-240, -224], [720, 736], [0, CEILING], TIMBER),
      createBox([-240, -224], [576, 736], [GALLERY, 224], TIMBER),
    ),
    ...[-160, 0, 160, 320].flatMap((x) => buildWindow(x, CLOISTER_WALL, 216)),
    ...[-320, 0, 320].flatMap((x) => buildWindow(x, OUTER_WALL, 216)),
    ...buildWindow(0, CLOISTER_WALL, 40),
  ]
}

/** Snow that lies over the ridge and sags `reach` down both slopes. */
function buildSnowdrift([left, right]: Span, reach: number): BrushSpec {
  const edge = [
    [left, 0],
    [right, 0],
    [left, 96],
    [right, 96],
    [left + 96, reach],
    [right - 136, reach + 8],
  ] as const
  const corners = edge.flatMap(([x, down]) =>
    [-down, down].flatMap((y) => [12, 18].map((lift): Vec3 => [x, RIDGE.y + y, RIDGE.z + lift - down * 0.75])),
  )
  return createSolid(corners, SNOW)
}

function buildRoof(): BrushSpec[] {
  const dormer = [
    extrudeAlongY(
      mirrorOutline([
        [32, 368],
        [32, 440],
        [0, 464],
      ]),
      [416, 560],
      PLASTER,
    ),
    ...buildPitchedRoof([44, 431], 464, [404, 576]),
    ...buildWindow(0, [416, 416], 378, 32),
  ]
  return [
    ...orientAlongX(
      RIDGE.y,
      extrudeAlongY(
        mirrorOutline([
          [240, EAVES],
          [0, RIDGE.z],
        ]),
        [-576, 576],
        ATTIC,
      ),
      ...buildPitchedRoof([256, 324], RIDGE.z, [-596, 596]),
    ),
    ...markDetail(
      buildSnowdrift([-588, -200], 120),
      buildSnowdrift([-200, 200], 144),
      buildSnowdrift([200, 588], 112),
      ...mirrorBlocks(...translateBlocks([240, 0, 0], ...dormer)),
      createBox([-24, 24], [568, 600], [480, 592], BRICK),
      createBox([-28, 28], [564, 604], [592, 604], SNOWY_STONE),
    ),
  ]
}

function buildRefectory(): BrushSpec[] {
  const table = [createBox([-96, 96], [632, 680], [28, 34], TIMBER), createBox([-80, 80], [648, 664], [0, 28], TIMBER)]
  return markDetail(...table, ...translateBlocks([352, 96, 0], ...table))
}

const buildStores = (): BrushSpec[] => [
  ...buildCrate([192, 672, 0], 64),
  ...buildCrate([136, 664, 0], 48),
  ...buildCrate([528, 800, 0], 64),
  ...buildCrate([528, 800, 64], 48),
  ...buildCrate([-400, 736, 0], 64),
]

/** The west and east ranges. One is the other turned round, so their stairs come up at opposite corners. */
export function buildWings(): BrushSpec[] {
  const wing = [...buildArcade(), ...buildGallery(), ...buildHall(), ...buildRoof()]
  return [
    ...rotateBlocks(COMPASS.west, ...wing, ...buildStores()),
    ...rotateBlocks(COMPASS.east, ...wing, ...buildRefectory()),
  ]
}

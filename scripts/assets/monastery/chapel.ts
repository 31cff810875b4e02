import {
  ALTAR,
  ATTIC,
  BRICK,
  COPPER,
  DOOR,
  DRESSED_STONE,
  FRIEZE,
  MARBLE,
  PAVING,
  PLASTER,
  STONE,
  TIMBER,
  TRIGGER,
} from './materials.ts'
import { buildPitchedRoof, buildWall, buildWindow, CEILING, CLOISTER_WALL, GALLERY } from './parts.ts'
import {
  COMPASS,
  createBox,
  extrudeAlongY,
  markDetail,
  mirrorBlocks,
  mirrorOutline,
  rotateBlocks,
  type BrushSpec,
  type Span,
} from './shapes.ts'

const WIDTH: Span = [-208, 208]
const DOORWAY: Span = [-64, 64]
const BACK_WALL: Span = [880, 896]
const WALL_TOP = 448
const RIDGE = 656

export const CHAPEL_DOOR = createBox(DOORWAY, [564, 572], [GALLERY, GALLERY + 128], DOOR)
/** What the player climbs, from the crypt through a hatch into the nave. */
export const LADDER_VOLUME = createBox([140, 180], [872, 880], [0, GALLERY + 8], TRIGGER)

function buildCrypt(): BrushSpec[] {
  return [
    createBox(WIDTH, [576, 896], [-16, 0], PAVING),
    ...buildWall(WIDTH, CLOISTER_WALL, [0, GALLERY], BRICK, [DOORWAY]),
    ...mirrorBlocks(createBox([192, 208], [576, 880], [0, GALLERY], BRICK)),
    createBox(WIDTH, BACK_WALL, [0, GALLERY], BRICK),
    ...markDetail(
      createBox([-56, 56], [704, 752], [0, 32], ALTAR),
      ...[140, 176].map((x) => createBox([x, x + 4], [874, 880], [0, GALLERY + 32], TIMBER)),
      ...[32, 64, 96, 128, 160, 192].map((z) => createBox([144, 176], [875, 879], [z - 4, z], TIMBER)),
    ),
  ]
}

function buildNave(): BrushSpec[] {
  return [
    createBox([-192, 192], [576, 816], [CEILING, GALLERY], MARBLE),
    createBox([-192, 128], [816, 880], [CEILING, GALLERY], MARBLE),
    ...buildWall(WIDTH, CLOISTER_WALL, [GALLERY, WALL_TOP], PLASTER, [DOORWAY]),
    ...mirrorBlocks(createBox([192, 208], [576, 880], [GALLERY, WALL_TOP], PLASTER)),
    createBox(WIDTH, BACK_WALL, [GALLERY, WALL_TOP], PLASTER),
    extrudeAlongY(
      mirrorOutline([
        [208, WALL_TOP],
        [0, RIDGE],
      ]),
      [560, 896],
      ATTIC,
    ),
    ...buildPitchedRoof([232, WALL_TOP - 24], RIDGE, [536, 912]),
    ...markDetail(createBox([-48, 48], [800, 840], [GALLERY, GALLERY + 32], ALTAR)),
    ...buildWindow(0, BACK_WALL, 256, 80),
    ...rotateBlocks(COMPASS.west, ...buildWindow(728, [192, 208], 256, 64)),
  ]
}

function buildFacade(): BrushSpec[] {
  return markDetail(
    ...mirrorBlocks(
      createBox([176, 208], [548, 560], [GALLERY, 400], STONE),
      createBox([64, 80], [548, 560], [GALLERY, 320], DRESSED_STONE),
      ...buildWindow(136, CLOISTER_WALL, 248, 56),
    ),
    extrudeAlongY(
      mirrorOutline([
        [80, 320],
        [0, 368],
      ]),
      [544, 560],
      STONE,
    ),
    ...buildPitchedRoof([100, 308], 368, [528, 560]),
    createBox(WIDTH, [544, 560], [400, 432], FRIEZE),
    ...buildWindow(0, [560, 560], 448, 64),
    createBox([-4, 4], [544, 552], [RIDGE, RIDGE + 88], COPPER),
    createBox([-24, 24], [545, 551], [RIDGE + 56, RIDGE + 64], COPPER),
  )
}

export const buildChapel = (): BrushSpec[] => [...buildCrypt(), ...buildNave(), ...buildFacade()]

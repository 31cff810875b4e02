// A moonlit night with warm lanterns. Colours are linear: after the compiler's gamma they look much paler.
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { createEntity, type EntityKeys } from './entities.ts'
import { LAMP, TIMBER } from './materials.ts'
import { CEILING, EAVES } from './parts.ts'
import { createBox, revolveProfile, translateBlocks, type BrushSpec } from './shapes.ts'

interface Lantern {
  /** The centre of the glass, and the origin of the light. */
  readonly origin: Vec3
  /** The intensity grows with its cube. */
  readonly brightness: number
  /** The height of the ceiling or floor that a rod joins it to. Without one, it stands on its base. */
  readonly mountHeight?: number
}

const FLAME_COLOUR = '255 138 50'
const GLASS_HALF_WIDTH = 9
const GLASS_HALF_HEIGHT = 12

/** Each stands on both sides of x = 0. */
const MIRRORED_LANTERNS: readonly Lantern[] = [
  // The north stairs and the chapel door.
  { origin: [332, 292, 68], brightness: 110 },
  { origin: [176, 400, 268], brightness: 150, mountHeight: 208 },
  // Lamp posts in the beds of the courtyard.
  { origin: [112, 176, 76], brightness: 108, mountHeight: 8 },
  { origin: [144, -96, 76], brightness: 108, mountHeight: 8 },
  // The arcades and the galleries over them.
  ...[-320, 0, 320].map((y): Lantern => ({ origin: [484, y, 132], brightness: 142, mountHeight: CEILING })),
  ...[-400, -80, 240].map((y): Lantern => ({ origin: [484, y, 292], brightness: 120, mountHeight: EAVES })),
  // The north and south cloisters.
  { origin: [240, 496, 132], brightness: 125, mountHeight: CEILING },
  { origin: [160, -484, 132], brightness: 135, mountHeight: CEILING },
  { origin: [240, -400, 252], brightness: 110, mountHeight: 208 },
  // The crypt and the nave.
  { origin: [104, 728, 132], brightness: 125, mountHeight: CEILING },
  { origin: [104, 728, 352], brightness: 155, mountHeight: 448 },
]

/** In the west hall. The east hall has the same, rotated by half a turn. */
const HALL_LANTERNS: readonly Lantern[] = [
  { origin: [-704, -400, 132], brightness: 145, mountHeight: CEILING },
  { origin: [-704, -400, 292], brightness: 135, mountHeight: EAVES },
  { origin: [-680, 0, 200], brightness: 175, mountHeight: EAVES },
  { origin: [-704, 360, 200], brightness: 175, mountHeight: EAVES },
]

/** The lantern at the opposite x. A `ySign` of -1 also negates y, which makes half a turn. */
function mirrorLantern(lantern: Lantern, ySign: 1 | -1): Lantern {
  const [x, y, z] = lantern.origin
  return { ...lantern, origin: [-x, y * ySign, z] }
}

const LANTERNS: readonly Lantern[] = [
  ...MIRRORED_LANTERNS.flatMap((lantern) => [lantern, mirrorLantern(lantern, 1)]),
  ...HALL_LANTERNS.flatMap((lantern) => [lantern, mirrorLantern(lantern, -1)]),
  // The passage to the crypt.
  { origin: [0, 480, 132], brightness: 135, mountHeight: CEILING },
]

function buildLantern({ origin, mountHeight }: Lantern): BrushSpec[] {
  const side = [-GLASS_HALF_WIDTH, GLASS_HALF_WIDTH] as const
  const cap = [
    [GLASS_HALF_WIDTH + 3, GLASS_HALF_HEIGHT],
    [2, GLASS_HALF_HEIGHT + 8],
  ] as const
  const brushes = [createBox(side, side, [-GLASS_HALF_HEIGHT, GLASS_HALF_HEIGHT], LAMP), revolveProfile(4, cap, TIMBER)]
  if (mountHeight !== undefined) {
    const mountOffset = mountHeight - origin[2]
    brushes.push(createBox([-2, 2], [-2, 2], [mountOffset, mountOffset > 0 ? cap[1][1] : -GLASS_HALF_HEIGHT], TIMBER))
  }
  return translateBlocks(origin, ...brushes)
}

const createFlame = (origin: Vec3, brightness: number): EntityKeys =>
  createEntity('light', origin, { _light: `${FLAME_COLOUR} ${brightness}` })

export const buildLanterns = (): { brushes: BrushSpec[]; light: EntityKeys }[] =>
  LANTERNS.map((lantern) => ({
    brushes: buildLantern(lantern),
    light: createFlame(lantern.origin, lantern.brightness),
  }))

export const LIGHTS_WITHOUT_LANTERN: readonly EntityKeys[] = [
  createEntity('light_environment', [0, -640, 768], { _light: '60 124 255 44', angles: '-42 130 0' }),
  // The moon's sky light is weak, so this fills its shadows.
  createEntity('light', [-160, -160, 1120], { _light: '48 108 255 29', _falloff: '1' }),
  // The belfry.
  createFlame([304, 584, 656], 130),
]

// The light entities of Half-Life and Nightfire.
import {
  addScaled,
  cross,
  createAxisVector,
  dot,
  equal,
  getCosineAndSine,
  mapAxes,
  normalize,
  rotateAbout,
  scale,
  subtract,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { LightEmitter, LightEntity, LightRules, PointEmitter, SkyEmitter, SkyGlow } from './light-model.ts'
import type { RadCompiler } from './rad-compiler.ts'

type FindTarget = Parameters<LightRules['readEmitters']>[1]
type Switching = Pick<PointEmitter, 'style' | 'startsOff'>

const PENUMBRA_DIRECTION_COUNT = 16
const DOME_DIRECTION_COUNT = 128
const GOLDEN_ANGLE = 137.507_764

export const readNumber = (entity: LightEntity, key: string): number => entity.getNumbers(key)[0] ?? 0

/** One number is a grey, three are a colour, and a fourth scales it. `null` for any other count. */
export function toLightColor(numbers: readonly number[]): Vec3 | null {
  if (numbers.length === 1) return mapAxes(() => numbers[0]!)
  return numbers.length < 3 ? null : mapAxes((axis) => (numbers[axis]! * (numbers[3] ?? 255)) / 255)
}

/** The compilers give all lights with one name a style of their own. */
export function readSwitching(entity: LightEntity): Switching {
  const sharedName = entity.getText('zhlt_usestyle')
  const name = sharedName?.toLowerCase() === 'null' ? '' : sharedName || entity.getText('targetname')
  if (!name) return { style: Math.abs(Math.trunc(readNumber(entity, 'style'))) }
  return { style: name, startsOff: (readNumber(entity, 'spawnflags') & 1) !== 0 }
}

const isDirectional = (entity: LightEntity): boolean =>
  entity.classname === 'light_spot' || entity.classname === 'light_environment' || Boolean(entity.getText('target'))

export const isSun = (compiler: RadCompiler, entity: LightEntity): boolean =>
  entity.classname === 'light_environment' ||
  (compiler.lightClasses.test(entity.classname) && readNumber(entity, '_sky') !== 0 && isDirectional(entity))

/** The direction in which the light shines. */
function readDirection(entity: LightEntity, findTarget: FindTarget): Vec3 {
  const targetName = entity.getText('target')
  const target = targetName ? findTarget(targetName) : undefined
  if (target) return normalize(subtract(target.origin, entity.origin))
  const [anglesPitch = 0, anglesYaw = 0] = entity.getNumbers('angles')
  const angle = readNumber(entity, 'angle')
  // An `angle` of -1 or -2 clears the horizontal part, and the pitch then overwrites the vertical part.
  const [x, y] = angle === -1 || angle === -2 ? [0, 0] : getCosineAndSine(angle || anglesYaw)
  const [cosine, sine] = getCosineAndSine(readNumber(entity, 'pitch') || anglesPitch)
  return [x * cosine, y * cosine, sine]
}

function readColor({ blackLevels }: RadCompiler, entity: LightEntity): Vec3 | null {
  const color = toLightColor(entity.getNumbers('_light'))
  if (!color || !equal(color, ZERO)) return color
  return mapAxes(() => (isDirectional(entity) ? blackLevels.directional : blackLevels.point))
}

/** `count` directions on a spiral about `axis`. `getCosine` maps a fraction from 0 to 1 to the cosine from `axis`. */
function createSpiral(axis: Vec3, count: number, getCosine: (fraction: number) => number): Vec3[] {
  const tangent = normalize(cross(axis, createAxisVector(Math.abs(axis[2]) > 0.9 ? 0 : 2)))
  return Array.from({ length: count }, (_, index) => {
    const cosine = getCosine((index + 0.5) / count)
    const outwards = rotateAbout(tangent, axis, index * GOLDEN_ANGLE)
    return addScaled(scale(axis, cosine), outwards, Math.sqrt(1 - cosine * cosine))
  })
}

/** The light that a sun spreads over the sky. `factor` is the `-sky` option. */
export function readSkyGlow(compiler: RadCompiler, sun: LightEntity, findTarget: FindTarget, factor: number): SkyGlow {
  const readDiffuse = (key: string): Vec3 | null => (compiler.hasExtensions ? toLightColor(sun.getNumbers(key)) : null)
  const near = readDiffuse('_diffuse_light') ?? readColor(compiler, sun) ?? ZERO
  const far = readDiffuse('_diffuse_light2') ?? near
  // The compilers weigh the whole sphere with a half, which gives an eighth on open ground.
  return {
    color: mapAxes((axis) => ((near[axis] + far[axis]) * factor) / 16),
    gradient: mapAxes((axis) => ((near[axis] - far[axis]) * factor) / 16),
    axis: scale(readDirection(sun, findTarget), -1),
  }
}

function createSunEmitters(sun: SkyEmitter, spread: number, glow: SkyGlow): SkyEmitter[] {
  const axis = sun.directions[0]!
  const emitters = [sun]
  if (spread > 0) {
    // The density falls linearly with the cosine, to 0 at the spread angle.
    const [edge] = getCosineAndSine(Math.min(spread, 180))
    const directions = createSpiral(
      axis,
      PENUMBRA_DIRECTION_COUNT,
      (fraction) => edge + (1 - edge) * Math.sqrt(fraction),
    )
    emitters[0] = { ...sun, directions, weights: directions.map(() => 1 / directions.length) }
  }
  // The bounce pass adds the glow of the static suns.
  if (sun.style !== 0) {
    const directions = createSpiral([0, 0, 1], DOME_DIRECTION_COUNT, (fraction) => 1 - 2 * fraction)
    emitters.push({ ...sun, color: glow.color, directions, weights: directions.map(() => 4 / directions.length) })
  }
  return emitters
}

export function readRadEmitters(
  compiler: RadCompiler,
  entity: LightEntity,
  findTarget: FindTarget,
  skyFactor: number,
): LightEmitter[] {
  const color = compiler.lightClasses.test(entity.classname) ? readColor(compiler, entity) : null
  if (!color) return []
  const switching = readSwitching(entity)
  if (isSun(compiler, entity)) {
    const direction = normalize(scale(readDirection(entity, findTarget), -1))
    if (dot(direction, direction) === 0) return []
    const sun: SkyEmitter = { kind: 'sky', ...switching, color, directions: [direction], weights: [1], angleScale: 1 }
    const spread = compiler.hasExtensions ? readNumber(entity, '_spread') : 0
    return createSunEmitters(sun, spread, readSkyGlow(compiler, entity, findTarget, skyFactor))
  }

  const level = Math.max(...color)
  if (level <= 0) return []
  const boost = (level * level) / 10
  const { fade, exponent, minDistance, reach } = compiler.readAttenuation(entity, level * boost)
  const isSpot = isDirectional(entity)
  const innerAngle = readNumber(entity, '_cone') || 10
  const inner = isSpot ? getCosineAndSine(innerAngle)[0] : 0
  const outer = isSpot ? getCosineAndSine(Math.max(innerAngle, readNumber(entity, '_cone2')))[0] : 0
  const getIntensity = (distance: number, cosine: number, axisCosine: number): number => {
    if (axisCosine <= outer || axisCosine <= 0 || distance > reach) return 0
    const cone = axisCosine < inner ? (axisCosine * (axisCosine - outer)) / (inner - outer) : axisCosine
    const effectiveDistance = Math.max(1, distance - minDistance)
    return (cosine * cone) / (exponent === 2 ? effectiveDistance * effectiveDistance : effectiveDistance)
  }
  const light = { ...switching, origin: entity.origin, color: scale(color, boost / fade), reach, getIntensity }
  return [
    {
      kind: 'point',
      ...light,
      ...(isSpot && {
        axis: readDirection(entity, findTarget),
        cone: { inner, outer: Math.max(outer, 0) },
        isOneSided: true,
      }),
    },
  ]
}

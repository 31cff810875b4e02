// The rules that Half-Life's and Nightfire's light compilers share.
import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'
import { getProfile } from '../profiles.ts'
import { getTextureKey } from '../texture-names.ts'
import { getTextureRule } from '../tool-textures.ts'
import type { BounceSettings, LightEntity, LightModelInput, LightRules } from './light-model.ts'
import type { RadCompiler } from './rad-compiler.ts'
import { createRadEncoder } from './rad-encode.ts'
import { isSun, readNumber, readRadEmitters, readSkyGlow, readSwitching } from './rad-lights.ts'
import type { RadOptions } from './rad-options.ts'
import { createEmissionLookup } from './rad-texture-lights.ts'

const BOUNCE_RAY_COUNT = 128
/** Smaller patches than this would cost more than they change. */
const MIN_PATCH_SIZE = 64
const HALF: Vec3 = [0.5, 0.5, 0.5]

const toMinLight = (level: number): Vec3 => mapAxes(() => Math.max(0, Math.min(255, level)))

/** From `info_minlights`, or else from a name such as `%128lamp`. A `%` alone means 255. */
function readTextureMinLights(input: LightModelInput): (texture: string) => Vec3 | undefined {
  const entries = input
    .findEntities(({ classname }) => classname === 'info_minlights')
    .flatMap(({ keys }) => keys)
    .map(({ key, value }) => [getTextureKey(key), Math.trunc(Number.parseFloat(value) * 255)] as const)
  const levels = new Map(entries.filter(([key, level]) => key !== 'origin' && Number.isFinite(level)))
  return (texture) => {
    const digits = /^%(\d+|$)/.exec(texture)?.[1]
    const level = levels.get(getTextureKey(texture)) ?? (digits === undefined ? undefined : Number(digits || 255))
    return level === undefined ? undefined : toMinLight(level)
  }
}

function createBounceSettings(
  compiler: RadCompiler,
  options: RadOptions,
  input: LightModelInput,
  suns: readonly LightEntity[],
): BounceSettings | null {
  const skyFactor = options.getNumber('-sky', 1)
  const findTarget = (name: string): LightEntity | undefined =>
    input.findEntities((entity) => entity.getText('targetname') === name)[0]
  const skyGlows = suns
    .filter((sun) => skyFactor > 0 && readSwitching(sun).style === 0)
    .map((sun) => readSkyGlow(compiler, sun, findTarget, skyFactor))
  const count = Math.trunc(compiler.bounceCount)
  if (count === 0 && skyGlows.length === 0) return null
  return {
    count,
    patchSize: Math.max(MIN_PATCH_SIZE, options.getNumber('-chop', 64)),
    scalesWithLuxels: !options.has('-notexscale'),
    rayCount: BOUNCE_RAY_COUNT,
    getReflectance: compiler.getReflectance ?? (() => HALF),
    isNormalized: !compiler.getReflectance,
    includesStyles: compiler.styleSum === 'light',
    scale: compiler.bounceScale,
    sky: { glows: skyGlows, scale: compiler.skyGlowScale },
  }
}

export function createRadRules(compiler: RadCompiler, options: RadOptions, input: LightModelInput): LightRules {
  const { solidity } = getProfile(compiler)
  const isWorld = ({ classname }: LightEntity): boolean => solidity.worldClasses.test(classname)
  const allSuns = input.findEntities((entity) => isSun(compiler, entity))
  const suns = compiler.hasExtensions ? allSuns : allSuns.slice(0, 1)
  const ignoredIds = new Set(allSuns.slice(suns.length).map(({ id }) => id))
  const skyFactor = options.getNumber('-sky', 1)
  const smoothAngle = Math.min(90, options.getNumber('-smooth', 50))
  const { blurWeight, directScale, styleSum, display, smoothsPerTexture } = compiler

  return {
    worldEmitters: [],
    readEmitters: (entity, findTarget) =>
      ignoredIds.has(entity.id) ? [] : readRadEmitters(compiler, entity, findTarget, skyFactor),
    readSurface(owner) {
      const isInWorld = isWorld(owner)
      const castsShadows = solidity.castsShadows((key) => readNumber(owner, key), isInWorld, owner.classname)
      const minLight = readNumber(isInWorld ? input.world : owner, '_minlight') * compiler.minLightScale
      return {
        shadows: castsShadows ? 'all' : 'none',
        isWorld: isInWorld,
        reflectsLight: castsShadows,
        minLight: toMinLight(minLight),
        smoothAngle,
        smoothsPerTexture,
        receivesOcclusion: false,
      }
    },
    readTexture(texture, material) {
      const { tool, contents } = getTextureRule(compiler, texture)
      const isLit = !tool && material.toLowerCase() !== 'wld_fullbright'
      return {
        isLit,
        isSky: tool === 'sky',
        isOpaque: contents === 'solid' || (contents === 'liquid' && compiler.hasOpaqueLiquids),
      }
    },
    findEmission: createEmissionLookup(compiler, input, isWorld),
    usesTextureColors: compiler.getReflectance !== null,
    sampleOffset: 0.5,
    lightNudge: 0,
    blurWeight,
    directScale,
    occlusion: null,
    bounce: createBounceSettings(compiler, options, input, suns),
    styleSum,
    encode: createRadEncoder(compiler.encoding, compiler.hasExtensions ? readTextureMinLights(input) : () => undefined),
    display,
  }
}

// SDHLT's `hlrad`.
import { mapAxes, scale, type Vec3 } from '../../geometry/vec3.ts'
import type { LightModel } from './light-model.ts'
import type { RadCompiler } from './rad-compiler.ts'
import { readNumber } from './rad-lights.ts'
import { RadOptions } from './rad-options.ts'
import { createRadRules } from './rad-rules.ts'

const TEXTURE_GAMMA = 1.76
/** The compiler skips a light or an emissive patch where `intensity / distance²` is below this. */
const CUTOFF_LIGHT = 0.5

/** `-extra` raises the count that precedes it. */
function getBounceCount(options: RadOptions): number {
  if (options.has('-fast')) return 0
  const count = Math.min(1000, options.getNumber('-bounce', 8))
  return options.findIndex('-extra') > options.findIndex('-bounce') ? Math.max(12, count) : count
}

/** The weight of a box filter `-blur` luxels wide on each adjacent luxel. `-extra` filters samples a third as far apart. */
function getBlurWeight(options: RadOptions): number {
  const width = Math.min(3, options.getNumber('-blur', 1.5, 1))
  if (!options.has('-extra')) return (width - 1) / 2
  // The three-tap kernel with the box filter's variance.
  const variance = Math.min(2 / 3, (width * width) / 12)
  return variance / (2 - 2 * variance)
}

function createCompiler(options: RadOptions): RadCompiler {
  const reflectanceScale = options.getNumber('-texreflectscale', 0.7)
  const gammaRatio = options.getNumber('-texreflectgamma', TEXTURE_GAMMA) / TEXTURE_GAMMA
  const getReflectance = (color: Vec3): Vec3 => mapAxes((axis) => reflectanceScale * color[axis] ** gammaRatio)
  const directScale = options.getNumber('-dscale', 1)
  const exponent = options.getNumber('-gamma', 0.55, 0.01)
  const maxByte = options.has('-pre25') ? 188 : options.getNumber('-limiter', 255, -Infinity)

  return {
    game: 'halfLife',
    lightClasses: /^light(?!_(?:surface|shadow|bounce)$)/,
    blackLevels: { point: 0, directional: 0 },
    readAttenuation(entity, intensity) {
      const fade = readNumber(entity, '_fade') || options.getNumber('-fade', 1) || 1
      const reach = Math.sqrt((intensity * (fade > 0 ? fade : 1)) / CUTOFF_LIGHT)
      return { fade, exponent: 2, minDistance: 0, reach }
    },
    hasExtensions: true,
    getAreaLight(light, textureColor, textureScale, surface) {
      const override = surface?.getNumbers('_texcolor') ?? []
      const reflectance = getReflectance(
        override.length > 0
          ? mapAxes((axis) => (Math.max(0, override[axis] ?? 0) / 255) ** TEXTURE_GAMMA)
          : textureColor,
      )
      const factor = surface?.getNumbers('_scale')[0] ?? 1
      const emitted = mapAxes((axis) => light[axis] * reflectance[axis] * factor)
      if (Math.max(...emitted) <= 0) return null
      const isBright = (emitted[0] + emitted[1] + emitted[2]) / 3 >= options.getNumber('-dlight', 10)
      const mode = surface ? readNumber(surface, '_fast') : 0
      const isFine = mode === 2 || (mode !== 1 && isBright)
      const chop = isFine ? options.getNumber('-texchop', 32, 1) : options.getNumber('-chop', 64, 1)
      const patchSize = surface?.getNumbers('_chop')[0] ?? chop * (options.has('-notexscale') ? 1 : textureScale)
      const color = scale(emitted, 1 / Math.PI)
      return { color, patchSize: Math.max(1, patchSize), cutoffRatio: Math.sqrt(Math.max(...color) / CUTOFF_LIGHT) }
    },
    minLightScale: 255,
    hasOpaqueLiquids: true,
    smoothsPerTexture: options.getNumber('-smooth2', 0, -Infinity) === 0,
    bounceCount: getBounceCount(options),
    getReflectance,
    bounceScale: 1,
    skyGlowScale: 1,
    blurWeight: getBlurWeight(options),
    directScale,
    styleSum: 'light',
    encoding: {
      ambient: scale(options.getVector('-ambient', 0), 128 * directScale),
      scale: options.getVector('-colourscale', options.getNumber('-scale', 2)),
      maxLight: maxByte < 0 ? Infinity : 256 * (maxByte / 256) ** (1 / exponent),
      exponent,
      round: Math.round,
      minByte: Math.min(255, options.getNumber('-minlight', 0)),
    },
    // The engine's default `texgamma`, `gamma` and `gl_overbright`.
    display: { byteScale: (1.03 * 4) / (3 * 255), maxFactor: 4 / 3, textureExponent: 0.8 },
  }
}

export const HALF_LIFE_LIGHT_MODEL: LightModel = {
  luxelGrid: 'texels',
  textureGamma: TEXTURE_GAMMA,
  usesRadFiles: true,
  createRules(input) {
    const options = new RadOptions(input.world.getText('rad_options'), input.compilerArguments)
    return createRadRules(createCompiler(options), options, input)
  },
}

// Nightfire's `brad`, as far as a reconstruction of its source shows it.
import { mapAxes, scale } from '../../geometry/vec3.ts'
import type { LightModel } from './light-model.ts'
import type { RadCompiler } from './rad-compiler.ts'
import { readNumber } from './rad-lights.ts'
import { RadOptions } from './rad-options.ts'
import { createRadRules } from './rad-rules.ts'

const DEFAULT_GAMMA = 2.2
/** The compiler has no cutoff. This much light is a byte of 2 where there is no other. */
const CUTOFF_LIGHT = 0.005
/** With `-extra`, a luxel is the mean of nine samples. This is the three-tap kernel with the same variance. */
const EXTRA_BLUR_WEIGHT = 0.03

/** `gamma` is what the default of `-gamma` is taken to mean. Other values of that option scale it. */
function createCompiler(options: RadOptions, gamma: number): RadCompiler {
  const directScale = options.getNumber('-dscale', 2)
  const defaultFade = options.getNumber('-fade', 1) || 1
  const lightScale = options.getNumber('-scale', 1)

  return {
    game: 'nightfire',
    lightClasses: /^light(?:_spot|_environment)?$/,
    blackLevels: { point: 300, directional: 500 },
    readAttenuation(entity, intensity) {
      const fade = readNumber(entity, '_fade') || defaultFade
      const exponent = (Math.trunc(readNumber(entity, '_falloff')) || options.getNumber('-falloff', 2)) === 2 ? 2 : 1
      const minDistance = readNumber(entity, '_mindist')
      const maxDistance = readNumber(entity, '_maxdist')
      const reach = minDistance + (intensity / Math.abs(fade) / CUTOFF_LIGHT) ** (1 / exponent)
      return { fade, exponent, minDistance, reach: Math.max(0, maxDistance > 0 ? Math.min(maxDistance, reach) : reach) }
    },
    hasExtensions: false,
    getAreaLight(light) {
      const mean = (light[0] + light[1] + light[2]) / 3
      if (mean === 0 || mean < options.getNumber('-dlight', 25)) return null
      const color = scale(light, 0.1 / defaultFade)
      const patchSize = options.getNumber('-texchop', 32, 1)
      // A tenth of the cutoff, since many patches add up.
      return { color, patchSize, cutoffRatio: Math.sqrt((Math.max(...color) * 10) / CUTOFF_LIGHT) }
    },
    minLightScale: 128,
    hasOpaqueLiquids: false,
    smoothsPerTexture: false,
    bounceCount: Math.min(1000, options.getNumber('-bounce', 1)),
    getReflectance: null,
    bounceScale: options.getNumber('-bscale', 1),
    skyGlowScale: directScale,
    blurWeight: options.has('-extra') ? EXTRA_BLUR_WEIGHT : 0,
    directScale,
    styleSum: 'bytes',
    encoding: {
      ambient: scale(options.getVector('-ambient', 0), 128 * directScale),
      scale: mapAxes(() => lightScale),
      maxLight: options.getNumber('-maxlight', 256),
      exponent: DEFAULT_GAMMA / (gamma * options.getNumber('-gamma', DEFAULT_GAMMA, 0.01)),
      round: Math.floor,
      minByte: 0,
    },
    // The usual `overbright` of 192.
    display: { byteScale: 1.5 / 255, maxFactor: 1.5, textureExponent: 1 },
  }
}

export const NIGHTFIRE_LIGHT_MODEL: LightModel = {
  luxelGrid: 'lightmapScale',
  textureGamma: 1,
  usesRadFiles: true,
  createRules(input) {
    const options = new RadOptions(input.world.getText('rad_options'), input.compilerArguments)
    return createRadRules(createCompiler(options, input.gamma ?? DEFAULT_GAMMA), options, input)
  },
}

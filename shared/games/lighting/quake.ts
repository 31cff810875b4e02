// The light of ericw-tools 2, as Quake engines with overbright lighting draw it.
import { mapAxes } from '../../geometry/vec3.ts'
import { QUAKE_TEXTURES } from '../quake/brushes.ts'
import { getTextureKey } from '../texture-names.ts'
import type { BounceSettings, LightModel, LightModelInput, TextureRules } from './light-model.ts'
import { createQuakeEncoder } from './quake-encode.ts'
import { readClampedNumber, readEntityKeys, readFlag, readNumber, type KeyTable } from './quake-keys.ts'
import { readLightEmitters } from './quake-lights.ts'
import { isQuakeLight, readQuakeSettings, type QuakeSettings } from './quake-settings.ts'
import { readWorldEmitters } from './quake-sky.ts'
import { createEmissionFinder, readSurfaceTemplates } from './quake-surface-lights.ts'
import { readQuakeSurface } from './quake-surfaces.ts'

const BOUNCE_GREY = 127 / 255

/**
 * `light` knows a liquid by its name, and the compiled map has no name for a texture that `qbsp` did not find, so such a
 * liquid is opaque. Suns, domes and surface lights need names too: a map that has one is lit as if no texture were missing.
 */
function listOpaqueLiquids(input: LightModelInput, hasWorldSky: boolean): readonly string[] {
  if (!input.missingLiquids?.length || hasWorldSky) return []
  const needsNames = (keys: KeyTable): boolean =>
    keys.has('surface') || ['sun', 'sunlight2', 'sunlight3'].some((name) => readFlag(keys, name))
  const dependentLights = input.findEntities((entity) => isQuakeLight(entity) && needsNames(readEntityKeys(entity)))
  return dependentLights.length > 0 ? [] : input.missingLiquids
}

function readTexture(texture: string, opaqueLiquids: readonly string[]): TextureRules {
  const { tool, contents } = QUAKE_TEXTURES.rules.find(({ names }) => names.test(texture)) ?? {}
  if (tool) {
    const isSky = tool === 'sky'
    return { isLit: false, isSky, isOpaque: isSky, isOpaqueInEntity: tool === 'nodraw' && contents === 'solid' }
  }
  if (contents === 'liquid') {
    const isOpaque = opaqueLiquids.includes(getTextureKey(texture))
    return { isLit: true, isSky: false, isOpaque, isTwoSided: !isOpaque }
  }
  return { isLit: true, isSky: false, isOpaque: !texture.startsWith('{') }
}

function readBounceSettings({ keys, dirt }: QuakeSettings): BounceSettings | null {
  const count = Math.trunc(readClampedNumber(keys, 'bounce', keys.has('bounce') ? 1 : 0, 0, 100))
  if (count === 0) return null
  // `light` weights a transfer by 0.5 where a diffuse surface would have 1 / π.
  const gain = 0.5 * Math.PI * readClampedNumber(keys, 'bouncescale', 1, 0, 100)
  const colorShare = readClampedNumber(keys, 'bouncecolorscale', 0, 0, 1)
  return {
    count,
    patchSize: 32,
    rayCount: 64,
    // `light` emits from the centre of each face and counts distances below 128 as 128. A ray's hit is nearer than that
    // centre on average; this limit gives the same mean light on compiled maps.
    minDistance: 96,
    getReflectance: (color) => mapAxes((channel) => gain * (BOUNCE_GREY + (color[channel] - BOUNCE_GREY) * colorShare)),
    occlusion: dirt ?? undefined,
  }
}

/** The weight of a three-luxel kernel with the variance of the box filters of `-extra`, `-extra4` and `-soft`. */
function computeBlurWeight({ keys }: QuakeSettings): number {
  const samplesPerLuxel = readFlag(keys, 'extra4') ? 4 : readFlag(keys, 'extra') ? 2 : 1
  const softValue = keys.has('soft') ? readNumber(keys, 'soft', -1) : 0
  const softRadius = softValue < 0 ? Math.floor(samplesPerLuxel / 2) : softValue
  const variance = (samplesPerLuxel ** 2 - 1 + 4 * softRadius * (softRadius + 1)) / (12 * samplesPerLuxel ** 2)
  return variance >= 2 / 3 ? 1 : variance / (2 - 2 * variance)
}

export const QUAKE_LIGHT_MODEL: LightModel = {
  luxelGrid: 'texels',
  textureGamma: 1,
  createRules(input) {
    const settings = readQuakeSettings(input)
    const bounce = readBounceSettings(settings)
    const worldEmitters = readWorldEmitters(settings)
    const opaqueLiquids = listOpaqueLiquids(input, worldEmitters.length > 0)
    const templates = readSurfaceTemplates(input, settings)
    return {
      worldEmitters,
      readEmitters: (entity, findTarget) =>
        isQuakeLight(entity) ? readLightEmitters(entity, settings, findTarget) : [],
      readSurface: (owner) => readQuakeSurface(owner, settings),
      readTexture: (texture) => readTexture(texture, opaqueLiquids),
      findEmission: createEmissionFinder(templates, settings),
      usesTextureColors:
        (bounce !== null && readNumber(settings.keys, 'bouncecolorscale') > 0) ||
        templates.some(({ isRadiosity, light }) => isRadiosity && !light.keys.has('color')),
      sampleOffset: 1,
      lightNudge: 2,
      blurWeight: computeBlurWeight(settings),
      directScale: 1,
      occlusion: settings.dirt && { depth: settings.dirt.depth, coneAngle: settings.dirt.coneAngle },
      bounce,
      styleSum: 'bytes',
      encode: createQuakeEncoder(settings),
      display: { byteScale: 1 / 128, maxFactor: 2, textureExponent: 1 },
    }
  },
}

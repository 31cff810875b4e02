import type { Vec3 } from '../../geometry/vec3.ts'
import type { GameRef } from '../game.ts'
import type { AreaEmitter, LightEntity, LightRules } from './light-model.ts'

/** A point light or spotlight adds `cosine / (fade × max(1, distance − minDistance) ** exponent)` within `reach`. */
export interface RadAttenuation {
  readonly fade: number
  readonly exponent: 1 | 2
  readonly minDistance: number
  readonly reach: number
}

/** The conversion of linear light to bytes: scale, `_minlight`, limit, then `256 × (light / 256) ** exponent`. */
export interface RadEncoding {
  /** Added before `scale`. */
  readonly ambient: Vec3
  readonly scale: Vec3
  /** A brighter colour is scaled down until its largest channel has this value. */
  readonly maxLight: number
  readonly exponent: number
  readonly round: (value: number) => number
  readonly minByte: number
}

/** What differs between the compilers that descend from `qrad`, with their options applied. */
export interface RadCompiler extends GameRef, Pick<LightRules, 'blurWeight' | 'directScale' | 'styleSum' | 'display'> {
  readonly lightClasses: RegExp
  /** The grey levels that replace a black `_light`. */
  readonly blackLevels: { readonly point: number; readonly directional: number }
  /** `intensity` is the light's largest channel. */
  readAttenuation(entity: LightEntity, intensity: number): RadAttenuation
  /** Whether it has SDHLT's entities and keys: `light_surface`, `info_minlights`, `_spread`, `_diffuse_light`, more suns. */
  readonly hasExtensions: boolean
  /** `null` if the face is too dim to emit. `textureScale` is in units per texel. */
  getAreaLight(
    light: Vec3,
    textureColor: Vec3,
    textureScale: number,
    surface: LightEntity | undefined,
  ): Pick<AreaEmitter, 'color' | 'patchSize' | 'cutoffRatio'> | null
  /** The light of a `_minlight` of 1. */
  readonly minLightScale: number
  /** Whether light stops at the surface of the world's liquids. */
  readonly hasOpaqueLiquids: boolean
  readonly smoothsPerTexture: boolean
  readonly bounceCount: number
  /** The share of its light that a patch passes on; `null` for half of it, however much of that would hit sky. */
  readonly getReflectance: ((textureColor: Vec3) => Vec3) | null
  /** Multiply the light from bounces, and the sky's glow. */
  readonly bounceScale: number
  readonly skyGlowScale: number
  readonly encoding: RadEncoding
}

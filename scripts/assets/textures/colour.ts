import { mapAxes, scale, type Vec3 } from '#shared/geometry/vec3.ts'
import { lerp } from './noise.ts'

/** Red, green and blue, from 0 to 255. */
export type RgbVector = Vec3

export const unpackColour = (hex: number): RgbVector => [hex >> 16, (hex >> 8) & 255, hex & 255]
export const mixColours = (from: RgbVector, to: RgbVector, amount: number): RgbVector =>
  mapAxes((channel) => lerp(from[channel], to[channel], amount))
/** Negative amounts darken. */
export const scaleBrightness = (colour: RgbVector, amount: number): RgbVector => scale(colour, 1 + amount)

// Warm walls and roofs stand against cool ground, snow and copper.
export const LIMESTONE = unpackColour(0xe2d8c4)
export const GRANITE = unpackColour(0x858c99)
export const OCHRE = unpackColour(0xfad48e)
export const TERRACOTTA = unpackColour(0xbd5c3c)
export const OAK = unpackColour(0x8a5a35)
export const IRON = unpackColour(0x383c45)
export const VERDIGRIS = unpackColour(0x58ad9b)
export const SNOW = unpackColour(0xf1f5fb)
export const SNOW_SHADOW = unpackColour(0xbfd0ea)
export const LAMPLIGHT = unpackColour(0xfff3c2)
export const AMBER = unpackColour(0xffa53c)

import { partition } from 'es-toolkit'
import type { Id } from '../../document/id-table.ts'
import type { LightEmitter, LightRules, LightStyle } from '../../games/lighting/light-model.ts'
import type { LightDisplay } from './baker-types.ts'
import { withCapacity } from './box-tree.ts'
import { blurLight, fillInvalidLuxels, sumLights } from './direct-light.ts'
import type { FaceLight } from './face-light.ts'
import type { FaceGlow, LightRecord } from './light-index.ts'

export const INITIAL_DISPLAY: LightDisplay = { toggledStyles: [], soloId: null, isStyleZeroOnly: false }

let light = new Float32Array(0)
let negativeLight = new Float32Array(0)
let styleBytes = new Uint8Array(0)

const isNegative = ({ emitter: { color } }: LightRecord): boolean => color[0] <= 0 && color[1] <= 0 && color[2] <= 0

function isShown(
  { toggledStyles, soloId, isStyleZeroOnly }: LightDisplay,
  entityId: Id,
  { style, startsOff = false }: Pick<LightEmitter, 'style' | 'startsOff'>,
): boolean {
  if (soloId !== null) return entityId === soloId
  return style === 0 || (!isStyleZeroOnly && toggledStyles.includes(style) === startsOff)
}

export function findLightIndices({ lights }: FaceLight, predicate: (light: LightRecord) => boolean): number[] {
  const indices: number[] = []
  for (let index = 0; index < lights.length; index++) if (predicate(lights[index]!)) indices.push(index)
  return indices
}

export const groupByStyle = ({ lights }: FaceLight, indices: readonly number[]): Map<LightStyle, number[]> =>
  Map.groupBy(indices, (index) => lights[index]!.emitter.style)

/** Encodes the lights at these `indices` of `face.lights` into `bytes`. */
export function encodeLights(
  bytes: Uint8Array,
  face: FaceLight,
  rules: LightRules,
  indices: readonly number[],
  hasBaseLight: boolean,
  glow?: FaceGlow,
): void {
  const samples = face.samples!
  const size = samples.positions.length
  const sum = (light = withCapacity(light, size))
  const [negativeIndices, addedIndices] = partition(indices, (index) => isNegative(face.lights[index]!))
  sumLights(sum, face, addedIndices)
  const hasNegativeLight = negativeIndices.length > 0
  if (hasNegativeLight) sumLights((negativeLight = withCapacity(negativeLight, size)), face, negativeIndices)
  const { blurWeight, directScale } = rules
  if (blurWeight > 0 && addedIndices.length > 0) blurLight(sum, samples, blurWeight)
  if (directScale !== 1) for (let index = 0; index < size; index++) sum[index]! *= directScale
  if (glow) for (let index = 0; index < size; index++) sum[index]! += glow.color[index % 3]!
  const bounce = hasBaseLight && rules.bounce ? face.bounce : null
  if (bounce) for (let index = 0; index < size; index++) sum[index]! += bounce[index]!
  const luxels = {
    luxelCount: size / 3,
    light: sum,
    negativeLight: hasNegativeLight ? negativeLight : null,
    occlusion: face.occlusion,
    surface: face.face.surface,
    texture: face.face.texture,
    hasBaseLight,
  }
  rules.encode(luxels, bytes)
  fillInvalidLuxels(bytes, samples)
}

/** The bytes of the face's lightmap, with the lights that `display` shows. */
export function composeLightmap(
  face: FaceLight,
  rules: LightRules,
  display: LightDisplay,
  faceGlow: FaceGlow | undefined,
): Uint8Array {
  const bytes = new Uint8Array(face.samples!.positions.length)
  const shownIndices = findLightIndices(face, ({ entityId, emitter }) => isShown(display, entityId, emitter))
  const glow = faceGlow && isShown(display, faceGlow.entityId, faceGlow) ? faceGlow : undefined
  const hasBaseLight = display.soloId === null
  if (rules.styleSum === 'light' || (!glow && shownIndices.every((index) => face.lights[index]!.emitter.style === 0))) {
    encodeLights(bytes, face, rules, shownIndices, hasBaseLight, glow)
    return bytes
  }
  const groups = groupByStyle(face, shownIndices)
  for (const style of [0, glow?.style ?? 0]) groups.getOrInsert(style, [])
  // Style 0 overwrites `bytes`, so it comes first.
  for (const style of new Set([0, ...groups.keys()])) {
    const target = style === 0 ? bytes : (styleBytes = withCapacity(styleBytes, bytes.length))
    const styleGlow = glow?.style === style ? glow : undefined
    encodeLights(target, face, rules, groups.get(style)!, hasBaseLight && style === 0, styleGlow)
    if (style === 0) continue
    for (let index = 0; index < bytes.length; index++) bytes[index] = Math.min(255, bytes[index]! + target[index]!)
  }
  return bytes
}

/** The direct light that bounces. The next call reuses the array. */
export function computeBounceSource(face: FaceLight, display: LightDisplay): Float32Array {
  light = withCapacity(light, face.samples!.positions.length)
  const isBounced = (record: LightRecord): boolean =>
    isShown(display, record.entityId, record.emitter) && !record.emitter.skipsBounce && !isNegative(record)
  sumLights(light, face, findLightIndices(face, isBounced))
  return light
}

import type { LightRules } from '../../games/lighting/light-model.ts'
import type { Id } from '../../document/id-table.ts'
import type { LightmapStore } from '../lighting/lightmap-store.ts'

/** A finished bake of the whole map. */
export interface BakedLight {
  readonly store: LightmapStore
  readonly rules: Pick<LightRules, 'display'>
}

/** What the game multiplies a texel by, for a luxel's `byte`. */
export const getLightFactor = ({ byteScale, maxFactor }: LightRules['display'], byte: number): number =>
  Math.min(maxFactor, byte * byteScale)

/** Whether the face would have a lightmap, if it did not face the void or lie inside solids. */
export const isFaceUnreachable = ({ store }: BakedLight, brushId: Id, faceIndex: number): boolean =>
  store.hasResult(brushId, faceIndex) && !store.get(brushId, faceIndex)

/** Throws if all luxels are black. */
export function requireLight({ store }: BakedLight): void {
  if (store.values().some(({ bytes }) => bytes.some((byte) => byte > 0))) return
  throw new Error('No light reaches any face, so the model would be black. Add a light, or export without baked light.')
}

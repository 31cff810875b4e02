// What the rules for one entity read and write.
import { formatNumbers, isDecimal } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import { getNumbers, getProperty, hasKey, withProperty, type Entity } from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import type { Affine } from '../../geometry/affine.ts'
import { PARALLEL_EPSILON } from '../../geometry/tolerances.ts'
import { dot, normalize, type Vec3 } from '../../geometry/vec3.ts'

export interface EntityTransformContext {
  /** The document before the transform. */
  readonly doc: MapDocument
  readonly affine: Affine
  /** The rotation or mirror in `affine`; the identity for a shear. */
  readonly rotation: Affine
  /** What the entity's brushes undergo. It differs from `affine` for a class that is modelled along X. */
  readonly modelAffine: Affine
  /** False while the mapper reshapes a single entity, which changes no distance in its keys. */
  readonly scalesLengths: boolean
  /** Records that the entity's keys cannot express the result. `reason` is a clause in lower case. */
  readonly report: (reason: string) => void
}

export const isSameDirection = (a: Vec3, b: Vec3): boolean => dot(normalize(a), normalize(b)) > 1 - PARALLEL_EPSILON

/** What six decimals in angles and lengths add up to over several transforms. */
const ROUNDING_ERROR = 2e-5

/** Six decimals, or three where the rest is the rounding error of an earlier transform. */
export function roundKeyNumber(value: number): number {
  const short = Math.round(value * 1e3) / 1e3
  return (Math.abs(short - value) < ROUNDING_ERROR ? short : Math.round(value * 1e6) / 1e6) + 0
}

/** Whether `key` is missing, empty or `count` finite numbers. Otherwise the value is reported, and must stay as it is. */
export function validateNumbers(
  { report }: Pick<EntityTransformContext, 'report'>,
  entity: Entity,
  key: string,
  count: number,
): boolean {
  const value = getProperty(entity, key)?.trim()
  if (!value) return true
  const parts = value.split(/\s+/)
  if (parts.length === count && parts.every((part) => isDecimal(part) && Number.isFinite(Number(part)))) return true
  report(`its ${key} is not ${count === 1 ? 'a number' : `${count} numbers`}, and was left unchanged`)
  return false
}

export const getNumber = (entity: Entity, key: string): number => getNumbers(entity, key)[0] ?? 0

/** Whether the key has a value other than 0. */
export const isKeySet = (entity: Entity, key: string): boolean => Number(getProperty(entity, key) ?? 0) !== 0

/**
 * Sets `key` to `numbers`. `fallback` is what the game reads for a missing key. A value that returns to that of the
 * opened file gets that file's text again, or is removed if the file had no such key.
 */
export function withKeyNumbers(
  { doc }: Pick<EntityTransformContext, 'doc'>,
  entity: Entity,
  key: string,
  numbers: readonly number[],
  fallback = 0,
): Entity {
  const rounded = numbers.map(roundKeyNumber)
  const hasValue = (version: Entity): boolean => {
    const stored = getNumbers(version, key)
    return rounded.every((number, index) => Math.abs(number - (stored[index] || fallback)) < ROUNDING_ERROR)
  }
  if (hasValue(entity)) return entity
  const opened = doc.base.entities.get(entity.id)
  if (opened && hasValue(opened))
    return hasKey(opened, key) ? withProperty(entity, key, getProperty(opened, key)!) : withoutKeys(entity, key)
  // The games read 0 as the fallback.
  return withProperty(entity, key, formatNumbers(fallback === 0 ? rounded : rounded.map((number) => number || 0.001)))
}

/** Sets the spawnflags of `mask` to those in `flags`. */
export function withSpawnflags(context: EntityTransformContext, entity: Entity, mask: number, flags: number): Entity {
  const oldFlags = getNumber(entity, 'spawnflags')
  return withKeyNumbers(context, entity, 'spawnflags', [oldFlags - (oldFlags & mask) + flags])
}

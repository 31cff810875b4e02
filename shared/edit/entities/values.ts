// Each of these edits changes one part of a value on the selection's `getKeyOwners`, and leaves the rest as each has it.
import { formatNumbers } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import { getProperty, isSameKey, ownsWorldBrushes, withProperty, type Entity } from '../../document/entity.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { equal, type Vec3 } from '../../geometry/vec3.ts'
import { parseFlagBits } from '../../queries/inspect-entities.ts'
import { getBrightnessKey, getColour, getLightKey, isNormalizedColour } from '../../queries/lights.ts'
import { getAngleConvention, getOrientation, type Orientation } from '../../queries/orientation.ts'
import { validateValue } from '../../queries/value-types.ts'
import { withOrientation } from '../angles.ts'
import { changeEntities, getKeyOwners, validateKeyName } from './keys.ts'

/** Turns a flag of `key` on or off. `bit` is its value, up to 2147483648. */
export function setFlag(doc: MapDocument, selection: Selection, key: string, bit: number, on: boolean): EditResult {
  const validationError = validateKeyName(doc, key)
  if (validationError) return validationError
  const owners = getKeyOwners(doc, selection)
  const odd = owners.map((entity) => getProperty(entity, key) ?? '').find((value) => validateValue('flags', value))
  if (odd) return { error: `${key} is "${odd}", which is not a whole number. Correct it in the raw table first.` }
  return changeEntities(doc, selection, owners, `Set ${key}`, (entity) => {
    const before = parseFlagBits(getProperty(entity, key) ?? '')
    const after = on ? before | BigInt(bit) : before & ~BigInt(bit)
    return after === before ? entity : withProperty(entity, key, String(after))
  })
}

export interface ColourChange {
  /** Each from 0 to 255. */
  readonly rgb?: Vec3
  readonly brightness?: number
}

function withColour(doc: MapDocument, entity: Entity, key: string, change: ColourChange): Entity {
  const old = getColour(doc, entity, key)
  const { rgb = old.rgb, brightness = old.brightness } = change
  const isSameColour = equal(rgb, old.rgb) && (!change.rgb || getProperty(entity, key) !== undefined)
  if (isSameColour && brightness === old.brightness) return entity
  // A `_color` with no part above 1 would be read as fractions.
  const asFraction =
    isNormalizedColour(doc, entity, key) || (isSameKey(key, '_color') && rgb.every((part) => part <= 1))
  const parts = rgb.map((part) => (asFraction ? Number((part / 255).toFixed(3)) : Math.round(part)))
  if (!isSameKey(key, '_color') || getLightKey(doc, entity) !== '_color') {
    return withProperty(entity, key, formatNumbers(brightness === null ? parts : [...parts, brightness]))
  }
  const coloured = isSameColour ? entity : withProperty(entity, key, formatNumbers(parts))
  return brightness === old.brightness
    ? coloured
    : withProperty(coloured, getBrightnessKey(entity), formatNumbers([brightness!]))
}

/** Writes what `getColour` reads, in the key's own scale. */
export function setColour(doc: MapDocument, selection: Selection, key: string, change: ColourChange): EditResult {
  if (change.rgb?.some((part) => !(part >= 0 && part <= 255)) || !Number.isFinite(change.brightness ?? 0)) {
    return { error: 'Give red, green and blue from 0 to 255, and a number for the brightness.' }
  }
  return (
    validateKeyName(doc, key) ??
    changeEntities(doc, selection, getKeyOwners(doc, selection), `Set ${key}`, (entity) =>
      withColour(doc, entity, key, change),
    )
  )
}

/**
 * Writes what `getOrientation` reads, in the keys and with the signs that each class and game wants. Up is a pitch of 90 and
 * down one of -90. A yaw alone levels a door or pusher that went up or down.
 */
export function setOrientation(doc: MapDocument, selection: Selection, change: Partial<Orientation>): EditResult {
  if (!Object.values(change).every((degrees) => Math.abs(degrees) < 1e9)) {
    return { error: 'Give the angle as a number of degrees.' }
  }
  const owners = getKeyOwners(doc, selection)
  if (owners.some(ownsWorldBrushes)) return { error: 'The world has no direction. Select an entity.' }
  return changeEntities(doc, selection, owners, 'Set Angles', (entity) => {
    const facing = getAngleConvention(doc, entity)
    const old = getOrientation(doc, entity)
    const levels = facing.isMoveDirection && Math.abs(old.pitch) === 90 && change.yaw !== undefined
    const { pitch = levels ? 0 : old.pitch, yaw = old.yaw, roll = old.roll } = change
    return withOrientation(entity, facing, { pitch, yaw, roll })
  })
}

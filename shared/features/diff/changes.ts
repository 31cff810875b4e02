import type { Brush } from '../../document/brush.ts'
import { isPointEntity, type MapDocument } from '../../document/document.ts'
import { getVector, isSameKey, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { isSameGrouping } from '../../formats/map/group-comments.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'
import {
  ALIGNMENT_BIT,
  compareFaces,
  FLAGS_BIT,
  isReshaped,
  isTextureLocked,
  LIGHTMAP_BIT,
  MATERIAL_BIT,
  PLANE_BIT,
  TEXTURE_BIT,
} from './compare-brushes.ts'
import { compareKeys, type KeyChange } from './compare-keys.ts'
import type { ObjectMatches } from './matches.ts'

/** Two maps, and which object is which. */
export interface MatchedMaps {
  readonly before: MapDocument
  readonly after: MapDocument
  readonly matches: ObjectMatches
}

const FACE_PARTS = [
  [PLANE_BIT, 'moved'],
  [TEXTURE_BIT, 'retextured'],
  [ALIGNMENT_BIT, 'realigned'],
  [FLAGS_BIT, 'flags'],
  [MATERIAL_BIT, 'material'],
  [LIGHTMAP_BIT, 'lightmap'],
] as const

export type FaceChangeType = 'added' | 'removed' | (typeof FACE_PARTS)[number][1]
export type ChangeType = FaceChangeType | 'turned' | 'reshaped' | 'detail' | 'reassigned' | 'regrouped' | 'keys'

export interface FaceDiff {
  /** Its index in each version of the brush. */
  readonly before: number | null
  readonly after: number | null
  readonly how: readonly FaceChangeType[]
}

/** What happened to one brush or entity. An entity that came or went stands for the brushes that did so with it. */
export interface ObjectChange {
  readonly object: 'brush' | 'entity'
  readonly kind: 'added' | 'removed' | 'changed'
  readonly before: Id | null
  readonly after: Id | null
  readonly how: readonly ChangeType[]
  readonly offset: Vec3 | null
  readonly keys: readonly KeyChange[]
  /** What a move or a turn of the whole brush did to its faces is left out. */
  readonly faces: readonly FaceDiff[]
}

const EMPTY_LIST: readonly never[] = []

export const hasObject = (doc: MapDocument, id: Id | undefined): id is Id =>
  id !== undefined && (doc.brushes.get(id) ?? doc.entities.get(id)) !== undefined

/** An object's id in the later map, if it is there. Pairs outlast a deletion, which may be undone. */
export function getAfterId({ after, matches }: MatchedMaps, before: Id): Id | null {
  const id = matches.getAfterId(before)
  return hasObject(after, id) ? id : null
}

function createExistenceChange(object: ObjectChange['object'], before: Id | null, after: Id | null): ObjectChange {
  const kind = before === null ? 'added' : 'removed'
  return { object, kind, before, after, how: [kind], offset: null, keys: EMPTY_LIST, faces: EMPTY_LIST }
}

/** The removal of an object of the earlier map, if it is gone. */
export function findRemoval(maps: MatchedMaps, id: Id): ObjectChange | null {
  if (getAfterId(maps, id) !== null) return null
  const brush = maps.before.brushes.get(id)
  return brush && getAfterId(maps, brush.entity) === null
    ? null
    : createExistenceChange(brush ? 'brush' : 'entity', id, null)
}

/** The change that led to an object of the later map, if any. */
export function findChange(maps: MatchedMaps, id: Id): ObjectChange | null {
  const { before, after, matches } = maps
  if (!hasObject(after, id)) return null
  const brush = after.brushes.get(id)
  const earlier = matches.getBeforeId(id)
  if (earlier === undefined) {
    return brush && matches.getBeforeId(brush.entity) === undefined
      ? null
      : createExistenceChange(brush ? 'brush' : 'entity', null, id)
  }
  const found = brush
    ? diffBrush(maps, before.brushes.get(earlier)!, brush)
    : diffEntity(maps, before.entities.get(earlier)!, after.entities.get(id)!)
  return found.how.length
    ? { object: brush ? 'brush' : 'entity', kind: 'changed', before: earlier, after: id, ...found }
    : null
}

type ChangeDetails = Pick<ObjectChange, 'how' | 'offset' | 'keys' | 'faces'>

function diffEntity(maps: MatchedMaps, before: Entity, after: Entity): ChangeDetails {
  const keys = compareKeys(before, after)
  const moved = isPointEntity(maps.after, after) && keys.some(({ key }) => isSameKey(key, 'origin'))
  const how: ChangeType[] = moved ? ['moved'] : []
  if (keys.length > how.length) how.push('keys')
  if (!isSameGrouping(before, after)) how.push('regrouped')
  const offset = moved
    ? mapAxes((axis) => roundFloatError(getVector(after, 'origin')[axis] - getVector(before, 'origin')[axis]))
    : null
  return { how, offset, keys, faces: EMPTY_LIST }
}

function diffBrush(maps: MatchedMaps, before: Brush, after: Brush): ChangeDetails {
  const storesAxes = maps.before.dialect.storesAxes || maps.after.dialect.storesAxes
  const difference = before === after ? null : compareFaces(before, after, storesAxes)
  const how = new Set<ChangeType>()
  const faces: FaceDiff[] = []
  if (difference) {
    const { offset, isRotated, pairs, parts, added } = difference
    if (isReshaped(difference)) how.add(offset ? 'moved' : isRotated ? 'turned' : 'reshaped')
    pairs.forEach((pair, face) => {
      if (pair < 0) return void faces.push({ before: face, after: null, how: ['removed'] })
      let own = parts[face]! & ~(offset || isRotated ? PLANE_BIT : 0)
      // Texture lock changes the numbers in order to keep the look.
      if (
        own & ALIGNMENT_BIT &&
        (offset
          ? isTextureLocked(before, face, after, pair, storesAxes, offset)
          : isReshaped(difference) && (isRotated || own & PLANE_BIT))
      )
        own &= ~ALIGNMENT_BIT
      const verbs = own ? FACE_PARTS.filter(([part]) => own & part).map(([, verb]) => verb) : EMPTY_LIST
      if (verbs.length) faces.push({ before: face, after: pair, how: verbs })
      for (const verb of verbs) if (verb !== 'moved') how.add(verb)
    })
    for (const face of added) faces.push({ before: null, after: face, how: ['added'] })
  }
  if (before.detail !== after.detail) how.add('detail')
  if (before.group !== after.group) how.add('regrouped')
  // An entity that came or went speaks for the brushes that it took or left.
  const successor = getAfterId(maps, before.entity)
  if (successor !== null && successor !== after.entity && maps.matches.getBeforeId(after.entity) !== undefined)
    how.add('reassigned')
  return { how: [...how], offset: difference?.offset ?? null, keys: EMPTY_LIST, faces }
}

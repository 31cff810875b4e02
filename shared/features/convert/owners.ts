// Nightfire marks detail on the brush and has one world. The others have `func_detail` and `func_group` entities.
import type { Brush } from '../../document/brush.ts'
import { getEntityBrushes, getWorldspawn, type MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getClassname,
  getVector,
  isSameKey,
  ownsWorldBrushes,
  type Entity,
} from '../../document/entity.ts'
import type { GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import type { Patch } from '../../document/patch.ts'
import { isGroupingKey } from '../../document/trenchbroom-keys.ts'
import { getProfile } from '../../games/profiles.ts'
import { getBrushContents, isWorldEntity } from '../../queries/contents.ts'
import { CONTENTS, hasContents } from '../../queries/quake2-flags.ts'
import type { LossCounter } from './losses.ts'

const isDetailEntity = (entity: Entity): boolean =>
  /^func_detail(?:_wall|_fence)?$/i.test(getClassname(entity)) ||
  (ownsWorldBrushes(entity) && getVector(entity, 'zhlt_detaillevel')[0] > 0)

const isMarkedDetail = (doc: MapDocument, brush: Brush): boolean =>
  brush.detail || hasContents(doc, brush, CONTENTS.detail)

/** For Nightfire: the brushes of `func_group` and `func_detail` join the world, which the map must have. */
export function mergeIntoWorld(doc: MapDocument, losses: LossCounter): Patch {
  const world = getWorldspawn(doc)!
  const brushes: Brush[] = []
  const removed: Id[] = []
  for (const owner of doc.entities.values()) {
    const joins = owner !== world && (ownsWorldBrushes(owner) || isDetailEntity(owner))
    const isDetail = joins && isDetailEntity(owner)
    for (const brush of getEntityBrushes(doc, owner)) {
      const detail = isDetail || isMarkedDetail(doc, brush)
      if (joins || detail !== brush.detail) brushes.push({ ...brush, entity: joins ? world.id : owner.id, detail })
    }
    if (!joins) continue
    removed.push(owner.id)
    if (/^func_detail_/i.test(getClassname(owner))) losses.add('nearClass', getClassname(owner))
    for (const { key } of owner.keys) if (!isSameKey(key, 'classname') && !isGroupingKey(key)) losses.add('keys', key)
  }
  return { brushes, entities: [], removed }
}

type GroupAssignments = ReadonlyMap<Id, GroupId>

/**
 * Each run of such brushes in `owners` becomes an entity, since one for the whole map could only be selected whole.
 * An entity is in one group, so a run ends where `groupIds` says that its group does.
 */
function extractEntities(
  doc: MapDocument,
  owners: readonly Entity[],
  groupIds: GroupAssignments,
  className: string,
  belongs: (brush: Brush) => boolean,
): Patch {
  const brushes: Brush[] = []
  const entities: Entity[] = []
  for (const owner of owners) {
    let last: Brush | null = null
    for (const brush of getEntityBrushes(doc, owner)) {
      if (!belongs(brush)) {
        last = null
        continue
      }
      if (!last || groupIds.get(last.id) !== groupIds.get(brush.id)) {
        const id = doc.nextId + entities.length
        entities.push({ id, position: id, keys: createKeyLines([['classname', className]]), source: null })
      }
      brushes.push({ ...brush, entity: entities.at(-1)!.id, detail: false })
      last = brush
    }
  }
  return { brushes, entities, removed: [] }
}

/** Brushes that are seen and walked through, by a texture or by Quake 2's mist bit, become `func_illusionary`. */
export function extractNonsolidEntities(doc: MapDocument, groupIds: GroupAssignments, losses: LossCounter): Patch {
  const isNonsolid = (brush: Brush): boolean =>
    getBrushContents(doc, brush) === 'nonsolid' || hasContents(doc, brush, CONTENTS.mist)
  const owners: Entity[] = []
  const removed: Id[] = []
  for (const owner of doc.entities.values()) {
    const brushes = getEntityBrushes(doc, owner)
    const count = brushes.filter(isNonsolid).length
    if (count === 0) continue
    const className = getClassname(owner)
    if (isWorldEntity(doc, owner)) {
      owners.push(owner)
      if (count === brushes.length && !ownsWorldBrushes(owner)) removed.push(owner.id)
    } else if (!getProfile(doc).solidity.passableClasses.test(className)) losses.add('nonsolid', className, count)
  }
  return { ...extractEntities(doc, owners, groupIds, 'func_illusionary', isNonsolid), removed }
}

/** For the other games: the world's detail brushes become `func_detail`, and those of entities lose their mark. */
export function extractDetailEntities(doc: MapDocument, groupIds: GroupAssignments, losses: LossCounter): Patch {
  const isDetail = (brush: Brush): boolean => isMarkedDetail(doc, brush)
  const split = extractEntities(doc, doc.entities.values().filter(ownsWorldBrushes), groupIds, 'func_detail', isDetail)
  const unmarked = doc.entities.values().flatMap((owner) => {
    const marked = ownsWorldBrushes(owner) ? [] : getEntityBrushes(doc, owner).filter(isDetail)
    if (!isDetailEntity(owner)) losses.add('detail', getClassname(owner), marked.length)
    return marked.map((brush) => ({ ...brush, detail: false }))
  })
  return { ...split, brushes: [...split.brushes, ...unmarked] }
}

import { formatCount } from '../../base/text-format.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import { getProperty, isSameKey } from '../../document/entity.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { formatObjectName } from '../../queries/object-names.ts'
import type { ChangeType, FaceChangeType, MatchedMaps, ObjectChange } from './changes.ts'
import type { KeyChange } from './compare-keys.ts'
import { getTextureName } from '../../document/brush.ts'

/** The object as the later map has it or, if it is gone, as the earlier one did. */
export const getChangeSubject = (
  maps: MatchedMaps,
  { before, after }: ObjectChange,
): readonly [doc: MapDocument, id: Id] => (after === null ? [maps.before, before!] : [maps.after, after])

export const getFaceTexture = (doc: MapDocument, id: Id, face: number): string =>
  getTextureName(doc.brushes.get(id)!, face)

const quoteValues = (values: readonly string[]): string => values.map((value) => `"${value}"`).join(', ')

function describeKey({ key, before, after }: KeyChange): string {
  if (before.length === 0) return `${key} ${quoteValues(after)} added`
  return after.length === 0
    ? `${key} ${quoteValues(before)} removed`
    : `${key} ${quoteValues(before)} → ${quoteValues(after)}`
}

function describeObject(doc: MapDocument, id: Id): string {
  const brush = doc.brushes.get(id)
  if (brush)
    return [...new Set(brush.slab.textures.slice(brush.firstFace, brush.firstFace + brush.faceCount))].join(', ')
  const { length } = getBrushIds(doc, id)
  const origin = getProperty(doc.entities.get(id)!, 'origin')
  return length ? `with ${formatCount(length, 'brush', 'brushes')}` : origin ? `at ${origin}` : ''
}

/** What happened, in a phrase for each thing. */
export function describeChange(maps: MatchedMaps, change: ObjectChange): string[] {
  const { before, after, faces, offset } = change
  if (before === null || after === null) return [describeObject(...getChangeSubject(maps, change))].filter(Boolean)
  const withVerb = (verb: FaceChangeType): ObjectChange['faces'] => faces.filter(({ how }) => how.includes(verb))
  const facesThat = (verb: FaceChangeType): string => formatCount(withVerb(verb).length, 'face')
  const describe = (verb: ChangeType): string[] => {
    switch (verb) {
      case 'moved':
        return [`moved by ${offset!.join(' ')}`]
      case 'reshaped':
        return (['moved', 'added', 'removed'] as const).flatMap((how) =>
          withVerb(how).length ? `${facesThat(how)} ${how}` : [],
        )
      case 'retextured': {
        const swaps = withVerb(verb).map(
          (face) =>
            `${getFaceTexture(maps.before, before, face.before!)} → ${getFaceTexture(maps.after, after, face.after!)}`,
        )
        return [`${facesThat(verb)} retextured: ${[...new Set(swaps)].join(', ')}`]
      }
      case 'realigned':
        return [`${facesThat(verb)} realigned`]
      case 'flags':
      case 'material':
      case 'lightmap':
        return [`${verb} of ${facesThat(verb)}`]
      case 'detail':
        return [maps.after.brushes.get(after)!.detail ? 'made detail' : 'no longer detail']
      case 'reassigned':
        return [`taken from ${formatObjectName(maps.before, maps.before.brushes.get(before)!.entity)}`]
      case 'regrouped':
        if (maps.before.entities.get(before)?.groups ?? maps.after.entities.get(after)?.groups)
          return ['layers and groups changed']
        return [`now in "${getGroupAncestors(getGroupTree(maps.after), getGroupId(maps.after, after))[0]!.name}"`]
      case 'keys':
        return change.keys.filter(({ key }) => !offset || !isSameKey(key, 'origin')).map(describeKey)
      default:
        return [verb]
    }
  }
  return change.how.flatMap(describe)
}

export function summarizeChanges(changes: readonly ObjectChange[]): Record<ObjectChange['kind'], number> {
  const counts = { added: 0, removed: 0, changed: 0 }
  for (const { kind } of changes) counts[kind]++
  return counts
}

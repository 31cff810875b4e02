// Members name their layer or group by its id, and each side gives its next one the same id.
import { getTextCodec } from '../../base/text-codec.ts'
import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getProperty, withProperty, type Entity } from '../../document/entity.ts'
import { getGroupObjects } from '../../document/group-members.ts'
import { getGroupTree } from '../../document/group-tree.ts'
import { GROUP_FLAGS, INITIAL_DEFAULT_LAYER, type Group, type GroupId } from '../../document/group.ts'
import { applyPatch, type Patch } from '../../document/patch.ts'
import { PARENT_KEYS, parseStoredId } from '../../document/trenchbroom-keys.ts'
import { isSameGrouping } from '../../formats/map/group-comments.ts'
import { computeFingerprints } from '../diff/fingerprints.ts'
import { addHash, hashIntegers, hashText } from '../diff/hash.ts'
import { formatGroupValue, formatMarker, GROUP_KEY, type MergeSide } from './markers.ts'
import { sanitizeCommentText, type MergedKey } from './merge-keys.ts'
import { rereadDocument } from './normalize-inputs.ts'
import { chooseSide, mapVersions, MERGE_SIDES, mergeOrder, type ThreeWay } from './versions.ts'
import { toSpan } from './output.ts'

const reparseMap = (doc: MapDocument, patch: Partial<Patch>): MapDocument => rereadDocument(applyPatch(doc, patch))

function hashGroup(doc: MapDocument, { id, kind, name }: Group): number {
  const { brushes, points } = computeFingerprints(doc, new Set(getGroupObjects(doc, id)))
  return [...brushes, ...points]
    .map(({ placementHash }) => placementHash)
    .reduce(addHash, hashIntegers(hashText(kind), hashText(name)))
}

/** Their map, with other ids for the new layers and groups whose ids stand for something else in ours. */
export function renumberConflictingGroups(docs: ThreeWay<MapDocument>): MapDocument {
  const { base, ours, theirs } = mapVersions((version) => getGroupTree(docs[version]).groups)
  let spare = [base, ours, theirs].flatMap((groups) => [...groups.keys()]).reduce((a, b) => Math.max(a, b))
  const isTaken = (group: Group): boolean =>
    !base.has(group.id) &&
    ours.has(group.id) &&
    hashGroup(docs.ours, ours.get(group.id)!) !== hashGroup(docs.theirs, group)
  const ids = new Map([...theirs.values()].filter(isTaken).map(({ id }): [GroupId, GroupId] => [id, ++spare]))
  if (ids.size === 0) return docs.theirs
  const renumber = (id: GroupId): GroupId => ids.get(id) ?? id
  const renumbered = (entity: Entity): Entity => {
    const { group, groups } = entity
    const grouping = {
      ...(group && { group: renumber(group) }),
      ...(groups && { groups: groups.map((one) => ({ ...one, id: renumber(one.id), parent: renumber(one.parent) })) }),
    }
    const keys = [...(getProperty(entity, '_tb_type') ? ['_tb_id'] : []), ...Object.values(PARENT_KEYS)]
    return keys
      .filter((key) => ids.has(parseStoredId(entity, key)))
      .reduce((changed, key) => withProperty(changed, key, String(renumber(parseStoredId(entity, key)))), {
        ...entity,
        ...grouping,
      })
  }
  return reparseMap(docs.theirs, {
    brushes: docs.theirs.brushes
      .values()
      .flatMap((brush) => (ids.has(brush.group) ? { ...brush, group: renumber(brush.group) } : [])),
    entities: docs.theirs.entities.values().map(renumbered),
  })
}

const getStoredGroups = (doc: MapDocument): readonly Group[] => getWorldspawn(doc)?.groups ?? []

/** The layers and groups that Nightfire's worldspawn lists, in all versions and in the merged order. */
function matchGroupVersions(docs: ThreeWay<MapDocument>): ThreeWay<Group | undefined>[] {
  const byId = mapVersions((version) => new Map(getStoredGroups(docs[version]).map((group) => [group.id, group])))
  const ids = mergeOrder(mapVersions((version) => [...byId[version].keys()]))
  // The default layer is listed only while it has a flag.
  return ids.map((id) =>
    mapVersions((version) => byId[version].get(id) ?? (id === 0 ? INITIAL_DEFAULT_LAYER : undefined)),
  )
}

const FIELDS = ['name', 'parent', ...GROUP_FLAGS] as const

const chooseSideForField = (
  group: ThreeWay<Group | undefined>,
  field: (typeof FIELDS)[number],
): ReturnType<typeof chooseSide> => chooseSide(mapVersions((version) => group[version]?.[field]))

/** Marked lines for worldspawn, one for each side's version of a group that both renamed or both moved. */
export function findGroupConflicts(docs: ThreeWay<MapDocument>, newConflict: () => string): MergedKey[] {
  const { encode } = getTextCodec(docs.ours.base.encoding)
  return matchGroupVersions(docs)
    .filter(
      (group) =>
        group.ours &&
        group.theirs &&
        (chooseSideForField(group, 'name') === null || chooseSideForField(group, 'parent') === null),
    )
    .flatMap((group) => {
      const conflict = newConflict()
      const { kind, name } = group.ours!
      const message = chooseSideForField(group, 'name')
        ? `Each side put the group "${sanitizeCommentText(name)}" somewhere else.`
        : `We named a ${kind} "${sanitizeCommentText(name)}", and they "${sanitizeCommentText(group.theirs!.name)}".`
      return MERGE_SIDES.map((side): MergedKey => ({
        starts: { ours: 0 },
        write(out) {
          out.writeLine(formatMarker({ conflict, side, isOneSided: false, message }))
          out.append(toSpan(encode(`"${GROUP_KEY}" "${formatGroupValue(mergeGroup(group, side))}"`)))
          out.breakLine()
        },
      }))
    })
}

function mergeGroup(group: ThreeWay<Group | undefined>, winner: MergeSide): Group {
  if (!group.ours || !group.theirs) return (group.ours ?? group.theirs)!
  return FIELDS.reduce((merged, field) => {
    const taken = chooseSideForField(group, field)
    return { ...merged, [field]: group[taken === null || taken === 'either' ? winner : taken]![field] }
  }, group.ours)
}

/** The list merges field by field, not by lines. A group that one side dissolved stays if the other put more in it. */
export function withMergedGroups(merged: MapDocument, docs: ThreeWay<MapDocument>): MapDocument {
  const world = getWorldspawn(merged)
  if (!world || MERGE_SIDES.every((side) => getStoredGroups(docs[side]).length === 0)) return merged
  const all = matchGroupVersions(docs).map((group) => ({
    ...mergeGroup(group, 'ours'),
    isDeleted: !!group.base && !(group.ours && group.theirs),
  }))
  const used = new Set([...merged.brushes.values(), ...merged.entities.values()].map(({ group }) => group))
  const isNeeded = ({ id, isDeleted }: (typeof all)[number], depth = 0): boolean =>
    !isDeleted ||
    used.has(id) ||
    (depth < all.length && all.some((child) => child.parent === id && isNeeded(child, depth + 1)))
  const groups = all.filter((group) => (group.id === 0 ? GROUP_FLAGS.some((flag) => group[flag]) : isNeeded(group)))
  return isSameGrouping(world, { ...world, groups }) ? merged : reparseMap(merged, { entities: [{ ...world, groups }] })
}

// Decides what becomes of each object. Nothing is written here.
import type { BlockSource, Brush } from '../../document/brush.ts'
import { getBrushIds, isPointEntity } from '../../document/document.ts'
import { getClassname, hasKey, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { getGroupId } from '../../document/group-tree.ts'
import { compareFaces, diffFaces, isReshaped } from '../diff/compare-brushes.ts'
import { compareKeys } from '../diff/compare-keys.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import { hasNewComment, chooseTrivialMerge } from './comments.ts'
import type { ForcedConflict } from './forced-conflicts.ts'
import { createFragmentLookup } from './fragments.ts'
import type { MergeSide, PlannedConflict } from './markers.ts'
import { mergeFaces, type MergedFace } from './merge-faces.ts'
import { sanitizeCommentText } from './merge-keys.ts'
import { hasFaces } from './normalize-inputs.ts'
import { isSameSpan, type SourceSpan } from './output.ts'
import {
  CAPITALIZED_PRONOUNS,
  chooseSide,
  getOtherSide,
  mapVersions,
  MERGE_SIDES,
  PRONOUNS,
  type MergeVersion,
  type ThreeWay,
  chooseValue,
} from './versions.ts'

/** One copy of a brush in the merged map. */
export interface PlannedBrush {
  readonly owner: ThreeWayMatch<Entity>
  /** The side whose text it is or, if `merged`, which has its way. */
  readonly side: MergeSide
  /** The braces' text is merged. So are the faces, if they are listed; else they are those of `side`. */
  readonly merged: boolean
  readonly faces?: readonly MergedFace[]
  readonly conflict?: PlannedConflict | undefined
}

export interface MergePlan {
  readonly brushes: ReadonlyMap<ThreeWayMatch<Brush>, readonly PlannedBrush[]>
  /** The entities that are written as each side has them, and marked. */
  readonly conflictingEntities: ReadonlyMap<ThreeWayMatch<Entity>, PlannedConflict>
  /** The keys, in lower case, that are marked although they would join. */
  readonly forcedKeys: ReadonlyMap<ThreeWayMatch<Entity>, ReadonlyMap<string, PlannedConflict>>
}

const describeDeleteConflict = (what: string, changer: MergeSide): string =>
  `${CAPITALIZED_PRONOUNS[getOtherSide(changer)]} deleted this ${what}, and ${PRONOUNS[changer]} changed it.`

export function planMerge(maps: MapAlignment, newConflict: () => string, forced: readonly ForcedConflict[]): MergePlan {
  const plannedBrushes = new Map<ThreeWayMatch<Brush>, PlannedBrush[]>()
  const conflictingEntities = new Map<ThreeWayMatch<Entity>, PlannedConflict>()
  const forcedKeys = new Map<ThreeWayMatch<Entity>, Map<string, PlannedConflict>>()
  const storesAxes = MERGE_SIDES.some((side) => maps.docs[side].dialect.storesAxes && hasFaces(maps.docs[side]))
  const findFragments = createFragmentLookup(maps)
  const createConflict = (message: string, isOneSided = false): PlannedConflict => ({
    conflict: newConflict(),
    isOneSided,
    message,
  })

  /** An object or key that is part of another conflict stays in that one. */
  function forceConflict({ message, brushes = [], entities = [], keys = [] }: ForcedConflict): void {
    const freeBrushes = brushes.filter((brush) => !plannedBrushes.has(brush))
    const freeEntities = entities.filter((entity) => !conflictingEntities.has(entity))
    const freeKeys = keys.filter(
      ({ entity, key }) => !conflictingEntities.has(entity) && !forcedKeys.get(entity)?.has(key),
    )
    const hasVersion = (side: MergeSide): boolean =>
      [...freeBrushes, ...freeEntities].some((match) => match[side]) ||
      freeKeys.some(({ entity, key }) => entity[side] && hasKey(entity[side], key))
    const conflict = createConflict(message, !MERGE_SIDES.every(hasVersion))
    for (const entity of freeEntities) conflictingEntities.set(entity, conflict)
    for (const brush of freeBrushes) keepBothVersions(brush, conflict)
    for (const { entity, key } of freeKeys) forcedKeys.getOrInsert(entity, new Map()).set(key, conflict)
  }

  function getOwner(version: MergeVersion, brush: ThreeWayMatch<Brush>): ThreeWayMatch<Entity> | undefined {
    return brush[version] && maps.entities.byId[version][brush[version].entity]
  }

  function getSpan(version: MergeVersion, start: number, end: number): SourceSpan {
    return { bytes: maps.docs[version].base.bytes, start, end }
  }

  function hasAddedComment(side: MergeSide, base: BlockSource, later: BlockSource): boolean {
    return hasNewComment(getSpan('base', base.start, base.end), getSpan(side, later.start, later.end))
  }

  function isDifferent(brush: ThreeWayMatch<Brush>, a: MergeVersion, b: MergeVersion): boolean {
    const [x, y] = [brush[a]!, brush[b]!]
    return (
      x.detail !== y.detail ||
      x.group !== y.group ||
      getOwner(a, brush) !== getOwner(b, brush) ||
      compareFaces(x, y, storesAxes) !== null
    )
  }

  /** Whether deleting the brush would lose work of this side. */
  function isEdited(brush: ThreeWayMatch<Brush>, side: MergeSide): boolean {
    return (
      !brush.base || isDifferent(brush, 'base', side) || hasAddedComment(side, brush.base.source!, brush[side]!.source!)
    )
  }

  function planEntity(entity: ThreeWayMatch<Entity>, base: Entity): void {
    const { docs, brushes } = maps
    const { ours, theirs } = entity
    const what = sanitizeCommentText(getClassname(base)) || 'entity'
    if (ours && theirs) {
      const isUnclear =
        entity.isUncertain &&
        isPointEntity(docs.base, base) &&
        [
          [base, ours],
          [base, theirs],
          [ours, theirs],
        ].every(([a, b]) => compareKeys(a!, b!).length > 0)
      const hasGroupConflict =
        !ownsWorldBrushes(base) &&
        chooseSide(mapVersions((version) => getGroupId(docs[version], entity[version]!.id))) === null
      const message = hasGroupConflict
        ? `Each side put this ${what} into another layer or group.`
        : `Both sides changed this ${what}, and one may have replaced it.`
      if (isUnclear || hasGroupConflict) conflictingEntities.set(entity, createConflict(message))
      return
    }
    const keeper = ours ? 'ours' : 'theirs'
    const kept = entity[keeper]
    if (!kept) return
    const deleter = getOtherSide(keeper)
    const members = getBrushIds(docs[keeper], kept.id).map((id) => brushes.byId[keeper][id]!)
    const needsIt = (brush: ThreeWayMatch<Brush>): boolean =>
      getOwner('base', brush) !== entity || (!brush[deleter] && isEdited(brush, keeper))
    const isOneSided = members.every((brush) => !brush[deleter])
    const isCommented = isOneSided && hasAddedComment(keeper, base.source!, kept.source!)
    if (compareKeys(base, kept).length === 0 && !isCommented && !members.some(needsIt)) return

    conflictingEntities.set(entity, createConflict(describeDeleteConflict(what, keeper), isOneSided))
  }

  /** Places each side's version in its own entity, or in `owner`. */
  function keepBothVersions(
    brush: ThreeWayMatch<Brush>,
    conflict: PlannedConflict | undefined,
    owner?: ThreeWayMatch<Entity>,
  ): void {
    const planVersion = (side: MergeSide): PlannedBrush => {
      const own = getOwner(side, brush)!
      // The mark of an entity speaks for its brushes.
      return {
        owner: owner ?? own,
        side,
        merged: false,
        conflict: conflictingEntities.has(own) ? undefined : conflict,
      }
    }
    plannedBrushes.set(brush, MERGE_SIDES.filter((side) => brush[side]).map(planVersion))
  }

  function addConflict(brush: ThreeWayMatch<Brush>, message: string, owner?: ThreeWayMatch<Entity>): void {
    const fragments = MERGE_SIDES.flatMap((side) => getFragments(brush, side))
    const isOneSided = MERGE_SIDES.some((side) => !brush[side] && !fragments.some((fragment) => fragment[side]))
    const conflict = createConflict(message, isOneSided)
    keepBothVersions(brush, conflict, owner)
    for (const fragment of fragments) keepBothVersions(fragment, conflict)
  }

  /** The other pieces, if this side cut the brush up. */
  function getFragments(brush: ThreeWayMatch<Brush>, side: MergeSide): ThreeWayMatch<Brush>[] {
    const fragments = brush.base
      ? findFragments(brush.base, side).filter((fragment) => !plannedBrushes.has(fragment))
      : []
    if (fragments.length === 0 || !brush[side]) return fragments
    const change = diffFaces(brush.base!, brush[side], storesAxes)
    return isReshaped(change) && !change.offset ? fragments : []
  }

  function planBrush(brush: ThreeWayMatch<Brush>): void {
    const owners = mapVersions((version) => getOwner(version, brush))
    const claim = MERGE_SIDES.map((side) => owners[side] && conflictingEntities.get(owners[side])).find(Boolean)
    if (claim) return keepBothVersions(brush, claim)
    const { base, ours, theirs } = brush
    if (!ours || !theirs) {
      const side = ours ? 'ours' : 'theirs'
      if (!base) keepBothVersions(brush, undefined)
      else if (brush[side] && isEdited(brush, side)) addConflict(brush, describeDeleteConflict('brush', side))
      return
    }
    if (chooseSide(owners) === null) return addConflict(brush, 'Each side put this brush into another entity or group.')
    if (base && chooseSide(mapVersions((version) => brush[version]!.group)) === null)
      return addConflict(brush, 'Each side put this brush into another layer or group.')
    const owner = chooseValue(owners)!
    if (base) return planOldBrush(brush, { base, ours, theirs }, owner)
    if (isDifferent(brush, 'ours', 'theirs')) addConflict(brush, 'Both sides added this brush, in different ways.')
    else plannedBrushes.set(brush, [{ owner, side: 'ours', merged: true }])
  }

  function planOldBrush(brush: ThreeWayMatch<Brush>, versions: ThreeWay<Brush>, owner: ThreeWayMatch<Entity>): void {
    const bodies = mapVersions((version) =>
      getSpan(version, versions[version].source!.headEnd, versions[version].source!.tailStart),
    )
    const trivialBody = chooseTrivialMerge(bodies)
    const isCut = (one: MergeSide): boolean =>
      !isSameSpan(bodies.base, bodies[one]) && getFragments(brush, one).length > 0
    const isUnclear = brush.isUncertain || MERGE_SIDES.some(isCut)
    if (
      isUnclear &&
      MERGE_SIDES.every((one) => isDifferent(brush, 'base', one)) &&
      isDifferent(brush, 'ours', 'theirs')
    ) {
      return addConflict(
        brush,
        `Both sides changed this brush, and one ${MERGE_SIDES.some(isCut) ? 'cut it up' : 'may have replaced it'}.`,
        owner,
      )
    }
    if (trivialBody)
      return void plannedBrushes.set(brush, [
        { owner, side: trivialBody === bodies.ours ? 'ours' : 'theirs', merged: true },
      ])
    const result = mergeFaces(versions, storesAxes)
    if (typeof result === 'string') return addConflict(brush, result, owner)
    const { faces, conflictMessage } = result
    // Both versions have all the changes that did join, so that the choice loses none of them.
    const conflict = conflictMessage === null ? undefined : createConflict(conflictMessage)
    plannedBrushes.set(
      brush,
      (conflict ? MERGE_SIDES : MERGE_SIDES.slice(0, 1)).map((winner) => ({
        owner,
        side: winner,
        merged: true,
        faces,
        conflict,
      })),
    )
  }

  for (const entity of maps.entities.all) if (entity.base) planEntity(entity, entity.base)
  for (const conflict of forced) forceConflict(conflict)
  // Old brushes come first, and may claim new ones as their fragments.
  for (const brush of maps.brushes.all) if (!plannedBrushes.has(brush)) planBrush(brush)
  return { brushes: plannedBrushes, conflictingEntities, forcedKeys }
}

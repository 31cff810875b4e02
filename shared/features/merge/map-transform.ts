// If one side transformed the whole map, the base and the other side are transformed likewise before the join.
import type { MapDocument } from '../../document/document.ts'
import { getProperty, getVector, hasKey, withProperty, type Entity } from '../../document/entity.ts'
import { applyPatch } from '../../document/patch.ts'
import { getAllObjectIds } from '../../document/selection.ts'
import { createTranslation, transformPoint, type Affine } from '../../geometry/affine.ts'
import { COMPILER_DISTANCE_EPSILON, roundFloatError } from '../../geometry/tolerances.ts'
import { isTranslation } from '../../geometry/transforms.ts'
import { distance, mapAxes, subtract, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { hashPoint, type Fingerprint, type MapFingerprints, computeFingerprints } from '../diff/fingerprints.ts'
import { addHash } from '../diff/hash.ts'
import { isSameOffset } from '../diff/pair-by-order.ts'
import { applyTransform, detectTextureLock, fitTransform, mapsPointTo } from './brush-transform.ts'
import { rereadDocument } from './normalize-inputs.ts'
import { getOtherSide, MERGE_SIDES, PRONOUNS, type ThreeWay } from './versions.ts'

/** Moving fewer brushes is an ordinary edit, even if the map has no others. */
const MIN_BRUSH_COUNT = 4
/** The share of the base's brushes that a transform must account for. The side may have edited the others too. */
const MIN_TRANSFORMED_SHARE = 0.6
const SAMPLE_SIZE = 8

/** The most frequent offsets between brushes of one shape, for files in which the order or the plane points changed. */
function findCommonOffsets(before: readonly Fingerprint[], after: readonly Fingerprint[]): Vec3[] {
  const getMinimum = (fingerprints: readonly Fingerprint[]): Vec3 =>
    mapAxes((axis) => fingerprints.reduce((minimum, { centre }) => Math.min(minimum, centre[axis]), Infinity))
  const targetsByForm = Map.groupBy(after, ({ shapeHash }) => shapeHash)
  const offsets = [...Map.groupBy(before, ({ shapeHash }) => shapeHash)].flatMap(([form, sources]) => {
    const targets = targetsByForm.get(form)
    return targets ? [subtract(getMinimum(targets), getMinimum(sources))] : []
  })
  return [...Map.groupBy(offsets, (offset) => hashPoint(0, offset)).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, 2)
    .map(([offset]) => mapAxes((axis) => roundFloatError(Number(offset![axis].toFixed(4)))))
}

/** The transform that takes most brushes of `base` to those of `side`, provided that `side` left none behind. */
function findMapTransform(base: MapFingerprints, side: MapFingerprints): Affine | null {
  const [before, after] = [base.brushes, side.brushes]
  if (Math.min(before.length, after.length) < MIN_BRUSH_COUNT) return null
  const sampleIndices = Array.from({ length: Math.min(SAMPLE_SIZE, before.length, after.length) }, (_, index) => index)
  const matchesByIndex = (transform: Affine): boolean =>
    sampleIndices.filter((index) => mapsPointTo(transform, before[index]!.centre, after[index]!.centre)).length * 2 >
    sampleIndices.length
  const positions = new Set(after.map(({ placementHash }) => placementHash))
  // A symmetric or periodic map maps onto itself in many ways. Only the order of the file shows which one was applied.
  const isMostlyInPlace = before.filter(({ placementHash }) => positions.has(placementHash)).length * 2 > before.length
  const fitted = sampleIndices
    .flatMap(
      (index) => fitTransform(base.doc.brushes.get(before[index]!.id)!, side.doc.brushes.get(after[index]!.id)!) ?? [],
    )
    .filter(matchesByIndex)
  const translations = isMostlyInPlace ? [] : findCommonOffsets(before, after).map(createTranslation)
  const isMapTransform = (transform: Affine): boolean => {
    const keepsForm = isTranslation(transform)
    if (keepsForm && isSameOffset(transform.offset, ZERO)) return false
    const hashPosition = ({ shapeHash }: Fingerprint, centre: Vec3): number =>
      hashPoint(keepsForm ? shapeHash : 0, centre)
    const targets = new Set(after.map((fingerprint) => hashPosition(fingerprint, fingerprint.centre)))
    const others = before.filter(
      (fingerprint) => !targets.has(hashPosition(fingerprint, transformPoint(transform, fingerprint.centre))),
    )
    const transformedCount = before.length - others.length
    return (
      transformedCount >= Math.max(MIN_BRUSH_COUNT, before.length * MIN_TRANSFORMED_SHARE) &&
      !others.some(({ placementHash }) => positions.has(placementHash))
    )
  }
  if (isMostlyInPlace && matchesByIndex(createTranslation(ZERO))) return null
  return [...fitted.slice(0, 2), ...translations].find(isMapTransform) ?? null
}

/** The recovered transform has rounding errors, which would make equal `origin` values differ as text. */
function snapOrigins(doc: MapDocument, target: MapDocument): MapDocument {
  const hashOrigin = (entity: Entity): number => hashPoint(0, getVector(entity, 'origin'))
  const listPlaced = ({ entities }: MapDocument): Entity[] =>
    entities.values().filter((entity) => hasKey(entity, 'origin'))
  const targets = new Map(listPlaced(target).map((entity) => [hashOrigin(entity), entity]))
  const entities = listPlaced(doc).flatMap((entity) => {
    const match = targets.get(hashOrigin(entity))
    const isEqual =
      match && distance(getVector(match, 'origin'), getVector(entity, 'origin')) < COMPILER_DISTANCE_EPSILON
    return isEqual ? withProperty(entity, 'origin', getProperty(match, 'origin')!) : []
  })
  return applyPatch(doc, { entities })
}

const hashPositions = ({ brushes, points }: MapFingerprints): number =>
  [...brushes, ...points].reduce((sum, { placementHash }) => addHash(sum, placementHash), 0)

/** Appends a message to `repairs` if it transforms a side. If both sides transformed the map, neither is changed. */
export function propagateMapTransform(
  fingerprints: ThreeWay<MapFingerprints>,
  repairs: string[],
): ThreeWay<MapFingerprints> {
  const [found, rival] = MERGE_SIDES.flatMap((mover) => {
    const transform = findMapTransform(fingerprints.base, fingerprints[mover])
    return transform ? [{ mover, transform }] : []
  })
  if (!found || rival) return fingerprints
  const { mover, transform } = found
  const side = getOtherSide(mover)
  // The join itself combines a move with edits to textures and keys.
  if (isTranslation(transform) && hashPositions(fingerprints.base) === hashPositions(fingerprints[side]))
    return fingerprints
  const ids = fingerprints.base.brushes.map(({ id }) => id)
  const textureLock = detectTextureLock(fingerprints.base.doc, ids, transform, fingerprints[mover].brushes)
  const transformMap = ({ doc }: MapFingerprints, warnings: string[]): MapDocument =>
    applyTransform(doc, getAllObjectIds(doc), transform, textureLock, warnings)
  const [baseWarnings, sideWarnings]: [string[], string[]] = [[], []]
  const [base, other] = [transformMap(fingerprints.base, baseWarnings), transformMap(fingerprints[side], sideWarnings)]
  if (base === fingerprints.base.doc || other === fingerprints[side].doc) return fingerprints
  const verb = isTranslation(transform) ? 'moved' : 'transformed'
  repairs.push(`${PRONOUNS[mover]} ${verb} the whole map, so what ${PRONOUNS[side]} edited is ${verb} too.`)
  // The side that transformed the map was warned of the base's objects then.
  for (const warning of new Set(sideWarnings).difference(new Set(baseWarnings))) repairs.push(warning)
  const fingerprintDocument = (doc: MapDocument): MapFingerprints =>
    computeFingerprints(rereadDocument(snapOrigins(doc, fingerprints[mover].doc)))
  return { ...fingerprints, base: fingerprintDocument(base), [side]: fingerprintDocument(other) }
}

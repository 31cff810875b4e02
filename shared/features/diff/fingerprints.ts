import { runToCompletion, type Task } from '../../base/task.ts'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, getEntitiesInOrder, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, getVector, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { EXTRAS, FACE_SIZE, S_AXIS, S_SCALE, S_SHIFT, T_AXIS, T_SCALE, T_SHIFT } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { getEffectiveScale } from '../../document/projection.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { groupLinesByKey, normalizeKeyLines } from './compare-keys.ts'
import { addHash, hashIntegers, hashName, hashText, quantizeValue } from './hash.ts'
import { computeBrushPlanes, getDepthBehindFace } from './planes.ts'

/** Hashes by which a brush or a point entity is found again. None depends on order, spelling or plane points. */
export interface Fingerprint {
  readonly id: Id
  /** The entity in which a brush stands; -1 for point entities, which form one list. */
  readonly ownerId: Id
  readonly inWorld: boolean
  readonly centre: Vec3
  /** What a move keeps, and new textures or keys too: a brush's shape, an entity's class and name. */
  readonly shapeHash: number
  /** What a move keeps: shape and textures, or all keys but the origin. */
  readonly appearanceHash: number
  /** What a turn keeps. */
  readonly rotationInvariantHash: number
  /** The set of textures, or the class. */
  readonly textureHash: number
  /** Shape or class, and where it stands. */
  readonly placementHash: number
  /** All of it. */
  readonly contentHash: number
  /** The keys of the entity in which a brush stands. */
  readonly ownerHash: number
}

export interface MapFingerprints {
  readonly doc: MapDocument
  /** Each in the order of the file. */
  readonly brushes: readonly Fingerprint[]
  readonly points: readonly Fingerprint[]
  /** Worldspawn, groups and brush entities. */
  readonly owners: readonly Entity[]
}

export const hashPoint = (seed: number, [x, y, z]: Vec3, fineness = 16): number =>
  hashIntegers(seed, quantizeValue(x, fineness), quantizeValue(y, fineness), quantizeValue(z, fineness))

/** Three numbers as one, for a hash: each to a thousandth. */
const quantizeDirection = (numbers: ArrayLike<number>, at: number, scale: number): number =>
  quantizeValue(numbers[at]!, scale) * 16_785_409 +
  quantizeValue(numbers[at + 1]!, scale) * 4099 +
  quantizeValue(numbers[at + 2]!, scale)

export const hashPlane = (planes: readonly number[], face: number): number =>
  hashIntegers(quantizeDirection(planes, face * 4, 1000), quantizeValue(planes[face * 4 + 3]!, 4))

function computeBrushFingerprint(brush: Brush, inWorld: boolean, ownerHash: number): Fingerprint {
  const { numbers, textures, materials } = brush.slab
  const { planes, centre } = computeBrushPlanes(brush)
  let [shapeHash, appearanceHash, rotationInvariantHash, textureHash, attributeHash] = [
    0,
    0,
    0,
    0,
    Number(brush.detail),
  ]
  for (let face = 0; face < brush.faceCount; face++) {
    const index = brush.firstFace + face
    const at = index * FACE_SIZE
    const texture = hashName(textures[index]!)
    const depth = quantizeValue(getDepthBehindFace(planes, face, centre), 16)
    const side = hashIntegers(quantizeDirection(planes, face * 4, 1000), depth)
    shapeHash = addHash(shapeHash, side)
    appearanceHash = addHash(appearanceHash, hashIntegers(side, texture))
    rotationInvariantHash = addHash(rotationInvariantHash, hashIntegers(depth, texture))
    textureHash = Math.max(textureHash, texture)
    const s = quantizeDirection(numbers, at + S_AXIS, 100 / getEffectiveScale(numbers[at + S_SCALE]!))
    const t = quantizeDirection(numbers, at + T_AXIS, 100 / getEffectiveScale(numbers[at + T_SCALE]!))
    const shifts = quantizeValue(numbers[at + S_SHIFT]!, 4) * 65_537 + quantizeValue(numbers[at + T_SHIFT]!, 4)
    const extras = (quantizeDirection(numbers, at + EXTRAS, 1) || 0) + hashName(materials[index]!)
    attributeHash = addHash(attributeHash, hashIntegers(side, s, t, shifts, extras))
  }
  const placementHash = hashPoint(shapeHash, centre)
  const contentHash = hashIntegers(placementHash, appearanceHash, attributeHash)
  return {
    id: brush.id,
    ownerId: brush.entity,
    inWorld,
    centre,
    shapeHash,
    appearanceHash,
    rotationInvariantHash,
    textureHash,
    placementHash,
    contentHash,
    ownerHash,
  }
}

const PLACEMENT_KEYS = new Set(['origin', 'angle', 'angles', 'mangle', 'pitch'])

function computeEntityFingerprint(entity: Entity): Fingerprint {
  let appearanceHash = 0
  let rotationInvariantHash = 0
  let origin = 0
  for (const [key, lines] of groupLinesByKey(entity)) {
    const line = hashIntegers(hashName(key), hashText(normalizeKeyLines(key, lines)!))
    if (key === 'origin') origin = line
    else appearanceHash = addHash(appearanceHash, line)
    if (!PLACEMENT_KEYS.has(key)) rotationInvariantHash = addHash(rotationInvariantHash, line)
  }
  const centre = getVector(entity, 'origin')
  const textureHash = hashName(getClassname(entity))
  const shapeHash = hashIntegers(textureHash, hashText(getProperty(entity, 'targetname') ?? ''))
  const placementHash = hashPoint(textureHash, centre)
  return {
    id: entity.id,
    ownerId: -1,
    inWorld: true,
    centre,
    shapeHash,
    appearanceHash,
    rotationInvariantHash,
    textureHash,
    placementHash,
    contentHash: hashIntegers(placementHash, appearanceHash, origin),
    ownerHash: 0,
  }
}

/** All keys of an entity as one number. */
export const hashKeys = (entity: Entity): number => computeEntityFingerprint(entity).contentHash

const OBJECTS_PER_STEP = 512

/** The prints of a whole map, or of the objects in `only`. */
export function* computeFingerprintsTask(doc: MapDocument, only?: ReadonlySet<Id>): Task<MapFingerprints> {
  const fingerprints = { doc, brushes: [] as Fingerprint[], points: [] as Fingerprint[], owners: [] as Entity[] }
  const total = only?.size ?? doc.brushes.size + doc.entities.size
  const members =
    only &&
    Map.groupBy(
      [...only].sort((a, b) => a - b),
      (id) => doc.brushes.get(id)?.entity ?? id,
    )
  const entities = members ? [...members.keys()].flatMap((id) => doc.entities.get(id) ?? []) : getEntitiesInOrder(doc)
  let done = 0
  for (const entity of entities) {
    if (++done % OBJECTS_PER_STEP === 0) yield Math.min(1, done / total)
    if (isPointEntity(doc, entity)) {
      fingerprints.points.push(computeEntityFingerprint(entity))
      continue
    }
    if (only?.has(entity.id) ?? true) fingerprints.owners.push(entity)
    const inWorld = ownsWorldBrushes(entity)
    const ownerHash = hashKeys(entity)
    for (const id of members?.get(entity.id) ?? getBrushIds(doc, entity.id)) {
      if (id !== entity.id) fingerprints.brushes.push(computeBrushFingerprint(doc.brushes.get(id)!, inWorld, ownerHash))
      if (++done % OBJECTS_PER_STEP === 0) yield Math.min(1, done / total)
    }
  }
  return fingerprints
}

export const computeFingerprints = (doc: MapDocument, only?: ReadonlySet<Id>): MapFingerprints =>
  runToCompletion(computeFingerprintsTask(doc, only))

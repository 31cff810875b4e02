import { scaleProgress, type Task } from '../../base/task.ts'
import { packBrushes, type Brush } from '../../document/brush.ts'
import { withOwnCaches } from '../../document/caches.ts'
import { getBrushIds, getEntitiesInOrder, getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getGroupTree } from '../../document/group-tree.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { getGroupStructure, withGroupStructure, withoutGroupStructure } from '../../edit/groups/group-patch.ts'
import { listIncludes } from '../../formats/map/includes.ts'
import { getMapFormat, getNativeFormat, isOtherGame } from '../../formats/map/map-format.ts'
import { applySplice } from '../../formats/map/splice.ts'
import { writeVerifiedMapTask } from '../../formats/map/write-verified-map.ts'
import { getProfile, TEXTURE_PORT_GAME } from '../../games/profiles.ts'
import { convertHead, countComments, countLostComments } from './comments.ts'
import { convertEntity, withMapVersion, type EntityConversion } from './entities.ts'
import { convertFaces, type FaceConversion } from './faces.ts'
import { extractSun } from './lights.ts'
import { LossCounter, type ConversionLoss } from './losses.ts'
import { extractDetailEntities, extractNonsolidEntities, mergeIntoWorld } from './owners.ts'
import { convertPositions } from './positions.ts'
import { convertFromQuake2 } from './quake2.ts'
import { renameTextures, type ConversionOptions, type PortedTexture } from './texture-names.ts'

const OBJECTS_PER_STEP = 256

export interface ConvertedMap {
  /** For `serializeConvertedMap` alone: its base is still the text of the old dialect. Brushes keep their ids. */
  readonly doc: MapDocument
  readonly head: Uint8Array
  /** Whatever the target cannot hold. */
  readonly losses: readonly ConversionLoss[]
}

/** The textures that the map needs as PNG files once it is converted, under the names that `convertMap` gives them. */
export function findTexturesToPort(doc: MapDocument, prefix: string): readonly PortedTexture[] {
  const options = { from: getMapFormat(doc), to: getNativeFormat(TEXTURE_PORT_GAME), prefix }
  return renameTextures(doc, options, new LossCounter()).ported
}

function* convertEntities(conversion: EntityConversion): Task<MapDocument> {
  const { doc, from, to } = conversion
  const own = getWorldspawn(doc)!
  const split =
    getProfile(from).lightColourKey === '_color' && getProfile(to).lightColourKey !== '_color'
      ? extractSun(doc, own)
      : null
  const firstBrushOffset = doc.brushes.get(getBrushIds(doc, own.id)[0] ?? -1)?.source?.start ?? Infinity
  // Compilers take the first entity for the world.
  const position = getEntitiesInOrder(doc)[0] === own ? own.position : -1
  const world = { ...withMapVersion(split?.world ?? own, firstBrushOffset, conversion), position }
  const entities = [world, ...doc.entities.values().filter((entity) => entity !== own), ...(split ? [split.sun] : [])]
  for (const [index, entity] of entities.entries()) {
    entities[index] = convertEntity(entity, conversion)
    if (index % OBJECTS_PER_STEP === 0) yield index / entities.length
  }
  return applyPatch(doc, { ...EMPTY_PATCH, entities })
}

function* convertBrushes(doc: MapDocument, conversion: FaceConversion): Task<MapDocument> {
  const { from, to, losses } = conversion
  const extent = getProfile(to).limits.worldExtent
  const isOutside = (brush: Brush): boolean => {
    const box = extent < getProfile(from).limits.worldExtent ? getBrushSolid(doc, brush).box : null
    return box !== null && Math.max(...box.max, -Math.min(...box.min)) > extent
  }
  const old = doc.brushes.values()
  const brushes: Brush[] = []
  for (let first = 0; first < old.length; first += OBJECTS_PER_STEP) {
    const drafts = old.slice(first, first + OBJECTS_PER_STEP).map((brush) => {
      const { source } = brush
      if (isOutside(brush)) losses.add('outsideWorld')
      if (source && from.dialect !== to.dialect) {
        losses.add('comments', '', countComments(doc.base.bytes, source.headEnd, source.tailStart))
      }
      return { ...brush, faces: convertFaces(doc, brush, conversion) }
    })
    brushes.push(...packBrushes(drafts))
    yield first / old.length
  }
  return { ...applyPatch(doc, { ...EMPTY_PATCH, brushes }), ...to }
}

/** The map in another dialect, or for another game. No plane point changes. */
export function* convertMap(original: MapDocument, options: ConversionOptions): Task<ConvertedMap> {
  const { from, to } = options
  const losses = new LossCounter()
  const leavesQuake2 = from.dialect.extras === 'quake2' && to.dialect.extras !== 'quake2'
  const source = withOwnCaches({ ...original, ...from })
  const map = leavesQuake2 ? convertFromQuake2(source, losses) : source
  const renaming = renameTextures(map, options, losses)
  const structure = getGroupStructure(map)
  yield 0.03

  // 510 keeps layers and groups in comments, and the others in keys, which pass through as they are.
  const regroups = to.dialect.groupStorage === 'comments' || from.dialect.groupStorage === 'comments'
  if (regroups) losses.add('links', '', getGroupTree(map).links.size)
  let doc = regroups ? withoutGroupStructure(map) : map
  doc = applyPatch(doc, {
    ...EMPTY_PATCH,
    entities: [getOrCreateWorldspawn({ ...doc, ...to }, doc.nextId)],
  })
  const firstNewId = doc.nextId
  if (isOtherGame(from, to)) doc = applyPatch(doc, extractNonsolidEntities(doc, structure.groupIds, losses))
  yield 0.06
  const owners = to.dialect.hasBrushFlags
    ? mergeIntoWorld(doc, losses)
    : extractDetailEntities(doc, structure.groupIds, losses)
  doc = applyPatch(doc, owners)
  const hasNewOwners = doc.nextId > firstNewId
  doc = yield* scaleProgress(convertEntities({ doc, from, to, losses }), 0.1, 0.2)
  if (isOtherGame(from, to)) doc = yield* scaleProgress(convertPositions({ doc, from, to, losses }), 0.2, 0.4)
  doc = yield* scaleProgress(convertBrushes(doc, { from, to, renaming, losses }), 0.4, 0.95)
  yield 0.95
  if (regroups || hasNewOwners) doc = withGroupStructure(doc, regroups ? structure : { ...structure, groups: [] })
  yield 0.98

  for (const entity of map.entities.values()) {
    losses.add('comments', '', countLostComments(map.base.bytes, entity, doc.entities.get(entity.id)))
  }
  if (from.dialect !== to.dialect || from.game !== to.game) {
    for (const { name } of listIncludes(map)) losses.add('includes', name)
  }
  return { doc, head: convertHead(map, from, to), losses: losses.list() }
}

/** The converted map's file. Throws unless it reads back as what was converted. */
export function* serializeConvertedMap({ doc, head }: ConvertedMap): Task<Uint8Array> {
  const written = applySplice(doc.base.bytes, yield* writeVerifiedMapTask(doc)).subarray(doc.base.headEnd)
  const bytes = new Uint8Array(head.length + written.length)
  bytes.set(head)
  bytes.set(written, head.length)
  return bytes
}

import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import { getFaces } from '../../document/brush.ts'
import { getEntitiesInOrder, getEntityBrushes, type MapDocument } from '../../document/document.ts'
import { createKeyLines, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { findCompleteGroups } from '../../document/group-members.ts'
import { getGroupTree, getLayers } from '../../document/group-tree.ts'
import { DEFAULT_LAYER } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import {
  getSelectedBrushes,
  getSelectedPointEntities,
  groupByOwner,
  sortSelection,
  type Selection,
} from '../../document/selection.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { isAtBrushFlags } from '../../formats/map/brush-flags.ts'
import { readMap, readMapTask } from '../../formats/map/read-map.ts'
import { OPEN_BRACE, OPEN_PAREN, Scanner } from '../../formats/map/scanner.ts'
import { applySplice } from '../../formats/map/splice.ts'
import { validateEncodableText } from '../../formats/map/storable.ts'
import { MapSyntaxError } from '../../formats/map/syntax-error.ts'
import { writeMapTask } from '../../formats/map/write-map.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import { renameInnerLinks } from '../entities/names.ts'
import { copyGroups, type GroupResolver } from '../groups/copy-groups.ts'

const utf8 = getTextCodec('utf-8')

/** TrenchBroom's ids for layers and groups mean something else, or nothing, in another map. */
const getPortableKeys = ({ keys }: Entity): Entity['keys'] =>
  keys.filter(({ key }) => !/^_tb_(?:layer|group)$/.test(key))

/** The selected objects as a map of their own, with the groups that are selected whole and, if wanted, their layers. */
export const copyAsText = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  withLayers: boolean = true,
): Task<string> {
  const objects = new ObjectBuilder({ ...readMap(new Uint8Array(), 'utf-8'), dialect: doc.dialect, game: doc.game })
  const version = hasMaterials(doc.dialect) ? [['mapversion', doc.dialect.mapVersion!] as const] : []
  const world = objects.addBrushEntity(createKeyLines([['classname', 'worldspawn'], ...version]))
  const copies = new Map<Id, Id>()
  const originals = sortSelection(selection)
  for (const { owner, brushes } of groupByOwner(doc, getSelectedBrushes(doc, originals))) {
    const entity = ownsWorldBrushes(owner) ? world : objects.addBrushEntity(getPortableKeys(owner))
    for (const brush of brushes) {
      yield (0.2 * copies.size) / originals.objects.size
      copies.set(brush.id, objects.addBrush(entity, getFaces(brush), brush.detail))
    }
  }
  for (const entity of getSelectedPointEntities(doc, originals))
    copies.set(entity.id, objects.addPointEntity(getPortableKeys(entity)))
  const whole = findCompleteGroups(doc, selection.objects)
  const resolveGroup: GroupResolver = ({ id, kind }) =>
    (kind === 'layer' ? withLayers : whole.has(id)) ? 'copy' : 'skip'
  const added = yield* scaleProgress(objects.toTransactionTask('Copy'), 0.2, 0.3)
  const copy = copyGroups(doc, added, copies, resolveGroup).doc
  const { splice } = yield* scaleProgress(writeMapTask(copy), 0.3, 1)
  return utf8.decode(applySplice(copy.base.bytes, splice))
})

/** Pasted objects return to the layer of their name, unless they would be out of sight or reach there. */
const createLayerResolver =
  (doc: MapDocument): GroupResolver =>
  ({ kind, name }) => {
    const layer = kind === 'layer' ? getLayers(doc).find((own) => own.name === name) : undefined
    return !layer ? 'copy' : layer.hidden || layer.locked ? DEFAULT_LAYER : layer.id
  }

/** Adds the objects of `.map` text where they stand. World brushes join the world. For another dialect, see `convertPastedText`. */
export const pasteText = defineTask(function* (doc: MapDocument, text: string): Task<EditResult> {
  let pasted: MapDocument
  try {
    const bytes = wrapInEntity(text.toWellFormed().replace(/^\uFEFF/, ''))
    pasted = yield* scaleProgress(readMapTask(bytes, 'utf-8'), 0, 0.5)
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
    return { error: `The clipboard does not hold a map. Line ${error.line}: ${error.message}` }
  }
  if (pasted.brushes.size && !canStoreFaces(doc.dialect, pasted.dialect))
    return { error: `The clipboard's ${pasted.dialect.title} faces must be converted first.` }
  const validationError = validatePastedText(doc, pasted)
  if (validationError) return validationError

  const objects = new ObjectBuilder(doc)
  const copies = new Map<Id, Id>()
  for (const entity of getEntitiesInOrder(pasted)) {
    const brushes = getEntityBrushes(pasted, entity)
    if (brushes.length === 0) {
      if (entity.keys.length > 0 && !ownsWorldBrushes(entity))
        copies.set(entity.id, objects.addPointEntity(getPortableKeys(entity)))
      continue
    }
    const owner = ownsWorldBrushes(entity) ? objects.getWorldId() : objects.addBrushEntity(getPortableKeys(entity))
    for (const brush of brushes) {
      yield 0.5 + (0.3 * copies.size) / pasted.nextId
      copies.set(brush.id, objects.addBrush(owner, getFaces(brush), brush.detail && doc.dialect.hasBrushFlags))
    }
  }
  const added = yield* scaleProgress(objects.toTransactionTask('Paste'), 0.8, 1)
  const renamed = { ...renameInnerLinks(added), addedIds: added.addedIds }
  const transaction = copyGroups(pasted, renamed, copies, createLayerResolver(doc))
  return transaction.changed.length
    ? transaction
    : { error: 'The clipboard holds no brushes or entities. Copy some first.' }
})

/** Quake 2's three numbers may be left out. */
const canStoreFaces = (to: Dialect, from: Dialect): boolean =>
  to === from || (to.storesAxes === from.storesAxes && to.extras === 'quake2' && from.extras === 'none')

/** TrenchBroom copies world brushes without an entity around them. */
function wrapInEntity(text: string): Uint8Array {
  const scanner = new Scanner(utf8.encode(text), utf8)
  if (scanner.peekPastComments() !== OPEN_BRACE) return scanner.bytes
  scanner.offset++
  const isBrush = scanner.peekPastComments() === OPEN_PAREN || isAtBrushFlags(scanner)
  return isBrush ? utf8.encode(`{ "classname" "worldspawn" ${text}\n}`) : scanner.bytes
}

/** Refuses those of the arriving keys, values and names that the map's encoding could not take. */
function validatePastedText(doc: MapDocument, pasted: MapDocument): EditError | null {
  const { entities, brushes } = pasted
  const slabs = [...new Set(brushes.values().map(({ slab }) => slab))]
  const textures = new Set(slabs.flatMap((slab) => slab.textures))
  const keys = entities.values().flatMap((entity) => (ownsWorldBrushes(entity) ? [] : getPortableKeys(entity)))
  const words = new Set([
    ...keys.flatMap(({ key, value }) => [key, value]),
    ...(hasMaterials(doc.dialect) ? slabs.flatMap(({ materials }) => materials) : []),
    ...textures,
    ...Array.from(getGroupTree(pasted).groups.values(), ({ name }) => name),
  ])
  return Array.from(words, (word) => validateEncodableText(doc, word)).find(Boolean) ?? null
}

import type { Task } from '../base/task.ts'
import { SpatialIndex } from '../geometry/spatial-index.ts'
import type { MapDocument } from './document.ts'
import type { Id } from './id-table.ts'
import { getObjectSolid } from './solids.ts'

/** Where a document's objects are. It changes in place, following each transaction's ids. */
export interface DocumentSpatialIndex {
  index: SpatialIndex
  /** Brushes without a volume, which are kept and saved but cannot be drawn or picked. */
  readonly invalidBrushes: Set<Id>
}

const IDS_PER_STEP = 512

function indexObject(documentIndex: DocumentSpatialIndex, doc: MapDocument, id: Id): void {
  const solid = getObjectSolid(doc, id)
  documentIndex.index.set(id, solid)
  if (solid?.volume === 0 && doc.brushes.get(id)) documentIndex.invalidBrushes.add(id)
  else documentIndex.invalidBrushes.delete(id)
}

export function* buildDocumentIndexTask(doc: MapDocument): Task<DocumentSpatialIndex> {
  const documentIndex: DocumentSpatialIndex = { index: new SpatialIndex(), invalidBrushes: new Set() }
  for (let first = 0; first < doc.nextId; first += IDS_PER_STEP) {
    indexRange(documentIndex, doc, first, Math.min(first + IDS_PER_STEP, doc.nextId))
    yield first / doc.nextId
  }
  return documentIndex
}

function indexRange(documentIndex: DocumentSpatialIndex, doc: MapDocument, first: Id, end: Id): void {
  for (let id = first; id < end; id++) indexObject(documentIndex, doc, id)
}

export function updateDocumentIndex(
  documentIndex: DocumentSpatialIndex,
  doc: MapDocument,
  changed: readonly Id[],
): void {
  if (changed.length > doc.nextId / 2) {
    // Starting over saves removing each, and gives tight bounds again.
    documentIndex.index = new SpatialIndex()
    indexRange(documentIndex, doc, 0, doc.nextId)
  } else for (const id of changed) indexObject(documentIndex, doc, id)
}

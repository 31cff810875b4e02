import type { MapDocument } from '../../document/document.ts'
import { getSelectedBrushes, type Selection } from '../../document/selection.ts'
import { createTransaction, type EditResult } from '../../document/transaction.ts'

/** Marks or unmarks the selected brushes as detail. */
export function setDetail(doc: MapDocument, selection: Selection, detail: boolean): EditResult {
  if (!doc.dialect.hasBrushFlags) {
    return { error: `A ${doc.dialect.title} map has no detail mark. Use a func_detail, if your compiler knows it.` }
  }
  const brushes = getSelectedBrushes(doc, selection)
    .filter((brush) => brush.detail !== detail)
    .map((brush) => ({ ...brush, detail }))
  return createTransaction(doc, detail ? 'Mark as Detail' : 'Unmark as Detail', { brushes }, selection)
}

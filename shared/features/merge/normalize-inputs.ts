// The merged file is made of both sides' text, so the three files are first brought into one form.
import type { MapDocument } from '../../document/document.ts'
import type { EditError } from '../../document/transaction.ts'
import { readMap } from '../../formats/map/read-map.ts'
import { serializeMap } from '../../formats/map/write-map.ts'
import { areDialectsCompatible } from '../diff/compare-brushes.ts'
import { RAW_CODEC } from './output.ts'
import { mapVersions, MERGE_SIDES, type ThreeWay, chooseValue, mapSides } from './versions.ts'

const BYTE_ORDER_MARK = '\xef\xbb\xbf'

/** Without faces, a map's dialect is only a guess. */
export const hasFaces = (doc: MapDocument): boolean => doc.brushes.values().some(({ faceCount }) => faceCount > 0)

/** The writer copies source text, so an edited document is serialized and parsed again. */
export const rereadDocument = (doc: MapDocument): MapDocument => readMap(serializeMap(doc), doc.base.encoding)

const hasByteOrderMark = ({ base }: MapDocument): boolean =>
  RAW_CODEC.decode(base.bytes.subarray(0, BYTE_ORDER_MARK.length)) === BYTE_ORDER_MARK

/** The maps with the line ends and the byte-order mark of the side that changed them, or else with ours. */
export function normalizeInputs(docs: ThreeWay<MapDocument>): ThreeWay<MapDocument> | EditError {
  const { ours, theirs } = mapSides((side) => docs[side].dialect)
  if (!areDialectsCompatible(ours, theirs) && MERGE_SIDES.every((side) => hasFaces(docs[side]))) {
    return {
      error: `Our map is ${ours.title} and theirs is ${theirs.title}. Convert all three maps to one dialect, then merge.`,
    }
  }
  const merged = <T>(valueOf: (doc: MapDocument) => T): T => {
    const values = mapVersions((version) => valueOf(docs[version]))
    return docs.base.base.bytes.length > 0 ? chooseValue(values) : values.ours
  }
  const lineEnd = merged((doc) => doc.base.style.lineEnd)
  const marked = merged(hasByteOrderMark)
  const isOdd = (doc: MapDocument): boolean =>
    hasByteOrderMark(doc) !== marked &&
    doc.base.bytes.some((byte, at) => byte > 0x7f && (marked || at >= BYTE_ORDER_MARK.length))
  if (MERGE_SIDES.some((side) => isOdd(docs[side]))) {
    return {
      error:
        'Only one side begins with a UTF-8 byte-order mark, and the text is not plain ASCII. Save both in one encoding, then merge.',
    }
  }
  return mapVersions((version) => {
    const doc = docs[version]
    const { bytes, style, encoding } = doc.base
    if (style.lineEnd === lineEnd && hasByteOrderMark(doc) === marked) return doc
    const text = RAW_CODEC.decode(bytes.subarray(hasByteOrderMark(doc) ? BYTE_ORDER_MARK.length : 0))
    const lines = style.lineEnd === lineEnd ? text : text.replaceAll(/\r*\n|\r/g, lineEnd)
    return readMap(RAW_CODEC.encode(marked ? BYTE_ORDER_MARK + lines : lines), encoding)
  })
}

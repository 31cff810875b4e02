import { pasteText } from '../edit/copy/clipboard.ts'
import { convertPastedText } from '../features/convert/pasted-text.ts'
import { getMapFormat } from '../formats/map/map-format.ts'

/** Pastes text of any dialect, as the editor does. */
export const pasteAnyDialect = (into, text) => pasteText(into, convertPastedText(text, getMapFormat(into)).text)

import * as fc from 'fast-check'
import { getAllObjectIds, selectObjects } from '../document/selection.ts'
import { copyAsText, pasteText } from '../edit/copy/clipboard.ts'
import { duplicateObjects } from '../edit/copy/duplicate.ts'
import { createBox } from '../edit/create.ts'
import { deleteObjects } from '../edit/delete.ts'
import { getKeyOwners, getKeyRows, removeKey, renameKey, setKey } from '../edit/entities/keys.ts'
import { changeFaceField, setTexture } from '../edit/faces/face-fields.ts'
import { moveObjects } from '../edit/move.ts'

const WORDS = ['plain', 'C:\\dir\\', 'two words', '// a', '{', '[', '#1', 'caf\xe9', '12', 'func_group', '']

function pickKeyRow(doc, selection, choice) {
  const rows = getKeyRows(getKeyOwners(doc, selection))
  return rows[choice % rows.length]
}

const EDITS = {
  move: (doc, selection, choice) => moveObjects(doc, selection, [16, -0.1, choice], choice % 2 === 0),
  duplicate: (doc, selection) => duplicateObjects(doc, selection, [8, 0, 0], true),
  delete: (doc, selection) => deleteObjects(doc, selection),
  paste: (doc, selection) => pasteText(doc, copyAsText(doc, selection)),
  draw: (doc, _, choice) =>
    createBox(doc, { min: [0, 0, 0], max: [8, 0.1, choice + 1] }, { texture: 'new', scale: 0.5 }),
  texture: (doc, selection, _, word) => setTexture(doc, selection, word),
  scale: (doc, selection, choice) => changeFaceField(doc, selection, 'scaleT', () => 1e-7 + choice),
  addKey: (doc, selection, choice, word) => setKey(doc, selection, { key: `k${choice}`, overriddenBy: 0 }, word),
  setKey: (doc, selection, choice, word) => setKey(doc, selection, pickKeyRow(doc, selection, choice), word),
  renameKey: (doc, selection, choice, word) => renameKey(doc, selection, pickKeyRow(doc, selection, choice), word),
  removeKey: (doc, selection, choice) => removeKey(doc, selection, pickKeyRow(doc, selection, choice)),
}

/** Edits that fit any map. `mask` says which of its objects are selected. */
export const arbitraryEdits = fc.array(
  fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS)),
    mask: fc.nat(255),
    choice: fc.nat(9),
    word: fc.constantFrom(...WORDS),
  }),
  { minLength: 1, maxLength: 6 },
)

/** Makes the edits in turn. Returns `{ doc, selection, transaction }` for each that changed something. */
export function replayEdits(start, edits) {
  const steps = []
  for (const { kind, mask, choice, word } of edits) {
    const doc = steps.at(-1)?.transaction.doc ?? start
    const selection = selectObjects(getAllObjectIds(doc).filter((_, index) => (mask >> (index % 8)) & 1))
    const transaction = EDITS[kind](doc, selection, choice, word)
    if (transaction.changed?.length) steps.push({ doc, selection, transaction })
  }
  return steps
}

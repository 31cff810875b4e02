import { expect, test } from 'vitest'
import { getWadKey } from '../document/document.ts'
import { selectObjects } from '../document/selection.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, serializeToText } from '../testing/map-text.ts'
import { createTestSession } from '../testing/sessions.ts'
import { duplicateObjects } from './copy/duplicate.ts'
import { createBox } from './create.ts'
import { setTexture } from './faces/face-fields.ts'

function createSession(keys = '') {
  const session = createTestSession(
    `// Game: Quake\n${formatEntityBlock('worldspawn', keys, formatCube(0, FACE_ENDS[220]))}`,
  )
  session.findWadEntry = (texture) => ({ wall: 'walls.wad', rune: 'runes.wad', glyph: 'runes.wad' })[texture]
  const applyTexture = (name) => session.dispatch(({ doc }) => setTexture(doc, selectObjects([1]), name))
  return { session, applyTexture, readKey: () => getWadKey(session.getState().doc) }
}

test.each([
  ['', '"wad" "runes.wad"'],
  ['"wad" "a.wad;"\n', '"wad" "a.wad;runes.wad"'],
  ['"_wad" "a.wad"\n', '"_wad" "a.wad;runes.wad"'],
])('applying a texture adds its WAD to the keys %j once, in the same undo step', async (keys, expectedLine) => {
  const { session, applyTexture } = createSession(keys)
  const original = serializeToText(session.getState().doc)
  await applyTexture('rune')
  await applyTexture('glyph')
  expect(serializeToText(session.getState().doc).match(/"_?wad".*"/g)).toEqual([expectedLine])
  await session.navigateHistory('undo', 2)
  expect(serializeToText(session.getState().doc)).toBe(original)
})

test('a new brush adds its WAD, and a duplicate does not', async () => {
  const { session, readKey } = createSession()
  await session.dispatch(({ doc }) => duplicateObjects(doc, selectObjects([1]), [64, 0, 0], true))
  expect([session.getState().doc.brushes.size, readKey()]).toEqual([2, ''])
  await session.dispatch(({ doc }) => createBox(doc, { min: [0, 0, 0], max: [8, 8, 8] }, { texture: 'wall', scale: 1 }))
  expect(readKey()).toBe('walls.wad')
})

test('both keys are read, in the order of the game’s compiler', () => {
  expect(createSession('"wad" "a.wad"\n"_wad" "b.wad"\n').readKey()).toBe('b.wad;a.wad')
})

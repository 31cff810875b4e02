import { setImmediate } from 'node:timers/promises'
import type { ReactElement } from 'react'
import { expect, test, vi } from 'vitest'
import { selectObjects } from '#shared/document/selection.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { CANCELLED_EDIT } from '#shared/session/map-session.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { createMissingSizeError } from '#shared/texturing/texture-size.ts'
import { dismissDialog, hasDialog, useDialogs, type AnswerProps } from '../platform/dialogs.ts'
import { getCatalogueStore } from './catalogue.ts'
import { getTextureSize, withTextureSizes } from './sizes.ts'
import { invalidateTextures } from './texture-versions.ts'

vi.mock('../platform/host.ts', () => ({
  host: { textureSizes: async (_, names) => names.map(() => ({ width: 64, height: 32 })) },
}))

const addToCatalogue = (session, name) =>
  getCatalogueStore(session).setState({ byKey: new Map([[name, { name, source: 0, size: null }]]) })

/** Sets the texture of brush 1 to a name that contains the width of `name`. */
const dispatchWidthEdit = (session, name) =>
  session.dispatch(
    withTextureSizes(session, ({ doc }, getSize) =>
      getSize(name) ? setTexture(doc, selectObjects([1]), `w${getSize(name)!.width}`) : createMissingSizeError(name),
    ),
  )

function getBrushTexture(session) {
  const { slab, firstFace } = session.getState().doc.brushes.get(1)
  return slab.textures[firstFace]
}

async function submitSize(size) {
  await expect.poll(hasDialog).toBe(true)
  const { props } = useDialogs.getState().dialog!.element as ReactElement<AnswerProps<unknown>>
  props.answer(size)
}

test('reads a size from the host, and edits synchronously once it is known', async () => {
  const session = createTestSession()
  addToCatalogue(session, 'wall')
  await dispatchWidthEdit(session, 'WALL')
  expect(getBrushTexture(session)).toBe('w64')
  await session.navigateHistory('undo')
  void dispatchWidthEdit(session, 'wall')
  expect(getBrushTexture(session)).toBe('w64')
  expect(getTextureSize(createTestSession(), 'wall')).toBeUndefined()
})

test('a typed size applies to the maps of that game, until the image is found', async () => {
  const [session, other] = [createTestSession(), createTestSession()]
  await Promise.all([dispatchWidthEdit(session, 'lost'), submitSize({ width: 48, height: 48 })])
  expect(getBrushTexture(session)).toBe('w48')
  invalidateTextures(session, 'all')
  for (const each of [session, other]) expect(getTextureSize(each, 'LOST')).toEqual({ width: 48, height: 48 })
  const { doc } = other.getState()
  other.setGame(doc.game === 'quake' ? 'halfLife' : 'quake', doc.definitions)
  expect(getTextureSize(other, 'lost')).toBeUndefined()
  addToCatalogue(session, 'lost')
  await dispatchWidthEdit(session, 'lost')
  expect(getBrushTexture(session)).toBe('w64')
})

test('a tool texture prompts for its size, and dismissing the prompt cancels the edit', async () => {
  const session = createTestSession()
  const { doc } = session.getState()
  const editing = dispatchWidthEdit(session, 'special/nodraw')
  await expect.poll(hasDialog).toBe(true)
  dismissDialog()
  expect(await editing).toBe(CANCELLED_EDIT)
  expect(session.getState().doc).toBe(doc)
})

test('a map that closes while a size is read shows no prompt', async () => {
  const session = createTestSession()
  const editing = dispatchWidthEdit(session, 'unknown')
  session[Symbol.dispose]()
  await setImmediate()
  expect(hasDialog()).toBe(false)
  expect(await editing).toBe(CANCELLED_EDIT)
})

import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { resolveTargetFaces } from '../../texturing/resolved-face.ts'
import { getTextureSetSlot } from '../../texturing/texture-sets.ts'
import {
  createBlockMap,
  FRONT,
  getFaceByRef,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { hollowBrushes } from '../brushes/csg.ts'
import { createBox } from '../create.ts'
import { applyTextureSet, withTextureSet } from './apply-texture-set.ts'
import { changeFaceField, setTexture } from './face-fields.ts'

const SET = {
  name: 'Castle',
  floor: { texture: 'tiles', scale: 0.25 },
  wall: { texture: 'brick', scale: 2 },
  ceiling: { texture: '{grate', scale: 4 },
}

function expectSetApplied(doc, selection = selectAllObjects(doc)) {
  const faces = resolveTargetFaces(doc, selection)
  expect(faces.length).toBeGreaterThan(0)
  for (const { texture, plane, projection } of faces) {
    const expected = SET[['ceiling', 'wall', 'floor'][Math.round(plane.normal[2]) + 1]]
    expect({ texture, scale: projection.s.scale }).toEqual(expected)
  }
}

test('a slope of 45° is a floor, and a steeper one a wall', () => {
  const normals = [45, 46, 134, 135].map((degrees) => [0, 0, Math.cos((degrees * Math.PI) / 180)])
  expect(normals.map(getTextureSetSlot)).toEqual(['floor', 'wall', 'wall', 'ceiling'])
})

test.each(['510', '220', 'quake'])('a set applies by direction in dialect %s', (dialect) => {
  const doc = createBlockMap(dialect)
  expectSetApplied(roundTripResult(applyTextureSet(doc, selectAllObjects(doc), SET)))
})

test('mirrors stay, and tool faces change only if they are selected as faces', () => {
  const mirrored = changeFaceField(createBlockMap(), selectFaceRefs(FRONT), 'scaleS', () => -1).doc
  const { doc } = setTexture(mirrored, selectFaceRefs(TOP), 'special/sky')
  const applied = roundTripResult(applyTextureSet(doc, selectAllObjects(doc), SET))
  expect(getFaceByRef(applied, FRONT).projection.s.scale).toBe(-2)
  expect(getFaceByRef(applied, TOP).texture).toBe('special/sky')
  expect(getFaceByRef(applyTextureSet(doc, selectFaceRefs(TOP, FRONT), SET).doc, TOP).texture).toBe('tiles')
})

test('a new box has the set, with its mask, and so has the room that is hollowed from it', () => {
  const box = { min: [512, 0, 0], max: [768, 256, 256] }
  const { doc, selection } = createBox(createBlockMap(), box, { texture: 'a', scale: 1, textureSet: SET })
  expectSetApplied(doc, selection)
  expect(resolveTargetFaces(doc, selection).find(({ texture }) => texture === '{grate').material).toBe('wld_masked')
  const room = runToCompletion(withTextureSet(hollowBrushes.asTask(doc, selection, 16), SET))
  expectSetApplied(room.doc, room.selection)
})

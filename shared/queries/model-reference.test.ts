import { expect, test } from 'vitest'
import { createDefinitions } from '../games/definitions.ts'
import { transformPoint } from '../geometry/affine.ts'
import { createEntityMap, parseFgdText } from '../testing/entities.ts'
import { getModelReference } from './model-reference.ts'

const getReference = (className, keys = {}, overrides = {}) => {
  const doc = { ...createEntityMap([[className, keys]]), ...overrides }
  return getModelReference(doc, doc.entities.get(2)!)!
}

test('the model key takes precedence over the class', () => {
  const flag = getReference('item_ctfflag', { model: 'models\\own.mdl', skin: '2', origin: '0 0 8', angles: '0 90 0' })
  expect(flag).toMatchObject({ path: 'models/own.mdl', pathKey: 'model', skin: 2 })
  expect(transformPoint(flag.placement, [1, 0, 0])).toEqual([0, 1, 8])
  expect(getReference('weapon_pp9')).toMatchObject({ path: 'models/w_p99.mdl', pathKey: null })
  expect(transformPoint(getReference('env_glow', { scale: '0.5' }).placement, [0, 0, 8])).toEqual([0, 0, 4])
  expect(getReference('trigger_relay')).toBeNull()
})

const { classes } = await parseFgdText(`
  @PointClass model({{ a > 1 -> "no.mdl", spawnflags & 2 -> ":big.bsp", type == 3 -> { "path": "b.mdl", "skin": 1 }, "c.bsp" }}) = box []
  @PointClass model({ "path": file, "frame": frame }) = prop []`)

test.each([
  ['box', { spawnflags: '6' }, { path: 'big.bsp' }],
  ['box', { type: '3' }, { path: 'b.mdl', skin: 1 }],
  ['box', { spawnflags: '1' }, { path: 'c.bsp', skin: 0 }],
  ['prop', { file: 'd.mdl', frame: '4' }, { path: 'd.mdl', pathKey: 'file', sequence: 4 }],
])('the cases of model() select the model of %s with %o', (className, keys, expected) => {
  expect(getReference(className, keys, { game: 'quake', definitions: createDefinitions(classes) })).toMatchObject(
    expected,
  )
})

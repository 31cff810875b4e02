import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { hasKey } from '../document/entity.ts'
import { getAllObjectIds, selectObjects } from '../document/selection.ts'
import { transformObjects } from '../edit/transform.ts'
import { createDefinitions } from '../games/definitions.ts'
import { transformPoint } from '../geometry/affine.ts'
import { createReflection, createRotation, transformDirection } from '../geometry/transforms.ts'
import { distance } from '../geometry/vec3.ts'
import { createEntityMap, getEntityKeys, parseFgdText } from '../testing/entities.ts'
import { forAll } from '../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import { getArrowDirection, getInGameTransform } from './entity-appearance.ts'
import { getLightColour, getLightDirection } from './lights.ts'

const O = [0, 0, 0]
const queryEntity = (query, doc) => query(doc, doc.entities.get(2))
const transformAll = (doc, affine) => transformObjects(doc, selectObjects(getAllObjectIds(doc)), affine, true, '').doc

test.each([
  ['510', 'light_spot', { angles: '270 0 0' }, [0, 0, -1]],
  ['510', 'item_generic', { angles: '90 0 0' }, [0, 0, 1]],
  ['510', 'info_player_start', { angles: '90 0 0' }, [0, 0, -1]],
  ['510', 'info_player_start', { angle: '270' }, [0, -1, 0]],
  ['510', 'func_door', { angles: '0 -2 0' }, [0, 0, -1]],
  ['510', 'func_door', {}, [1, 0, 0]],
  ['510', 'func_door_rotating', { angles: '0 90 0' }, null],
  ['510', 'light', { angles: '270 0 0' }, null],
  ['510', 'trigger_relay', {}, null],
  ['quake', 'light', { mangle: '90 0 0' }, [0, 1, 0]],
])('the arrow in %s of %s %j', (dialect, className, keys, arrow) => {
  expect(queryEntity(getArrowDirection, createEntityMap([[className, keys]], dialect))).toEqual(arrow)
})

test('arrows turn and mirror with their entities, and brush entities never gain an origin', () => {
  const className = fc.constantFrom(
    'light_spot',
    'item_generic',
    'info_player_start',
    'func_door',
    'func_wall',
    'env_shooter',
  )
  const angles = fc.constantFrom('0 0 0', '0 -1 0', '0 -2 0', '270 0 0', '20 135 0', '-35 10 15')
  const pole = fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 2, 3])
  const affine = fc.oneof(
    pole.map((normal) => createReflection(O, normal)),
    fc.tuple(pole, fc.nat(23)).map(([axis, steps]) => createRotation(O, axis, steps * 15)),
  )
  return forAll(
    [fc.constantFrom('510', 'quake'), className, angles, affine],
    (dialect, name, value, turn) => {
      const before = createEntityMap([[name, { angles: value }]], dialect)
      const doc = transformAll(before, turn)
      if (name.startsWith('func_')) expect(hasKey(doc.entities.get(2), 'origin')).toBe(false)
      if (name === 'func_wall') expect(queryEntity(getArrowDirection, doc)).toBeNull()
      else
        expect(
          distance(
            queryEntity(getArrowDirection, doc),
            transformDirection(turn, queryEntity(getArrowDirection, before)),
          ),
        ).toBeLessThan(1e-6)
    },
    400,
  )
})

test('definitions tell a model from a marker, and a sliding door of a mod', async () => {
  const left = createRotation(O, [0, 0, 1], 90)
  expect(getEntityKeys(transformAll(createEntityMap([['weapon_pp9', { angles: '0 -1 0' }]]), left), 2).angles).toBe(
    '0 89 0',
  )
  const { classes } = await parseFgdText('@SolidClass = func_gate [ lip(integer) angles(string) ]')
  expect(
    getEntityKeys(transformAll(createEntityMap([['func_gate']], '220', createDefinitions(classes)), left), 2),
  ).toEqual({ angles: '0 90 0' })
})

test.each([
  ['510', 'light', { _light: '9 8 7 300' }, [[9, 8, 7], null]],
  [
    '510',
    'light_environment',
    { angles: '270 0 0', _light: '1 2 3' },
    [
      [1, 2, 3],
      [0, 0, -1],
    ],
  ],
  ['quake', 'light', { _color: '1 0.2 0' }, [[255, 51, 0], null]],
  [
    'quake',
    'light',
    { target: 'spot', angle: '60' },
    [
      [255, 255, 255],
      [0, -1, 0],
    ],
  ],
])('the light in %s of %s %j', (dialect, className, keys, light) => {
  const doc = createEntityMap(
    [
      [className, keys],
      ['info_null', { targetname: 'spot', origin: '0 -64 0' }],
    ],
    dialect,
  )
  expect([getLightColour, getLightDirection].map((query) => queryEntity(query, doc))).toEqual(light)
  expect(getLightColour(doc, doc.entities.get(3))).toBeNull()
})

test('a ghost turns about the origin brush, or else about the centre', () => {
  const ghost = (className, ...rest) =>
    queryEntity(
      getInGameTransform,
      parseMapText(formatEntityBlock('worldspawn', formatCube()) + formatEntityBlock(className, ...rest, formatCube())),
    )
  const angles = '"angles" "0 90 0"\n'
  const hinge = formatCube(64, FACE_ENDS[510].replace('wall', 'special/origin'))
  expect(transformPoint(ghost('func_wall', angles), O)).toEqual([64, 0, 0])
  expect(transformPoint(ghost('func_door_rotating', angles, hinge), O)).toEqual([128, -64, 0])
  expect([ghost('func_wall'), ghost('func_door', angles), ghost('trigger_hurt', angles)]).toEqual([null, null, null])
})

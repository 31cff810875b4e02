import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { selectObjects } from '../../document/selection.ts'
import { createScaling, createTranslation } from '../../geometry/affine.ts'
import { createReflection, createRotation } from '../../geometry/transforms.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { selectAllObjects } from '../../testing/texels.ts'
import { transformObjects } from '../transform.ts'

const O = [0, 0, 0]
const TRANSFORMS = {
  left: createRotation(O, [0, 0, 1], 90),
  right: createRotation(O, [0, 0, 1], -90),
  'tip down': createRotation(O, [0, 1, 0], 30),
  'stand up': createRotation(O, [0, 1, 0], -90),
  'mirror x': createReflection(O, [1, 0, 0]),
  'mirror z': createReflection(O, [0, 0, 1]),
  move: createTranslation([0.1, 0, 8]),
  stretch: createScaling([2, 1, 1], O),
}

function createMapWithEntity(dialect, className, keys) {
  const cube = formatCube(0, FACE_ENDS[dialect])
  const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${String(value)}"\n`)
  const brushes = /^(func|trigger)_/.test(className) ? [cube, cube] : []
  return parseMapText(formatEntityBlock('worldspawn', cube) + formatEntityBlock(className, ...lines, ...brushes))
}

const getKeys = (doc) =>
  Object.fromEntries(
    doc.entities
      .get(2)
      .keys.slice(1)
      .map(({ key, value }) => [key, value]),
  )
const transformSelection = (doc, affine, selection = selectAllObjects(doc)) =>
  transformObjects(doc, selection, affine, true, '').doc

test.each([
  ['510', 'light', { origin: '177.043 0 1' }, 'move', { origin: '177.143 0 9' }],
  ['510', 'light', {}, 'move', { origin: '0.1 0 8' }],
  ['510', 'light', { origin: '8 0 1' }, 'left', { origin: '0 8 1' }],
  ['510', 'item_generic', { Angles: '10 300 5' }, 'left', { Angles: '10 30 5' }],
  ['510', 'item_generic', { angles: '10 30 5' }, 'mirror x', { angles: '10 150 -5' }],
  ['510', 'item_generic', { angles: '10 30 5' }, 'mirror z', { angles: '-10 30 -5' }],
  ['510', 'item_generic', { angles: '0 45 0' }, 'stretch', { angles: '0 45 0' }],
  ['510', 'item_generic', {}, 'tip down', { angles: '-30 0 0' }],
  ['510', 'info_player_start', {}, 'left', { angles: '0 90 0' }],
  ['510', 'info_player_start', {}, 'mirror z', {}],
  ['510', 'light_spot', { angles: '270 0 0' }, 'left', { angles: '270 0 0' }],
  ['510', 'light_spot', { angles: '270 0 0' }, 'mirror z', { angles: '90 180 0' }],
  ['510', 'light_spot', { angles: '270 0 0' }, 'stand up', { angles: '0 0 0' }],
  ['220', 'light_environment', { angles: '0 0 0', pitch: '-40' }, 'tip down', { angles: '-70 0 0', pitch: '-70' }],
  ['220', 'light_environment', { angles: '0 0 0', pitch: '-40' }, 'left', { angles: '0 90 0', pitch: '-40' }],
  ['220', 'ambient_generic', { pitch: '100' }, 'tip down', { pitch: '100' }],
  ['quake', 'monster_army', {}, 'right', { angle: '270' }],
  ['quake', 'misc_model', { angle: '0' }, 'tip down', { angles: '-30 0 0' }],
  ['quake', 'light', { angle: '40', mangle: '0 -45 0' }, 'left', { angle: '40', mangle: '90 -45 0' }],
  ['quake', 'info_intermission', { mangle: '10 0 0' }, 'tip down', { mangle: '40 0 0' }],
  ['510', 'func_door', {}, 'left', { angles: '0 90 0' }],
  ['510', 'func_door', { angles: '0 -1 0' }, 'left', { angles: '0 -1 0' }],
  ['510', 'func_door', { angles: '0 -1 0' }, 'mirror z', { angles: '0 -2 0' }],
  ['510', 'func_door', { angles: '0 0 0' }, 'tip down', { angles: '30 0 0', lip: '55.425626' }],
  ['quake', 'func_door', { angle: '0' }, 'stand up', { angle: '-1' }],
  ['quake', 'func_door', { angle: '-2' }, 'stand up', { angle: '0' }],
  ['quake', 'trigger_push', { angle: '90' }, 'right', { angle: '360' }],
  ['quake', 'trigger_once', { angle: '0' }, 'left', { angle: '0' }],
  ['510', 'func_door_rotating', { angles: '0 90 0', origin: '8 0 0' }, 'left', { angles: '0 90 0', origin: '0 8 0' }],
  ['510', 'func_wall', {}, 'move', {}],
  ['quake', 'func_wall', { origin: '8 0 0' }, 'move', { origin: '8 0 0' }],
])('%s %s %j, %s', (dialect, className, keys, name, expected) => {
  expect(getKeys(transformSelection(createMapWithEntity(dialect, className, keys), TRANSFORMS[name]))).toEqual(expected)
})

test('a brush entity keeps its keys when only some of its brushes turn', () => {
  const keys = { angles: '0 0 0', origin: '8 0 0' }
  expect(
    getKeys(transformSelection(createMapWithEntity('510', 'func_door', keys), TRANSFORMS.left, selectObjects([3]))),
  ).toEqual(keys)
})

test('a model turned there and back has its angles again', () => {
  const degrees = (min, max) => fc.integer({ min, max })
  const axis = fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 2, 3])
  return forAll(
    [degrees(-80, 80), degrees(1, 358), degrees(-170, 170), axis, degrees(0, 360)],
    (pitch, yaw, roll, pole, turn) => {
      const doc = createMapWithEntity('510', 'item_generic', { angles: `${pitch} ${yaw} ${roll}` })
      const back = transformSelection(
        transformSelection(doc, createRotation(O, pole, turn)),
        createRotation(O, pole, -turn),
      )
      getKeys(back)
        .angles.split(' ')
        .forEach((text, index) => expect(Number(text)).toBeCloseTo([pitch, yaw, roll][index], 3))
    },
  )
})

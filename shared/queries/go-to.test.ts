import { expect, test } from 'vitest'
import { createEntityMap } from '../testing/entities.ts'
import { parseMapText, SMALL_MAP } from '../testing/map-text.ts'
import { resolveGoToTarget } from './go-to.ts'
import { createNumberLookup, describeNumbers } from './numbering.ts'

const doc = parseMapText(SMALL_MAP)

test.each([
  '12 -34.5 6',
  '(12, -34.5, 6)',
  ' 12,-34.5,6 ',
  'x 12  y −34.5 z 6',
  'X: 12; Y: -34.5; Z: 6',
  'Entity weapon_mp9 @ (  12,-34.5,   6)',
  '"origin" "12 -3.45e1 6"',
])('%s is a point', (text) => {
  expect(resolveGoToTarget(doc, text)).toEqual({ point: [12, -34.5, 6] })
})

test.each([
  ['Error: Entity 1, Brush 1, Side 3: plane with no normal at 1 2 3', 5],
  ['entity 2', 6],
  ['Brush #1', 2],
])('%s is object %i', (text, id) => {
  expect(resolveGoToTarget(doc, text)).toEqual({ ids: [id] })
})

test('the numbers of every object lead back to it', () => {
  const numbersOf = createNumberLookup(doc)
  for (let id = 0; id < doc.nextId; id++)
    expect(resolveGoToTarget(doc, describeNumbers(numbersOf(id)))).toEqual({ ids: [id] })
})

test('a name comes first, and gives all that hold it', () => {
  const named = createEntityMap([
    ['light', { targetname: 'brush 0' }],
    ['light', { targetname: 'brush 0' }],
  ])
  expect(resolveGoToTarget(named, 'brush 0')).toEqual({ ids: [2, 3] })
})

test.each([
  ['Entity 9', /last is 3/],
  ['Entity 1, Brush 2', /last is 1/],
  ['Entity 2, Brush 0', /nor any other/],
  ['1,5 2 3', /with a point/],
  ['1 2', /not three/],
])('%s is refused', (text, reason) => {
  expect(resolveGoToTarget(doc, text).error).toMatch(reason)
})

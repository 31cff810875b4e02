import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { forAll } from '../../testing/for-all.ts'
import { readPointfile } from './pointfile.ts'
import { readPortalFile } from './portal-file.ts'

const parsePointfile = (text) => runToCompletion(readPointfile(Buffer.from(text)))
const parsePortals = (text) => runToCompletion(readPortalFile(Buffer.from(text)))

function getErrorText(read, text) {
  try {
    return read(text)
  } catch (error) {
    return error.describe('a')
  }
}

test('a line reads the same from points and from segments, whichever way those are written', () => {
  const steps = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 2, maxLength: 8 })
  return forAll([steps, fc.constantFrom('\n', '\r\n', ' \n\n'), fc.boolean()], (lengths, end, flipped) => {
    const points = [[-8.5, 0, 0]]
    const corners = [points[0]]
    for (const [leg, length] of lengths.entries()) {
      for (let step = 0; step < length; step++) points.push(points.at(-1).with(leg % 3, points.at(-1)[leg % 3] - 2))
      corners.push(points.at(-1))
    }
    const segments = corners.slice(1).map((corner, at) => (flipped ? [corner, corners[at]] : [corners[at], corner]))
    expect(parsePointfile(`\uFEFF${points.map((point) => point.join(' ')).join(end)}`)).toEqual([corners])
    expect(parsePointfile(segments.map(([a, b]) => `${a.join(' ')} - ${b.join('\t')}${end}`).join(''))).toEqual([
      corners,
    ])
  })
})

test('an empty pointfile has no line, and segments that do not meet are not joined', () => {
  expect(parsePointfile('')).toEqual([])
  expect(parsePointfile('0 0 0 - 1 0 0\n5 5 5 - 6 5 5')).toHaveLength(2)
})

const CORNERS = '(0 0 0 ) (64 0 0 ) (64 -8.5 32)'

test.each([
  `ZPRT 1\r\n2\r\n1\r\n70 3 0 1 ${CORNERS}\r\n`,
  `ZPRT 1\n2 1\n70 3 0 1 ${CORNERS}`,
  `PRT1\n2\n1\n3 0 1 ${CORNERS}`,
  `PRT1\n2\n1\n1\n3 0 1 0 ${CORNERS}\n3 0 ${CORNERS}`,
  `PRT2\n5\n2\n1\n3 0 1 ${CORNERS}\n0 1 -1`,
  `PRT1-AM\n2\n1\n5\n3 0 1 ${CORNERS}\n0\n1`,
  `2\n1\n1\n1\n3 0 1 ${CORNERS}`,
])('%j has one portal', (text) => expect(parsePortals(text).map(String)).toEqual(['0,0,0,64,0,0,64,-8.5,32']))

test.each([
  [parsePointfile, '0 0 0\n1,5 0 0', 'a:2: Expected a point'],
  [parsePointfile, '0 0 1e99', 'a:1: The point is outside'],
  [parsePointfile, '\0\0', 'a:1: This is UTF-16 or binary'],
  [parsePointfile, '1'.repeat(20_000), 'a:1: The line is too long'],
  [parsePointfile, '0 0 0\n9 0 0\n'.repeat(50_001), 'a:100001: The line has more than'],
  [parsePortals, '{\n"classname"', 'a:1: This is no portal file'],
  [parsePortals, `PRT1\n2\n2\n3 0 1 ${CORNERS}`, 'a:4: The file ends after 1 portals'],
  [parsePortals, `PRT1\n2\n1\n4 0 1 ${CORNERS}`, 'a:4: The portal has 3 corners'],
  [parsePortals, 'PRT1\n2\n1\n3 0 1 (0 0', 'a:4: A corner'],
  [parsePortals, 'PRT1\n2\n999999999', 'a:3: There are more than'],
])('bad input %# names its line and cause', (read, text, message) =>
  expect(getErrorText(read, text)).toContain(message),
)

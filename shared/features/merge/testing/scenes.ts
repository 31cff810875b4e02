import { expect } from 'vitest'
import { getBoxSides } from '../../../geometry/plane.ts'
import { FACE_ENDS, formatEntityBlock, parseMapText } from '../../../testing/map-text.ts'
import { canonicalizeMap, mergeTexts, resolveAllConflicts } from './sides.ts'

export function formatBox(min, max, texture = 'wall', dialect = '510') {
  const faceEnd = FACE_ENDS[dialect].replace('wall', texture)
  const faces = getBoxSides({ min, max }).map(
    (points) => `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${faceEnd}\n`,
  )
  return `{\n${faces.join('')}}\n`
}

/** The six walls around the box from `x` 0 0 to `x` + 512, 384, 256: low then high, for each axis. */
export function formatRoom(x = 0, dialect = '510') {
  const [min, max] = [
    [x - 16, -16, -16],
    [x + 528, 400, 272],
  ]
  return [0, 1, 2].flatMap((axis) => [
    formatBox(min, max.with(axis, min[axis] + 16), 'wall', dialect),
    formatBox(min.with(axis, max[axis] - 16), max, 'wall', dialect),
  ])
}

export const formatEntity = (classname, keys, ...brushes) =>
  formatEntityBlock(
    classname,
    ...Object.entries(keys).map(([key, value]) => `"${key}" "${String(value)}"\n`),
    ...brushes,
  )

/** The content of a map, whatever its order and spelling. */
export const getContent = (text) => canonicalizeMap(parseMapText(text))

/** Asserts that both orders of the sides merge into `expected` without a conflict. */
export function expectCleanMerge(base, first, second, expected) {
  for (const { conflicts, text } of [mergeTexts(base, first, second), mergeTexts(base, second, first)]) {
    expect([conflicts, getContent(text)]).toEqual([[], getContent(expected)])
  }
}

/** Asserts that both orders give one conflict with `message`, and that keeping a side gives its expected map. */
export function expectConflict(base, first, second, message, [expectedFirst, expectedSecond] = [first, second]) {
  for (const [ours, theirs, ...expected] of [
    [first, second, expectedFirst, expectedSecond],
    [second, first, expectedSecond, expectedFirst],
  ]) {
    const { doc, conflicts } = mergeTexts(base, ours, theirs)
    expect(conflicts.map((conflict) => conflict.message)).toEqual([expect.stringContaining(message)])
    expect(['ours', 'theirs'].map((side) => getContent(resolveAllConflicts(doc, side)))).toEqual(
      expected.map(getContent),
    )
  }
}

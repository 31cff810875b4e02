import { expect, test } from 'vitest'
import { decodeLatin1, encodeLatin1 } from '../../testing/map-text.ts'
import { applySplice, FROM_BASE, FROM_FRESH } from './splice.ts'

const spliceText = (...ranges) =>
  decodeLatin1(applySplice(encodeLatin1('abcdef'), { ranges, fresh: encodeLatin1('XY') }))

test('ranges are joined in their order', () => {
  expect(spliceText(FROM_BASE, 4, 6, FROM_FRESH, 0, 2, FROM_BASE, 0, 1)).toBe('efXYa')
})

test.each([[[FROM_BASE, 0, 7]], [[FROM_FRESH, 0, 3]], [[FROM_BASE, -1, 2]], [[FROM_BASE, 3, 2]], [[FROM_BASE, 0]]])(
  'the range %j is refused, not shortened',
  (range) => expect(() => spliceText(...range)).toThrow('do not exist'),
)

import { expect, test } from 'vitest'
import { cross, length } from '../../geometry/vec3.ts'
import { ARCH, formatArchAndPipe } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { parseMapText } from '../../testing/map-text.ts'
import {
  arbitraryRamp,
  BACK,
  createBlockMap,
  expectSeamless,
  FRONT,
  getAllFaceRefs,
  getFaceByRef,
  getFixedSize,
  getTexelGradients,
  getTexelRange,
  isMirrored,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { setTexture } from './face-fields.ts'
import { fitTexture } from './justify.ts'
import { matchTexelDensity } from './match-density.ts'
import { wrapChain } from './wrap.ts'

const getDensity = (doc, ref) => Math.sqrt(length(cross(...getTexelGradients(doc, ref))))

test('every face gets the density of the primary face, and keeps its mirroring', () =>
  forAll(
    [arbitraryRamp()],
    (doc) => {
      const refs = getAllFaceRefs(doc)
      const after = roundTripResult(
        matchTexelDensity(doc, selectFaceRefs(...refs), 1, { getSize: getFixedSize, primaryFace: TOP }),
      )
      expect(getFaceByRef(after, TOP).projection).toEqual(getFaceByRef(doc, TOP).projection)
      for (const ref of refs) {
        expect(getDensity(after, ref) / getDensity(doc, TOP)).toBeCloseTo(1, 4)
        expect(isMirrored(after, ref)).toBe(isMirrored(doc, ref))
      }
    },
    40,
  ))

test('brushes get the default scale, a fitted face keeps its top left, and a tool face is skipped', () => {
  let doc = roundTripResult(fitTexture(createBlockMap(), selectFaceRefs(FRONT), { across: 1, down: 1 }, getFixedSize))
  doc = roundTripResult(setTexture(doc, selectFaceRefs(BACK), 'special/nodraw'))
  const after = roundTripResult(matchTexelDensity(doc, selectAllObjects(doc), 0.25, { getSize: getFixedSize }))
  expect(getTexelRange(after, FRONT)).toEqual([0, 0, 96 * 4, 40 * 4])
  expect(getFaceByRef(after, BACK).projection).toEqual(getFaceByRef(doc, BACK).projection)
  expect(matchTexelDensity(doc, selectFaceRefs(BACK), 1, { getSize: getFixedSize }).error).toMatch(/tool textures/)
})

test.for([false, true])('a wrap stays seamless, with asOne %s', (asOne) => {
  const selection = selectFaceRefs(...ARCH.underside)
  const doc = roundTripResult(wrapChain(parseMapText(formatArchAndPipe()), selection, ARCH.underside))
  const after = roundTripResult(matchTexelDensity(doc, selection, 0.25, { getSize: getFixedSize }, asOne))
  expectSeamless(after, ARCH.underside)
  for (const ref of ARCH.underside) expect(getDensity(after, ref)).toBeCloseTo(4, 4)
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import { wrapChain } from '#shared/edit/faces/wrap.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { formatArchAndPipe, PIPE } from '#shared/testing/arch-and-pipe.ts'
import { findIslands } from '#shared/queries/islands.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { createTexelRotation, createTexelScaling, transformTexel } from '#shared/texturing/texel-transform.ts'
import { createHotspot } from './hotspot-drags.ts'
import { transformProjections } from './uv-drags.ts'
import { computeUvBounds, createUvFace, layOutFaces } from './uv-layout.ts'

const SIZE = { width: 32, height: 32 }
const base = readMap(new TextEncoder().encode(formatArchAndPipe()))
const layOutPipe = (doc, refs = PIPE.outside) =>
  layOutFaces(
    findIslands(
      doc,
      refs.map((ref) => resolveFace(doc, ref)),
      () => SIZE,
    ),
  )

test('each face is brought to the first tile, and wrapped faces stay joined', () => {
  for (const face of layOutPipe(base, PIPE.outside.slice(0, 1)))
    expect(Math.floor(computeUvBounds([face]).min[1] / 32)).toBe(0)
  const strip = layOutPipe(wrapChain(base, EMPTY_SELECTION, PIPE.outside).doc)
  expect(new Set(strip.map(({ offset }) => offset.join())).size).toBe(1)
})

test('a face lands where its outline was dragged, whatever tile it is shown on', async () => {
  const pivot = fc.tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: -99, max: 99 }))
  const faces = layOutPipe(base)
  await forAll([pivot, fc.integer({ min: 1, max: 359 }), fc.boolean()], (about, amount, turns) => {
    const map = turns ? createTexelRotation(about, amount) : createTexelScaling(about, [amount / 100, 2])
    transformProjections(faces, map).forEach(({ projection }, index) => {
      const { face, offset, outline } = faces[index]
      const expected = outline.flatMap((texel) => transformTexel(map, texel))
      createUvFace({ ...face, projection }, offset)
        .outline.flat()
        .forEach((value, index) => expect(value).toBeCloseTo(expected[index], 6))
    })
  })
})

test('a hotspot keeps to the image and its grid, and a strip across it tiles', () => {
  expect(createHotspot([-9, 7], [50, 18], SIZE, false)).toMatchObject({
    x: 0,
    y: 8,
    width: 32,
    height: 8,
    tiles: true,
  })
  expect(createHotspot([1, 1], [2, 20], SIZE, false)).toBeNull()
})

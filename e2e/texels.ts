import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getTexel } from '#shared/document/projection.ts'
import { getFaceRefs } from '#shared/document/selection.ts'
import { readPngSize } from '#shared/formats/images/image-size.ts'
import { distance } from '#shared/geometry/vec3.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'

const readStarterSize = (name) =>
  readPngSize(readFileSync(join(import.meta.dirname, `../assets/textures/starter/${name}.png`)))!

export const STARTER_SIZES = {
  brick: readStarterSize('brick'),
  metal: readStarterSize('metal'),
  crate: readStarterSize('crate'),
  door: readStarterSize('door'),
}

/** The map with a player start that puts the 3D view's first camera there. */
export const withPlayer = (text, { eye: [x, y, z], yaw }) =>
  `${text}{\n"classname" "info_player_start"\n"origin" "${x} ${y} ${z - 28}"\n"angles" "0 ${yaw} 0"\n}\n`

/** Each face meets the one before it with the same texels or, given `size`, whole tiles apart. */
export function expectSeamless(doc, refs, size?) {
  refs.slice(1).forEach((ref, index) => {
    const [a, b] = [resolveFace(doc, refs[index]), resolveFace(doc, ref)]
    const shared = a.polygon.filter((vertex) => b.polygon.some((other) => distance(vertex, other) < 0.01))
    expect(shared).toHaveLength(2)
    for (const vertex of shared) {
      const gaps = getTexel(a.projection, vertex).map((value, axis) => value - getTexel(b.projection, vertex)[axis])
      const tiles = size ? [size.width, size.height] : [Infinity, Infinity]
      gaps.forEach((gap, axis) => expect(gap - (Math.round(gap / tiles[axis]) * tiles[axis] || 0)).toBeCloseTo(0, 3))
    }
  })
}

/** The u and the v of every face's vertices, each sorted within its face, since a mirror changes their order. */
export const getTexels = (doc) =>
  doc.brushes
    .values()
    .flatMap(getFaceRefs)
    .flatMap((ref) => {
      const { polygon, projection } = resolveFace(doc, ref)
      return [0, 1].flatMap((axis) =>
        polygon.map((vertex) => getTexel(projection, vertex)[axis]).toSorted((a, b) => a - b),
      )
    })

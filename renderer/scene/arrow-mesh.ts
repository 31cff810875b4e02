import { BufferAttribute, BufferGeometry, Mesh } from 'three'
import { disableCulling } from './disable-culling.ts'

/** Each end is a point, and then 1 if it follows a drag of the selection. */
export interface Arrow {
  readonly start: readonly number[]
  readonly end: readonly number[]
  /** An index into the `linkColours` that it is drawn with. */
  readonly colour: number
}

/** A shaft, and a head a little past the middle, where no entity covers it. See `link.vert`. */
// prettier-ignore
const createArrowVertices = (halfWidth: number): Float32Array => Float32Array.of(
  0, 0, -halfWidth,  1, 0, -halfWidth,  1, 0, halfWidth,
  0, 0, -halfWidth,  1, 0, halfWidth,  0, 0, halfWidth,
  0.6, 6, 0,  0.6, -6, 4 + halfWidth,  0.6, -6, -4 - halfWidth,
)

const VERTEX_COUNT = 9

/** `width` is in CSS pixels. Each corner carries its arrow's ends, since instances are slow to draw without a GPU. */
export function createArrowMesh(arrows: readonly Arrow[], width: number): Mesh {
  const shape = createArrowVertices(width / 2)
  const [position, start, end, kind] = [3, 4, 4, 1].map(
    (size) => new BufferAttribute(new Float32Array(arrows.length * VERTEX_COUNT * size), size),
  ) as [BufferAttribute, BufferAttribute, BufferAttribute, BufferAttribute]
  arrows.forEach((arrow, index) => {
    position.set(shape, index * shape.length)
    for (let corner = index * VERTEX_COUNT; corner < (index + 1) * VERTEX_COUNT; corner++) {
      start.set(arrow.start, corner * 4)
      end.set(arrow.end, corner * 4)
      kind.setX(corner, arrow.colour)
    }
  })
  return disableCulling(new Mesh(Object.assign(new BufferGeometry(), { attributes: { position, start, end, kind } })))
}

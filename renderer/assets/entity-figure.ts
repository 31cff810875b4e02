import { ModelBuilder } from '#shared/formats/models/model-builder.ts'
import { NO_VARIANTS, type Model, type ModelMesh } from '#shared/formats/models/model.ts'
import { getBoxCentre, getBoxSize, type Box } from '#shared/geometry/box.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'

/** A horizontal rectangle of a figure that is 72 units high and faces along X. */
type Section = readonly [x: number, y: number, z: number, halfDepth: number, halfWidth: number]

const FIGURE_HEIGHT = 72
// prettier-ignore
const BODY_PARTS: readonly (readonly Section[])[] = [
  [[0, 0, 33, 4, 7.5], [0, 0, 42, 3.5, 6.5], [0, 0, 55, 5, 9.5], [0, 0, 59, 3, 7], [0, 0, 60, 2, 2]],
  [[0, 0, 59, 2, 2], [0.5, 0, 63, 4.2, 3.7], [0.5, 0, 69.5, 4.5, 4], [0, 0, 72, 3, 2.6]],
  ...[-1, 1].flatMap((side): Section[][] => [
    [[2, 5 * side, 0, 5, 2.4], [0, 5 * side, 4, 2.3, 2.2], [0.5, 4.6 * side, 19, 3, 2.8], [0, 4 * side, 34, 3.8, 3.4]],
    [[2, 13 * side, 32, 1.6, 1.4], [-0.5, 12.5 * side, 45, 2.2, 2], [0, 10.8 * side, 57, 2.8, 2.4]],
  ]),
]
/** Shows which way the figure faces. */
// prettier-ignore
const VISOR: readonly Section[] = [[3.5, 0, 65.5, 2, 4.2], [3.5, 0, 68.5, 2, 4.2]]
/** Clockwise from above. */
// prettier-ignore
const CORNER_SIGNS = [[1, 1], [1, -1], [-1, -1], [-1, 1]] as const

const createMaterial = (colour: number): Omit<ModelMesh, 'indices'> => ({
  skin: { width: 1, height: 1, bytes: Uint8Array.of(colour >> 16, colour >> 8, colour, 255) },
  blend: 'opaque',
})

/** A standing person of the height of `box`, for a player start. `colour` is 0xRRGGBB. */
export function createPlayerFigure(box: Box, colour: number): Model {
  const builder = new ModelBuilder()
  const [centre, factor] = [getBoxCentre(box), getBoxSize(box)[2] / FIGURE_HEIGHT]
  const getCorners = ([x, y, z, halfDepth, halfWidth]: Section): Vec3[] =>
    CORNER_SIGNS.map(([forward, left]) => [
      centre[0] + (x + halfDepth * forward) * factor,
      centre[1] + (y + halfWidth * left) * factor,
      box.min[2] + z * factor,
    ])

  function addPart(sections: readonly Section[], material: Omit<ModelMesh, 'indices'>): void {
    const rings = sections.map(getCorners)
    const sides = rings.slice(1).flatMap((upper, level) => {
      const lower = rings[level]!
      return upper.map((point, corner) => [lower[corner]!, lower[(corner + 1) % 4]!, upper[(corner + 1) % 4]!, point])
    })
    for (const polygon of [...sides, rings.at(-1)!, rings[0]!.toReversed()]) {
      const corners = polygon.map((point) => builder.addVertex(point, 0, 0))
      builder.addPolygon(material, corners)
    }
  }

  const material = createMaterial(colour)
  for (const sections of BODY_PARTS) addPart(sections, material)
  addPart(VISOR, createMaterial(0x20262e))
  return builder.build(NO_VARIANTS)
}

import { runToCompletion } from '#shared/base/task.ts'
import type { Brush } from '#shared/document/brush.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getFaceRefs, selectObjects, type FaceRef } from '#shared/document/selection.ts'
import { buildBrushSolid } from '#shared/document/solids.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { clipBrushes, getClipPoints } from '#shared/edit/brushes/clip.ts'
import { createShape } from '#shared/edit/brushes/create-shape.ts'
import { hollowBrushes, intersectBrushes, mergeBrushes, subtractBrushes } from '#shared/edit/brushes/csg.ts'
import { collectHandles, type HandleKind } from '#shared/edit/brushes/handles.ts'
import { extrudeFaces, moveFaces, splitFaces } from '#shared/edit/brushes/push-faces.ts'
import { addVertex, moveVertices, removeVertices, snapVertices, weldVertices } from '#shared/edit/brushes/vertices.ts'
import { getBoxSize } from '#shared/geometry/box.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { getBoxPlanes, getMaxSignedDistance, getSignedDistance, type PlanePoints } from '#shared/geometry/plane.ts'
import { isSameVertex } from '#shared/geometry/point-map.ts'
import { createDefaultShape } from '#shared/geometry/shape.ts'
import { MIN_CUT_THICKNESS, VERTEX_EPSILON } from '#shared/geometry/tolerances.ts'
import { add, AXES, mapAxes, scale, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { computeSurfaceArea, findEditFaults, getChangedBrushes, getTotalVolume } from './modelling-faults.ts'

export interface ModellingTrial {
  readonly name: string
  readonly error?: string
  readonly faults: readonly string[]
}

/** Gives the fault of the brushes that an edit made, if they have one. */
type BrushAssertion = (made: Brush[]) => string | false

/** Tries every modelling edit on the only brush of `doc`. `seed` picks the faces, vertices and directions. */
export function runSingleBrushTrials(doc: MapDocument, seed: number): ModellingTrial[] {
  const brush = doc.brushes.values()[0]!
  const selection = selectObjects([brush.id])
  const solid = buildBrushSolid(brush)
  const { vertices } = solid.getMesh()
  const pick = <Item>(items: readonly Item[]): Item => items[seed % items.length]!
  const handle = (kind: HandleKind): readonly Vec3[] => pick(collectHandles(doc, selection, kind))?.corners ?? []
  const face = pick(getFacesWithArea(brush))
  const middle = computeCentroid(vertices)
  const corner = pick(vertices)
  const outward = mapAxes((axis) => Math.sign(corner[axis] - middle[axis]) * (1 + ((seed >> axis) % 8)))
  const centre = snapPoint(middle, 1)
  const plane: PlanePoints = [add(centre, [7, seed % 5, 0]), centre, add(centre, [0, 3, 1 + (seed % 7)])]
  const trial = createTrialChecker(doc)
  const move = (name: string, corners: readonly Vec3[]): ModellingTrial => {
    const moved = vertices.map((at) => (corners.some((other) => isSameVertex(other, at)) ? add(at, outward) : at))
    return trial(name, moveVertices(doc, selection, corners, outward, seed % 2 === 0), expectTightHull(moved))
  }
  const everyCorner = collectHandles(doc, selection, 'vertex').map(({ position }) => position)
  const trials = [
    trial('clip', clipBrushes(doc, selection, plane, 'both'), expectVolume(solid.volume)),
    trial('move face', moveFaces(doc, selection, [face], seed % 2 ? 8 : -1, seed % 3 === 0)),
    trial('extrude', extrudeFaces(doc, selection, [face], 16)),
    trial('split', splitFaces(doc, selection, [face], 0.5), expectVolume(solid.volume)),
    trial('hollow', hollowBrushes(doc, selection, 1)),
    move('move vertex', [corner]),
    move('move edge', handle('edge')),
    move('move face vertices', handle('face')),
    move('move all vertices', vertices),
    trial('add vertex', addVertex(doc, selection, computeCentroid(solid.getPolygon(face.face)), add(corner, outward))),
    trial('remove vertex', removeVertices(doc, selection, [corner])),
    trial('weld', weldVertices(doc, selection, handle('edge'), handle('edge')[0] ?? corner)),
    trial('snap', snapVertices(doc, selection, everyCorner, 1)),
  ]

  const size = getBoxSize(solid.box!)
  const along = pick(AXES)
  const half = mapAxes((axis) => (axis === along ? size[axis] / 2 + 4 : Math.max(4, size[axis] / 3)))
  const box = { min: snapPoint(subtract(middle, half), 1), max: snapPoint(add(middle, half), 1) }
  const drawn = createShape(
    doc,
    { ...createDefaultShape('cylinder'), sides: 8 },
    box,
    along,
    { texture: 'cut', scale: 1 },
    1,
  )
  return 'error' in drawn ? trials : [...trials, ...runBrushPairTrials(drawn.doc, seed, 'cylinder')]
}

/** Tries the edits that take two brushes, on the two of `doc`. The second cuts the first, and is called `partner`. */
export function runBrushPairTrials(doc: MapDocument, seed: number, partner: string): ModellingTrial[] {
  const [brush, other] = doc.brushes.values() as [Brush, Brush]
  const both = selectObjects([brush.id, other.id])
  const { volume } = buildBrushSolid(brush)
  const faces = getFacesWithArea(other)
  const plane = getClipPoints(doc, faces[seed % faces.length]!)
  const shared = intersectBrushes(doc, both)
  const left = volume - ('error' in shared ? 0 : getTotalVolume(getChangedBrushes(shared)))
  const carved = subtractBrushes(doc, selectObjects([other.id]), runToCompletion(buildDocumentIndexTask(doc)).index)
  const vertices = [brush, other].flatMap((each) => buildBrushSolid(each).getMesh().vertices)
  const trial = createTrialChecker(doc)
  return [
    trial(`clip by ${partner}`, clipBrushes(doc, selectObjects([brush.id]), plane, 'both'), expectVolume(volume)),
    trial(`intersect with ${partner}`, shared),
    // The two edits cut in different orders, and so may leave different slivers uncut.
    trial(`subtract ${partner}`, carved, expectVolume(left, (MIN_CUT_THICKNESS * computeSurfaceArea(brush)) / 4)),
    trial(`merge with ${partner}`, mergeBrushes(doc, both), expectTightHull(vertices)),
  ]
}

const createTrialChecker =
  (doc: MapDocument) =>
  (name: string, result: EditResult, check?: BrushAssertion): ModellingTrial => {
    if ('error' in result) return { name, error: result.error, faults: [] }
    const fault = result.changed.length > 0 && check?.(getChangedBrushes(result))
    return { name, faults: [...findEditFaults(doc, result), ...(fault ? [fault] : [])] }
  }

const expectVolume =
  (volume: number, slack = 0): BrushAssertion =>
  (made) =>
    Math.abs(getTotalVolume(made) - volume) > volume * 1e-7 + 1e-4 + slack && 'the volume is wrong'

/** The brush holds all the points, and its bounds are theirs. */
const expectTightHull =
  (points: readonly Vec3[]): BrushAssertion =>
  ([brush]) => {
    const solid = buildBrushSolid(brush!)
    const planes = solid.getPlanes()
    if (points.some((point) => getMaxSignedDistance(planes, point) > VERTEX_EPSILON)) return 'a vertex is left outside'
    const overhangs = getBoxPlanes(solid.box!, 0).some((side) =>
      points.every((point) => getSignedDistance(side, point) < -0.5),
    )
    return overhangs && 'the brush reaches beyond its vertices'
  }

const getFacesWithArea = (brush: Brush): FaceRef[] =>
  getFaceRefs(brush).filter(({ face }) => buildBrushSolid(brush).getVertexCount(face) > 0)

const computeCentroid = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length)

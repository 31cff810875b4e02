import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, type Projection, type TextureAxis } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { add, createAxisVector, cross, dot, length, mapAxes, normalize, scale, type Vec3 } from '../../geometry/vec3.ts'
import { findIslands, getIslandLeader, type Island } from '../../queries/islands.ts'
import { computeRangeAlong } from '../../texturing/create-projection.ts'
import { createFrameAlong, getFaceFrame, projectOntoPlane } from '../../texturing/face-frame.ts'
import { resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { rotateProjection } from '../../texturing/rotation.ts'
import { repairEdgeOnProjection } from '../../texturing/store-projection.ts'
import { createTexelShift, transformTexels, type Texel } from '../../texturing/texel-transform.ts'
import { projectTargets, type ViewAxes } from './align.ts'
import { commitFaces, createProjectionChange, type FaceChange } from './commit.ts'
import type { JointOptions } from './keep-joints.ts'

function computeViewShift(
  { projection, plane: { normal } }: ResolvedFace,
  view: ViewAxes,
  right: number,
  up: number,
): Texel {
  // The first term vanishes on a corridor's walls, and the second on its floor.
  const across = add(projectOntoPlane(view.right, normal), cross(view.up, normal))
  const seen = length(across) > 1e-3 ? createFrameAlong(across, normal) : getFaceFrame(normal)
  const onScreen = ({ axis, scale: size }: TextureAxis): readonly [right: number, up: number] => {
    const rising = normalize(scale(projectOntoPlane(axis, normal), getEffectiveScale(size)))
    return [dot(rising, seen.right), -dot(rising, seen.down)]
  }
  const [sRight, sUp] = onScreen(projection.s)
  const [tRight, tUp] = onScreen(projection.t)
  const rowsRunAcross = Math.abs(sRight * tUp) + 1e-9 >= Math.abs(sUp * tRight)
  return rowsRunAcross
    ? [-right * Math.sign(sRight), -up * Math.sign(tUp)]
    : [-up * Math.sign(sUp), -right * Math.sign(tRight)]
}

/**
 * Slides the texture by so many texels towards the screen's right and top, each along whichever of its axes looks
 * most like that on the face. On a floor, up is away from the camera. Faces over which the texture runs on stay
 * joined: they follow `primaryFace` if it is among them, else their first.
 */
export const shiftInView = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  view: ViewAxes,
  right: number,
  up: number,
  { getSize, primaryFace }: JointOptions = { getSize: () => undefined },
): Task<EditResult> {
  const faces = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1)
  const islands = yield* scaleProgress(findIslands.asTask(doc, faces, getSize), 0.1, 0.7)
  const shiftIsland = (island: Island): FaceChange[] => {
    const shift = createTexelShift(computeViewShift(getIslandLeader(island, primaryFace), view, right, up))
    return island.faces.map((face) => createProjectionChange(face, transformTexels(face.projection, shift)))
  }
  const changes = yield* mapTask(islands, shiftIsland, 0.7, 0.8)
  return yield* scaleProgress(commitFaces.asTask(doc, selection, 'Shift Texture', changes.flat()), 0.8, 1)
})

/** Adds `shift` to the texels of each face, which moves its outline over the image by as much. */
export const shiftTexels = (doc: MapDocument, selection: Selection, shift: Texel): Task<EditResult> =>
  projectTargets(doc, selection, 'Shift Texture', null, ({ projection }) =>
    transformTexels(projection, createTexelShift(shift)),
  )

/**
 * Turns the texture clockwise about each face's centre, or with `asOne` about the centre of them all. It takes no
 * camera: one that sees a face sees its front, so the turn looks the same from anywhere, also on mirrored faces.
 */
export const rotateTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  degrees: number,
  asOne: JointOptions | null = null,
): Task<EditResult> {
  const faces = asOne ? yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0) : []
  const pivot = asOne ? computeBoundsCentre(faces.flatMap(({ polygon }) => polygon)) : null
  const rotateFace = ({ projection, plane, centre }: ResolvedFace): Projection =>
    rotateProjection(repairEdgeOnProjection(projection, plane.normal), plane, pivot ?? centre, degrees)
  return yield* projectTargets(doc, selection, 'Rotate Texture', asOne, rotateFace)
})

const computeBoundsCentre = (points: readonly Vec3[]): Vec3 =>
  mapAxes((axis) => {
    const [min, max] = computeRangeAlong(points, createAxisVector(axis))
    return (min + max) / 2
  })

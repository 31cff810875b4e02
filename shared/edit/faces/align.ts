import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { createWorldProjection, getQuakeAxes, type Projection } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { createAxisVector, getDominantAxis, normalize, scale, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { isEdgeOn } from '../../texturing/axes.ts'
import { createProjection, getTexelSize } from '../../texturing/create-projection.ts'
import { getFaceFrame, type FaceFrame } from '../../texturing/face-frame.ts'
import { resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { createProjectionChange, type ProjectionChange } from './commit.ts'
import { commitProjections, type JointOptions } from './keep-joints.ts'

/** The camera's directions in the world. */
export interface ViewAxes {
  readonly right: Vec3
  readonly up: Vec3
}

/** Gives each target face the projection that `project` makes for it, or leaves it alone for `null`. */
export function* projectTargets(
  doc: MapDocument,
  selection: Selection,
  label: string,
  asOne: JointOptions | null,
  project: (face: ResolvedFace) => Projection | null,
): Task<EditResult> {
  const faces = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.3)
  const getChanges = (face: ResolvedFace): ProjectionChange[] => {
    const projection = project(face)
    return projection ? [createProjectionChange(face, projection)] : []
  }
  const changes = yield* mapTask(faces, getChanges, 0.3, 0.6)
  return yield* scaleProgress(commitProjections(doc, selection, label, changes.flat(), asOne), 0.6, 1)
}

/** Keeping the shifts keeps faces matched that were matched. */
function projectInFrame({ dialect }: MapDocument, face: ResolvedFace, frame: FaceFrame): Projection {
  const { normal, distance } = face.plane
  const across = getDominantAxis(...normal)
  // Quake's standard dialect counts shifts from where the axis that it projects along meets the plane.
  const origin = dialect.storesAxes ? ZERO : createAxisVector(across, distance / normal[across])
  const { s, t } = face.projection
  return createProjection(frame, getTexelSize(dialect, face), origin, [s.shift, t.shift])
}

/** Projects along the nearest world axis, which stretches slopes. Size and shifts stay; rotation and mirror go. */
export const alignToWorld = defineTask(
  (doc: MapDocument, selection: Selection, asOne: JointOptions | null = null): Task<EditResult> =>
    projectTargets(doc, selection, 'Align to World', asOne, (face) => {
      const [right, down] = getQuakeAxes(face.plane.normal, 0)
      return projectInFrame(doc, face, { right, down })
    }),
)

/** Lays the texture flat on each face, upright and unmirrored. Size and shifts stay. */
export const alignToFace = defineTask(
  (doc: MapDocument, selection: Selection, asOne: JointOptions | null = null): Task<EditResult> =>
    projectTargets(doc, selection, 'Align to Face', asOne, (face) =>
      projectInFrame(doc, face, getFaceFrame(face.plane.normal)),
    ),
)

/** Projects from the camera. Size and shifts stay. Faces that it sees edge-on are left alone. */
export const alignToView = defineTask(
  (
    doc: MapDocument,
    selection: Selection,
    { right, up }: ViewAxes,
    asOne: JointOptions | null = null,
  ): Task<EditResult> =>
    projectTargets(doc, selection, 'Align to View', asOne, (face) => {
      const projection = projectInFrame(doc, face, { right: normalize(right), down: scale(normalize(up), -1) })
      return isEdgeOn(projection, face.plane.normal) ? null : projection
    }),
)

/** Gives the faces the projection of a new face with this scale. */
export const resetProjection = defineTask(
  (
    doc: MapDocument,
    selection: Selection,
    textureScale: number = 1,
    asOne: JointOptions | null = null,
  ): Task<EditResult> =>
    projectTargets(doc, selection, 'Reset Texture', asOne, ({ plane }) =>
      createWorldProjection(plane.normal, textureScale),
    ),
)

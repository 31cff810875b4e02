import { hasFace, type FaceRef, type Selection } from '#shared/document/selection.ts'
import { sampleFace } from '#shared/edit/faces/sample.ts'
import type { JointOptions } from '#shared/edit/faces/keep-joints.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getToolStore } from '../editor/tool-state.ts'
import type { ToolContext } from './tool.ts'

/** Samples a face, whose texture becomes the current one. */
export function pickFaceSample(session: MapSession, { brush, face }: FaceRef): void {
  const sample = sampleFace(session.getState().doc, { brush, face })
  getToolStore(session).setState(({ texture }) => ({
    sample,
    source: { brush, face },
    sourcePoint: null,
    texture: sample.texture || texture,
  }))
}

/** The selected face that the others follow: the sampled one, else the first. */
export function getPrimaryFace(selection: Selection, source: FaceRef | null): FaceRef | null {
  if (source && hasFace(selection, source)) return source
  const [first] = selection.faces
  return first ? { brush: first[0], face: first[1][0]! } : null
}

export const getJointOptions = ({ selection, source, getTextureSize }: ToolContext): JointOptions => ({
  getSize: getTextureSize,
  primaryFace: getPrimaryFace(selection, source),
})

/** `null` while Treat as One is off. */
export const getAsOneOptions = (context: ToolContext): JointOptions | null =>
  context.asOne ? getJointOptions(context) : null

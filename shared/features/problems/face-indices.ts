import type { Brush } from '../../document/brush.ts'
import type { CheckContext, ProblemCheck } from './check.ts'

/** The indices of the brush's faces that pass the test; `undefined` if none does, which is the usual case. */
export function filterFaceIndices({ faceCount }: Brush, test: (face: number) => boolean): number[] | undefined {
  let faces: number[] | undefined
  for (let face = 0; face < faceCount; face++) if (test(face)) (faces ??= []).push(face)
  return faces
}

/** Compilers count a brush's sides from 0. */
export const describeFaces = (faces: readonly number[]): string =>
  faces.length > 3 ? `${faces.length} faces` : `${faces.length > 1 ? 'sides' : 'side'} ${faces.join(', ')}`

export type FacePredicate = (brush: Brush, face: number, context: CheckContext) => boolean

/** `formatMessage` receives the description of the faces that pass `test`. */
export const createFaceCheck =
  (test: FacePredicate, formatMessage: (faces: string) => string): NonNullable<ProblemCheck['checkBrush']> =>
  (brush, context) => {
    const faces = filterFaceIndices(brush, (face) => test(brush, face, context))
    return faces && formatMessage(describeFaces(faces))
  }

import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, type TextureAxis } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { VERTEX_EPSILON } from '../../geometry/tolerances.ts'
import { distance, scale as scaleVector, type Vec3 } from '../../geometry/vec3.ts'
import { findIslands, getUnfoldedTexels, type Island } from '../../queries/islands.ts'
import { getMeasuredVertices, type VisibleAreaQuery } from '../../queries/visible-area.ts'
import { computeRangeAlong } from '../../texturing/create-projection.ts'
import { getFaceKey, resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { repairEdgeOnProjection } from '../../texturing/store-projection.ts'
import { computeTexelBounds, transformTexels } from '../../texturing/texel-transform.ts'
import { createMissingSizeError, type MissingSizeError, type SizeLookup } from '../../texturing/texture-size.ts'
import { createProjectionChange, type ProjectionChange } from './commit.ts'
import { resolveImageFaces } from './image-faces.ts'
import { commitProjections, type JointOptions } from './keep-joints.ts'

export type Justification = 'left' | 'right' | 'top' | 'bottom' | 'centre'

/** How many times the texture is to fit across and down. An axis that is left out stays as it is. */
export interface RepeatCounts {
  readonly across?: number
  readonly down?: number
}

/** From the range of one texel coordinate over a face, and the image's size that way: how to change the coordinate. */
type AxisRule = (min: number, max: number, size: number) => readonly [factor: number, offset: number]

type TexelRange = readonly [min: number, max: number]

const AXIS_NAMES = ['s', 't'] as const

function toTexelRange([min, max]: TexelRange, { scale, shift }: TextureAxis): TexelRange {
  const ends = [min, max].map((end) => end / getEffectiveScale(scale) + shift)
  return [Math.min(...ends), Math.max(...ends)]
}

/**
 * By face key, the ranges of u and v over each face's island as it lies unfolded, in the face's own texels. A coordinate
 * that one axis gives on the whole island has `null`, since it can be measured in the world.
 */
function* computeUnfoldedRanges(
  islands: readonly Island[],
  visibleArea: VisibleAreaQuery | undefined,
): Task<Map<string, (TexelRange | null)[]>> {
  const ranges = new Map<string, (TexelRange | null)[]>()
  for (const [index, { faces }] of islands.entries()) {
    yield index / islands.length
    const isPlanar = AXIS_NAMES.map((name) => {
      const getGradient = ({ projection }: ResolvedFace): Vec3 =>
        scaleVector(projection[name].axis, 1 / getEffectiveScale(projection[name].scale))
      return faces.every((face) => distance(getGradient(face), getGradient(faces[0]!)) < 1e-9)
    })
    if (isPlanar.every(Boolean)) continue
    const vertices = yield* scaleProgress(
      getMeasuredVertices.asTask(faces, visibleArea),
      index / islands.length,
      (index + 1) / islands.length,
    )
    const { min, max } = computeTexelBounds(
      faces.flatMap((face, position) => getUnfoldedTexels(face, vertices[position])),
    )
    for (const face of faces) {
      const getRange = (offset: number, axis: number): TexelRange | null =>
        isPlanar[axis] ? null : [min[axis]! - offset, max[axis]! - offset]
      ranges.set(getFaceKey(face), face.offset.map(getRange))
    }
  }
  return ranges
}

/** `getSize` is `null` for rules that do not read the size. With `visibleArea`, covered parts are not measured. */
function* changeByRange(
  doc: MapDocument,
  selection: Selection,
  label: string,
  rules: { readonly across?: AxisRule; readonly down?: AxisRule },
  asOne: JointOptions | null,
  getSize: SizeLookup | null,
  visibleArea?: VisibleAreaQuery,
): Task<EditResult | MissingSizeError> {
  const resolveFaces = getSize ? resolveImageFaces : resolveTargetFaces
  const faces = yield* scaleProgress(resolveFaces.asTask(doc, selection), 0, 0.1)
  if ('error' in faces) return faces
  const islands = asOne ? yield* scaleProgress(findIslands.asTask(doc, faces, asOne.getSize), 0.1, 0.4) : []
  const unfoldedRanges = yield* scaleProgress(computeUnfoldedRanges(islands, visibleArea), 0.4, 0.45)
  const pooled = asOne ? (yield* scaleProgress(getMeasuredVertices.asTask(faces, visibleArea), 0.45, 0.5)).flat() : []
  const pooledSpans = new Map<string, TexelRange>()
  function getPooledSpan(face: ResolvedFace, axis: Vec3): TexelRange {
    const span = pooledSpans.getOrInsertComputed(axis.join(), () => computeRangeAlong(pooled, axis))
    // The visible faces may have no extent along the axis of a covered one.
    return span[1] - span[0] > VERTEX_EPSILON ? span : computeRangeAlong(face.polygon, axis)
  }
  const changes: ProjectionChange[] = []
  for (const face of faces) {
    yield 0.5 + (0.2 * changes.length) / faces.length
    const size = getSize ? getSize(face.texture) : { width: NaN, height: NaN }
    if (!size) return createMissingSizeError(face.texture)
    const projection = repairEdgeOnProjection(face.projection, face.plane.normal)
    const unfolded = unfoldedRanges.get(getFaceKey(face))
    const vertices = asOne ? null : getMeasuredVertices([face], visibleArea)[0]!
    const getSpan = ({ axis }: TextureAxis): TexelRange =>
      vertices ? computeRangeAlong(vertices, axis) : getPooledSpan(face, axis)
    const applyRule = (rule: AxisRule | undefined, axisIndex: 0 | 1, side: number): readonly [number, number] => {
      const axis = projection[AXIS_NAMES[axisIndex]]
      return rule ? rule(...(unfolded?.[axisIndex] ?? toTexelRange(getSpan(axis), axis)), side) : [1, 0]
    }
    const [byU, u] = applyRule(rules.across, 0, size.width)
    const [byV, v] = applyRule(rules.down, 1, size.height)
    changes.push(createProjectionChange(face, transformTexels(projection, { u: [byU, 0, u], v: [0, byV, v] })))
  }
  return yield* scaleProgress(commitProjections(doc, selection, label, changes, asOne, islands), 0.7, 1)
}

const justifyStart: AxisRule = (min) => [1, -min]
const justifyEnd: AxisRule = (_, max, size) => [1, size - max]
const justifyCentre: AxisRule = (min, max, size) => [1, (size - min - max) / 2]

const JUSTIFICATIONS = {
  left: { across: justifyStart },
  right: { across: justifyEnd },
  top: { down: justifyStart },
  bottom: { down: justifyEnd },
  centre: { across: justifyCentre, down: justifyCentre },
}

/**
 * Shifts the texture until that side of the image touches the face's outline, or with `asOne` the outline of all the
 * faces. The sides are the image's own, as in Hammer. Left and top need no size.
 */
export const justifyTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  side: Justification,
  getSize: SizeLookup,
  asOne: JointOptions | null = null,
  visibleArea?: VisibleAreaQuery,
): Task<EditResult | MissingSizeError> {
  const sizeLookup = side === 'left' || side === 'top' ? null : getSize
  return yield* changeByRange(doc, selection, 'Justify Texture', JUSTIFICATIONS[side], asOne, sizeLookup, visibleArea)
})

/** Scales and shifts the texture to cover each face, or with `asOne` all of them. Its angle and any mirror stay. */
export const fitTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  { across, down }: RepeatCounts,
  getSize: SizeLookup,
  asOne: JointOptions | null = null,
  visibleArea?: VisibleAreaQuery,
): Task<EditResult | MissingSizeError> {
  if ([across, down].some((count) => count !== undefined && !(count > 0 && count < 1e6))) {
    return { error: 'The number of repeats must be above 0 and below a million.' }
  }
  const createFitRule = (count: number | undefined): AxisRule | undefined =>
    count === undefined
      ? undefined
      : (min, max, size) => [(count * size) / (max - min), (-min * count * size) / (max - min)]
  const rules = { across: createFitRule(across), down: createFitRule(down) }
  return yield* changeByRange(doc, selection, 'Fit Texture', rules, asOne, getSize, visibleArea)
})

/** Mirrors the image about the middle of each face, or with `asOne` of all of them, so that the same part shows. */
export const flipTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  direction: 'horizontally' | 'vertically',
  asOne: JointOptions | null = null,
  visibleArea?: VisibleAreaQuery,
): Task<EditResult> {
  const flip: AxisRule = (min, max) => [-1, min + max]
  const rules = direction === 'horizontally' ? { across: flip } : { down: flip }
  return yield* changeByRange(doc, selection, 'Flip Texture', rules, asOne, null, visibleArea)
})

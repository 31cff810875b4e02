import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { formatCount } from '../../base/text-format.ts'
import type { TextureSize } from '../../base/texture-image.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Projection } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { addScaled, distance, dot, scale, subtract, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { findIslands, getIslandLeader, getUnfoldedTexels, type Island, type IslandFace } from '../../queries/islands.ts'
import { getMeasuredVertices, type VisibleAreaQuery } from '../../queries/visible-area.ts'
import { computeRangeAlong, createProjection, getTexelSize } from '../../texturing/create-projection.ts'
import { createFrameAlong, getFaceFrame, type FaceFrame } from '../../texturing/face-frame.ts'
import type { Hotspot } from '../../texturing/hotspots.ts'
import { getEdges, type ResolvedFace } from '../../texturing/resolved-face.ts'
import {
  computeTexelTransform,
  createTexelShift,
  transformTexel,
  transformTexels,
} from '../../texturing/texel-transform.ts'
import { createMissingSizeError, type MissingSizeError, type SizeLookup } from '../../texturing/texture-size.ts'
import { addWarning } from '../face-warnings.ts'
import { createProjectionChange, type ProjectionChange } from './commit.ts'
import { resolveImageFaces } from './image-faces.ts'
import { commitProjections, type JointOptions } from './keep-joints.ts'

// Costs are logarithms of ratios. Squashed texels show more than texels of another size. The last two break ties.
const DISTORTION_WEIGHT = 2
const TILING_COST = 0.05
const ROTATION_COST = 0.01

/**
 * Fits each face to the rectangle of its texture that squashes it least and comes nearest to `textureScale`, by default
 * the face's own. Rectangles lie square to the face's longest edge, as upright as that allows unless they may turn.
 * With `visibleArea`, only the visible part of a face is fitted. With `asOne`, each island is fitted as it lies unfolded.
 */
export const fitToHotspots = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  getHotspots: (texture: string) => readonly Hotspot[] | undefined,
  getSize: SizeLookup,
  textureScale?: number,
  visibleArea?: VisibleAreaQuery,
  asOne: JointOptions | null = null,
): Task<EditResult | MissingSizeError> {
  if (textureScale !== undefined && !(textureScale > 0)) return { error: 'The scale to aim for must be above 0.' }
  const faces = yield* scaleProgress(resolveImageFaces.asTask(doc, selection), 0, 0.2)
  if ('error' in faces) return faces
  const islands = asOne ? yield* scaleProgress(findIslands.asTask(doc, faces, getSize), 0.2, 0.2) : []
  const groups = asOne
    ? islands.map((island) => ({ face: getIslandLeader(island, asOne.primaryFace), island }))
    : faces.map((face) => ({ face: { ...face, offset: [0, 0] as const }, island: null }))
  const changes: ProjectionChange[] = []
  let skippedCount = 0
  for (const [index, { face, island }] of groups.entries()) {
    yield 0.2 + (0.6 * index) / groups.length
    const hotspots = getHotspots(face.texture)
    if (!hotspots?.length) {
      skippedCount += island?.faces.length ?? 1
      continue
    }
    const size = getSize(face.texture)
    if (!size) return createMissingSizeError(face.texture)
    const [width, height] = getTexelSize(doc.dialect, face)
    const vertices =
      island && island.faces.length > 1
        ? unfoldVertices(island, face, visibleArea)
        : getMeasuredVertices([face], visibleArea)[0]!
    const projection = findBestFit(face, vertices, hotspots, size, textureScale ?? Math.sqrt(width * height))
    changes.push(createProjectionChange(face, projection))
  }
  const result = yield* scaleProgress(
    commitProjections(doc, selection, 'Fit to Hotspots', changes, asOne, islands),
    0.8,
    1,
  )
  if (skippedCount === 0) return result
  return addWarning(
    result,
    `Left ${formatCount(skippedCount, 'face')} alone, whose texture has no hotspots. Mark some on it first.`,
  )
})

/** The measured vertices of the island, unfolded into the plane of `leader`. */
function unfoldVertices({ faces }: Island, leader: IslandFace, visibleArea: VisibleAreaQuery | undefined): Vec3[] {
  const frame = getFaceFrame(leader.plane.normal)
  const unfolded = transformTexels(leader.projection, createTexelShift(leader.offset))
  const toFrame = computeTexelTransform(unfolded, createProjection(frame, [1, 1], ZERO, [0, 0]), leader)
  return getMeasuredVertices(faces, visibleArea)
    .flatMap((vertices, index) => getUnfoldedTexels(faces[index]!, vertices))
    .map((texel) => transformTexel(toFrame, texel))
    .map(([x, y]) => addScaled(scale(frame.right, x), frame.down, y))
}

const rotateFrame90 = ({ right, down }: FaceFrame): FaceFrame => ({ right: down, down: scale(right, -1) })

function getUprightFrame({ polygon, plane: { normal } }: ResolvedFace): FaceFrame {
  const edges = getEdges(polygon)
  const longest = edges[findMaxIndex(edges, (edge) => distance(...edge))]!
  const frames = [createFrameAlong(subtract(...longest), normal)]
  while (frames.length < 4) frames.push(rotateFrame90(frames.at(-1)!))
  const { down } = getFaceFrame(normal)
  return frames[findMaxIndex(frames, (frame) => dot(frame.down, down))]!
}

function findBestFit(
  face: ResolvedFace,
  vertices: readonly Vec3[],
  hotspots: readonly Hotspot[],
  image: TextureSize,
  requested: number,
): Projection {
  const upright = getUprightFrame(face)
  const fits = [upright, rotateFrame90(upright)].flatMap((frame) => {
    const isTurned = frame !== upright
    const [left, right] = computeRangeAlong(vertices, frame.right)
    const [top, bottom] = computeRangeAlong(vertices, frame.down)
    const corner = addScaled(scale(frame.right, left), frame.down, top)
    return hotspots
      .filter(({ mayTurn }) => mayTurn || !isTurned)
      .map((hotspot) => {
        const spansDown = hotspot.tiles && hotspot.height >= image.height
        const tilesAcross = hotspot.tiles && hotspot.width >= image.width && !(spansDown && image.height > image.width)
        const tilesDown = spansDown && !tilesAcross
        const fitted = [(right - left) / hotspot.width, (bottom - top) / hotspot.height] as const
        const width = fitted[tilesAcross ? 1 : 0]
        const height = fitted[tilesDown ? 0 : 1]
        const cost =
          DISTORTION_WEIGHT * Math.abs(Math.log(width / height)) +
          Math.abs(Math.log(Math.sqrt(width * height) / requested)) +
          TILING_COST * Number(tilesAcross || tilesDown) +
          ROTATION_COST * Number(isTurned)
        return { cost, projection: createProjection(frame, [width, height], corner, [hotspot.x, hotspot.y]) }
      })
  })
  return fits[findMaxIndex(fits, ({ cost }) => -cost)]!.projection
}

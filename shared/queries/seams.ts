import { getFace, getTextureName, type Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import { getTexelCoordinate, type TextureAxis } from '../document/projection.ts'
import type { FaceRef } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import { isSameTexture } from '../games/texture-names.ts'
import { getToolKind } from '../games/tool-textures.ts'
import type { Solid } from '../geometry/solid.ts'
import { doBoundsIntersectPlanes, type SpatialIndex } from '../geometry/spatial-index.ts'
import { dot, scale } from '../geometry/vec3.ts'
import { getEdges, type Segment } from '../texturing/resolved-face.ts'
import { MIN_TEXEL_OFFSET } from '../texturing/texel-gap.ts'
import type { SizeLookup } from '../texturing/texture-size.ts'
import {
  CONTACT_TOLERANCE,
  findBrushesNear,
  findEdgeContact,
  findExposedIntervals,
  sliceSegment,
  type BrushFilter,
} from './contact.ts'
import { isBlocking } from './contents.ts'
import { isHiddenByFlags } from './surface-flags.ts'

export interface Seam {
  readonly segment: Segment
  /** The face of the brush that was asked about, and the one that it meets. */
  readonly faces: readonly [own: FaceRef, other: FaceRef]
}

export interface SeamOptions {
  readonly accepts?: BrushFilter
  /** Judge sharp corners as strictly as flat joins. Nearly every box then has seams. */
  readonly corners?: boolean
}

/** The cosine of 50°. Faces that bend more make a corner, and less a curve: an octagon is still round. */
export const CORNER_COSINE = 0.64

/** Whether the face is drawn with a texture that can have seams, which a tool texture cannot. */
export const isTexturedFace = (doc: MapDocument, brush: Brush, face: number): boolean =>
  !getToolKind(doc, getTextureName(brush, face)) && !isHiddenByFlags(doc.dialect, brush, face)

/**
 * Where a drawn face of the brush meets a drawn face with the same texture in the open, and the texels do not line up.
 * At sharp corners, only rows or columns that come up to it equally spaced, and miss each other, count. Without the
 * texture's size, a step of whole texels might be a whole repeat, and does not count. A seam between two brushes is
 * found from each that has an edge there.
 */
export function findSeams(
  doc: MapDocument,
  index: SpatialIndex,
  id: Id,
  getSize: SizeLookup,
  { accepts = () => true, corners = false }: SeamOptions = {},
): Seam[] {
  const brush = doc.brushes.get(id)
  const box = brush && getBrushSolid(doc, brush).box
  if (!box) return []
  const solid = getBrushSolid(doc, brush)
  const seams: Seam[] = []
  let near: Brush[] | undefined
  let covers: Solid[] | undefined
  for (let face = 0; face < brush.faceCount; face++) {
    if (!isTexturedFace(doc, brush, face)) continue
    near ??= findBrushesNear(doc, index, [box.min, box.max], 0.5).filter((other) => accepts(other.id))
    const { texture, projection } = getFace(brush, face)
    const size = getSize(texture)
    const { normal, distance } = solid.getPlane(face)
    const besidePlane = [
      { normal, distance: distance + CONTACT_TOLERANCE },
      { normal: scale(normal, -1), distance: CONTACT_TOLERANCE - distance },
    ]
    const edges = getEdges(solid.getPolygon(face))
    for (const other of near) {
      const otherSolid = getBrushSolid(doc, other)
      if (!doBoundsIntersectPlanes(besidePlane, otherSolid.data, otherSolid.offset)) continue
      for (let otherFace = other === brush ? face + 1 : 0; otherFace < other.faceCount; otherFace++) {
        if (!isSameTexture(getTextureName(other, otherFace), texture)) continue
        for (const edge of edges) {
          const line = findEdgeContact(edge[0], edge[1], otherSolid, otherFace)
          if (!line) continue
          const otherNormal = otherSolid.getPlane(otherFace).normal
          const bend = dot(normal, otherNormal)
          if (bend < -0.9999 || !isTexturedFace(doc, other, otherFace)) continue
          const { s, t } = getFace(other, otherFace).projection
          const isLenient = !corners && bend < CORNER_COSINE
          const isBroken =
            isDiscontinuous(projection.s, s, line, size?.width, isLenient) ||
            isDiscontinuous(projection.t, t, line, size?.height, isLenient)
          if (!isBroken) continue
          covers ??= near.filter((cover) => isBlocking(doc, cover, 'sight')).map((cover) => getBrushSolid(doc, cover))
          const faces = [
            { brush: id, face },
            { brush: other.id, face: otherFace },
          ] as const
          for (const open of findExposedIntervals(line, covers, normal, otherNormal)) {
            seams.push({ segment: sliceSegment(line, open), faces })
          }
        }
      }
    }
  }
  return seams
}

/** Whether one texel coordinate jumps from one face to the other. With no size, any whole number may be it. */
function isDiscontinuous(
  a: TextureAxis,
  b: TextureAxis,
  line: Segment,
  size: number | undefined,
  isLenient: boolean,
): boolean {
  const [from, to] = line
  const runA = getTexelCoordinate(a, to) - getTexelCoordinate(a, from)
  const runB = getTexelCoordinate(b, to) - getTexelCoordinate(b, from)
  const runsAlike = Math.abs(runA - runB) <= MIN_TEXEL_OFFSET
  if (isLenient && (!runsAlike || Math.abs(runA) < MIN_TEXEL_OFFSET)) return false
  const step = getTexelCoordinate(a, from) - getTexelCoordinate(b, from)
  const repeat = size ?? 1
  return !runsAlike || Math.abs(step - Math.round(step / repeat) * repeat) > MIN_TEXEL_OFFSET
}

import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { getClassAppearance } from '#shared/document/class-appearance.ts'
import { isPointEntity, type MapDocument } from '#shared/document/document.ts'
import { getClassname, getVector } from '#shared/document/entity.ts'
import { FACE_SIZE } from '#shared/document/face-slab.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import {
  createEmptyBounds,
  expandBounds,
  getBoxCentre,
  getBoxSize,
  moveBox,
  unpackBounds,
} from '#shared/geometry/box.ts'
import { buildBoxSolid, buildSolid } from '#shared/geometry/build-solid.ts'
import { SpatialIndex, type RayHit } from '#shared/geometry/spatial-index.ts'
import { addScaled, dot, length, type Vec3 } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { withThumbnail } from '../../assets/thumbnails.ts'
import { getCameraBasis } from '../../editor/view.ts'

/** Twice the size at which it is shown. */
export const THUMBNAIL_SIZE = { width: 192, height: 144 } as const

const { right, up, forward } = getCameraBasis({ kind: '3d', eye: [0, 0, 0], yaw: 125, pitch: -28 })
const LIGHT_DIRECTION: Vec3 = [0.45, -0.15, 0.88]
const GREY = [150, 156, 166]

async function computeMeanColour(
  session: MapSession,
  texture: string,
  signal: AbortSignal,
): Promise<readonly number[]> {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  context.imageSmoothingQuality = 'high'
  await withThumbnail(session, getTextureKey(texture), signal, (image) => image && context.drawImage(image, 0, 0, 1, 1))
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data
  return alpha ? [red!, green!, blue!] : GREY
}

function buildPrefabIndex(doc: MapDocument): { index: SpatialIndex; bounds: Float64Array } {
  const index = new SpatialIndex()
  const bounds = createEmptyBounds()
  const points = doc.entities.values().filter((entity) => isPointEntity(doc, entity))
  const solids = [
    ...doc.brushes
      .values()
      .map(
        ({ id, slab, firstFace, faceCount }) =>
          [id, buildSolid(slab.numbers, firstFace * FACE_SIZE, FACE_SIZE, faceCount)] as const,
      ),
    ...points.map(
      (entity) =>
        [
          entity.id,
          buildBoxSolid(moveBox(getClassAppearance(doc, getClassname(entity)).box, getVector(entity, 'origin'))),
        ] as const,
    ),
  ]
  for (const [id, solid] of solids) {
    index.set(id, solid)
    expandBounds(bounds, solid.data, solid.offset)
  }
  return { index, bounds }
}

/** The prefab from above and aside, each face in its texture's mean colour. It casts a ray for each pixel. */
export function* renderPrefabThumbnail(
  session: MapSession,
  doc: MapDocument,
  signal: AbortSignal,
): AsyncTask<ImageData> {
  const { width, height } = THUMBNAIL_SIZE
  const image = new ImageData(width, height)
  const { index, bounds } = buildPrefabIndex(doc)
  const box = unpackBounds(bounds)
  if (!box) return image
  const size = getBoxSize(box)
  const getExtent = (direction: Vec3): number =>
    dot(size, [Math.abs(direction[0]), Math.abs(direction[1]), Math.abs(direction[2])])
  const unit = Math.max(getExtent(right) / width, getExtent(up) / height) * 1.06
  const centre = addScaled(getBoxCentre(box), forward, -length(size))
  const colours = new Map<string, readonly number[]>()

  function* getHitColour({ id, face }: RayHit): AsyncTask<readonly number[]> {
    const brush = doc.brushes.get(id)
    if (!brush)
      return [16, 8, 0].map(
        (shift) => (getClassAppearance(doc, getClassname(doc.entities.get(id)!)).colour >> shift) & 255,
      )
    const texture = brush.slab.textures[brush.firstFace + face]!
    if (!colours.has(texture)) colours.set(texture, yield* waitFor(computeMeanColour(session, texture, signal)))
    return colours.get(texture)!
  }

  const above: (RayHit | null)[] = []
  for (let y = 0; y < height; y++) {
    yield y / height
    for (let x = 0; x < width; x++) {
      const origin = addScaled(addScaled(centre, right, (x - width / 2) * unit), up, (height / 2 - y) * unit)
      const hit = index.findFirstHit({ origin, direction: forward })
      const isEdge = [above[x], above[x - 1]].some((other) => other?.id !== hit?.id || other?.face !== hit?.face)
      above[x] = hit
      if (!hit) continue
      const light =
        (0.85 + 0.4 * dot(index.getSolid(hit.id)!.getPlane(hit.face).normal, LIGHT_DIRECTION)) * (isEdge ? 0.6 : 1)
      image.data.set([...(yield* getHitColour(hit)).map((part) => part * light), 255], (y * width + x) * 4)
    }
  }
  return image
}

import { defineTask, scaleProgress, type Task } from '../base/task.ts'
import type { TextureSize } from '../base/texture-image.ts'
import type { MapDocument } from '../document/document.ts'
import { getTexel } from '../document/projection.ts'
import type { FaceRef } from '../document/selection.ts'
import { isSameTexture } from '../games/texture-names.ts'
import { isEdgeOn } from '../texturing/axes.ts'
import { isSameFace, type ResolvedFace, type Segment } from '../texturing/resolved-face.ts'
import { computeSeamlessGap } from '../texturing/texel-gap.ts'
import type { Texel } from '../texturing/texel-transform.ts'
import type { SizeLookup } from '../texturing/texture-size.ts'
import { findJoints, getOtherFace, groupJointsByFace, type Joint } from './joints.ts'

export interface IslandFace extends ResolvedFace {
  /** The whole repeats, in texels, to add to the face's texels so that they continue those of the island's first face. */
  readonly offset: Texel
}

/** Faces that are connected by seamless joints, as after a wrap. */
export interface Island {
  readonly faces: readonly IslandFace[]
  readonly joints: readonly { readonly faces: readonly [ResolvedFace, ResolvedFace]; readonly segment: Segment }[]
  /** For each closed loop, such as a pipe's, the whole repeats that the texture advances around it, in texels. */
  readonly loops: readonly Texel[]
  /** The size of the faces' images. */
  readonly size: TextureSize | undefined
}

/** Faces of different textures join only if their images have one size and their texels are equal. */
export const findIslands = defineTask(function* (
  doc: MapDocument,
  faces: readonly ResolvedFace[],
  getSize: SizeLookup,
): Task<Island[]> {
  const sizesByTexture = new Map<string, TextureSize | undefined>()
  const getFaceSize = ({ texture }: ResolvedFace): TextureSize | undefined =>
    sizesByTexture.getOrInsertComputed(texture, getSize)
  const canJoin = (a: ResolvedFace, b: ResolvedFace): boolean =>
    getFaceSize(a)?.width === getFaceSize(b)?.width && getFaceSize(a)?.height === getFaceSize(b)?.height
  const isSmeared = faces.map(({ projection, plane }) => isEdgeOn(projection, plane.normal))
  const seamless: (Joint & { readonly gap: Texel })[] = []
  for (const { from, to, segment } of yield* scaleProgress(findJoints.asTask(doc, faces, canJoin), 0, 0.8)) {
    const [a, b] = [faces[from]!, faces[to]!]
    const size = isSameTexture(a.texture, b.texture) ? getFaceSize(a) : undefined
    const gap = !isSmeared[from] && !isSmeared[to] && computeSeamlessGap(a.projection, b.projection, segment, size)
    if (gap) seamless.push({ from, to, segment, gap })
  }
  const jointsByFace = groupJointsByFace(faces.length, seamless)
  const offsets = new Map<number, Texel>()

  function* collectIsland(first: number): Task<Island> {
    const members = [first]
    const joints: Island['joints'][number][] = []
    const loops: Texel[] = []
    offsets.set(first, [0, 0])
    for (const member of members) {
      yield 0.8 + (0.2 * offsets.size) / faces.length
      const [u, v] = offsets.get(member)!
      for (const joint of jointsByFace[member]!) {
        const other = getOtherFace(joint, member)
        const sign = member === joint.from ? 1 : -1
        const expected: Texel = [u + sign * joint.gap[0], v + sign * joint.gap[1]]
        if (!offsets.has(other)) members.push(other)
        const [otherU, otherV] = offsets.getOrInsert(other, expected)
        if (sign < 0) continue
        joints.push({ faces: [faces[member]!, faces[other]!], segment: joint.segment })
        if (otherU !== expected[0] || otherV !== expected[1]) loops.push([expected[0] - otherU, expected[1] - otherV])
      }
    }
    const islandFaces = members.map((member) => ({ ...faces[member]!, offset: offsets.get(member)! }))
    return { faces: islandFaces, joints, loops, size: getFaceSize(faces[first]!) }
  }

  const islands: Island[] = []
  for (let first = 0; first < faces.length; first++) if (!offsets.has(first)) islands.push(yield* collectIsland(first))
  return islands
})

/** The face that the rest of the island follows: `primaryFace` if it is a member, else the first. */
export const getIslandLeader = ({ faces }: Island, primaryFace: FaceRef | null | undefined): IslandFace =>
  (primaryFace && faces.find((face) => isSameFace(face, primaryFace))) ?? faces[0]!

/** The texels of `points` on `face`, as the island lies unfolded on the image. */
export const getUnfoldedTexels = ({ projection, offset, polygon }: IslandFace, points = polygon): Texel[] =>
  points.map((point) => {
    const [u, v] = getTexel(projection, point)
    return [u + offset[0], v + offset[1]]
  })

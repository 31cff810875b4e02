import { getDominantAxis, readVec3, type Vec3 } from '../../geometry/vec3.ts'
import type { SampledFace } from './scene-types.ts'
import { findSlotsInShaft, isQuadHidden, QUAD_SIZE } from './shaft.ts'
import { NO_SLOT, setRay, type BrushTracer } from './tracer.ts'

/** One bit for each luxel, `MASK_BITS` to an element: small integers take a fraction of a typed array's memory. */
export type LuxelMask = number[]
export const MASK_BITS = 30

const BLOCK_SIDE = 8
/** With fewer luxels, tracing each is quicker than searching the shaft. */
const MIN_SHAFT_LUXELS = 4
const shaftSlots = new Int32Array(16)

// A region is a rectangle of luxels. After the quad around its valid samples it has these numbers.
const LEFT = QUAD_SIZE
const RIGHT = QUAD_SIZE + 1
const TOP = QUAD_SIZE + 2
const BOTTOM = QUAD_SIZE + 3
const VALID_COUNT = QUAD_SIZE + 4
const REGION_SIZE = QUAD_SIZE + 5

function addRegion(
  regions: number[],
  { face, grid, positions, validity }: SampledFace,
  left: number,
  right: number,
  top: number,
  bottom: number,
): void {
  const { normal } = face
  const w = getDominantAxis(normal[0], normal[1], normal[2])
  const u = (w + 1) % 3
  const v = (w + 2) % 3
  let minU = Infinity
  let maxU = -Infinity
  let minV = Infinity
  let maxV = -Infinity
  let validCount = 0
  let last = 0
  for (let row = top; row < bottom; row++) {
    for (let index = row * grid.width + left; index < row * grid.width + right; index++) {
      if (!validity[index]) continue
      minU = Math.min(minU, positions[index * 3 + u]!)
      maxU = Math.max(maxU, positions[index * 3 + u]!)
      minV = Math.min(minV, positions[index * 3 + v]!)
      maxV = Math.max(maxV, positions[index * 3 + v]!)
      validCount++
      last = index * 3
    }
  }
  if (validCount === 0) return
  for (let corner = 0; corner < 4; corner++) {
    const offset = regions.push(0, 0, 0) - 3
    const cornerU = (regions[offset + u] = corner & 1 ? maxU : minU)
    const cornerV = (regions[offset + v] = corner & 2 ? maxV : minV)
    const rise = normal[u]! * (cornerU - positions[last + u]!) + normal[v]! * (cornerV - positions[last + v]!)
    regions[offset + w] = positions[last + w]! - rise / normal[w]
  }
  regions.push(left, right, top, bottom, validCount)
}

/** The region of the whole face, followed by its blocks if it is large. */
export function computeRegions(samples: SampledFace): number[] {
  const { width, height } = samples.grid
  const regions: number[] = []
  addRegion(regions, samples, 0, width, 0, height)
  if (regions[VALID_COUNT]! <= BLOCK_SIDE * BLOCK_SIDE) return regions
  for (let top = 0; top < height; top += BLOCK_SIDE) {
    for (let left = 0; left < width; left += BLOCK_SIDE) {
      addRegion(regions, samples, left, Math.min(width, left + BLOCK_SIDE), top, Math.min(height, top + BLOCK_SIDE))
    }
  }
  return regions
}

/** The position of a light, and what was learnt from its last ray. */
export interface RayTarget {
  readonly origin: Vec3
  readonly tracedReach: number
  lastOccluder: number
}

function isRegionInReach(regions: readonly number[], region: number, { origin, tracedReach }: RayTarget): boolean {
  let squared = 0
  for (let axis = 0; axis < 3; axis++) {
    const first = region + axis
    const low = Math.min(regions[first]!, regions[first + 3]!, regions[first + 6]!, regions[first + 9]!)
    const high = Math.max(regions[first]!, regions[first + 3]!, regions[first + 6]!, regions[first + 9]!)
    const gap = Math.max(0, low - origin[axis]!, origin[axis]! - high)
    squared += gap * gap
  }
  return Math.sqrt(squared) <= tracedReach + 0.01
}

function aimRay(positions: Float32Array, index: number, origin: Vec3): void {
  const x = positions[index * 3]!
  const y = positions[index * 3 + 1]!
  const z = positions[index * 3 + 2]!
  setRay(x, y, z, origin[0] - x, origin[1] - y, origin[2] - z, 1)
}

let mask: LuxelMask | null = null

/** `slotCount` is that of `shaftSlots`, or -1 to search the whole tree. */
function traceLuxels(
  tracer: BrushTracer,
  { grid: { width }, positions, validity }: SampledFace,
  regions: readonly number[],
  region: number,
  target: RayTarget,
  slotCount: number,
): void {
  const left = regions[region + LEFT]! | 0
  const right = regions[region + RIGHT]! | 0
  for (let row = regions[region + TOP]! | 0, bottom = regions[region + BOTTOM]! | 0; row < bottom; row++) {
    for (let index = row * width + left; index < row * width + right; index++) {
      if (!validity[index]) continue
      if (slotCount !== 0) aimRay(positions, index, target.origin)
      let occluder = slotCount < 0 ? tracer.findOccluder(target.lastOccluder) : NO_SLOT
      for (let rank = 0; rank < slotCount; rank++) {
        if (!tracer.hitsSlot(shaftSlots[rank]!)) continue
        occluder = shaftSlots[rank]!
        shaftSlots[rank] = shaftSlots[0]!
        shaftSlots[0] = occluder
        break
      }
      if (occluder !== NO_SLOT) target.lastOccluder = occluder
      else {
        mask ??= Array<number>(Math.ceil(validity.length / MASK_BITS)).fill(0)
        mask[(index / MASK_BITS) | 0]! |= 1 << (index % MASK_BITS)
      }
    }
  }
}

function traceRegion(
  tracer: BrushTracer,
  samples: SampledFace,
  regions: readonly number[],
  region: number,
  target: RayTarget,
): void {
  if (!isRegionInReach(regions, region, target)) return
  const hasBlocks = region === 0 && regions.length > REGION_SIZE
  let slotCount = -1
  if (regions[region + VALID_COUNT]! >= MIN_SHAFT_LUXELS) {
    const row = (regions[region + TOP]! + regions[region + BOTTOM]!) >> 1
    const column = (regions[region + LEFT]! + regions[region + RIGHT]!) >> 1
    aimRay(samples.positions, samples.nearestValid[row * samples.grid.width + column]!, target.origin)
    const occluder = tracer.findOccluder(target.lastOccluder)
    if (occluder === NO_SLOT) slotCount = findSlotsInShaft(tracer, regions, region, target.origin, shaftSlots)
    else if (isQuadHidden(tracer, (target.lastOccluder = occluder), regions, region, target.origin)) return
  }
  if (!hasBlocks) return traceLuxels(tracer, samples, regions, region, target, slotCount)
  for (let block = REGION_SIZE; block < regions.length; block += REGION_SIZE) {
    if (slotCount !== 0) traceRegion(tracer, samples, regions, block, target)
    else if (isRegionInReach(regions, block, target)) traceLuxels(tracer, samples, regions, block, target, 0)
  }
}

/** The luxels that see `target`; `null` if none does. The bits of luxels beyond its reach are undefined. */
export function tracePointVisibility(
  tracer: BrushTracer,
  samples: SampledFace,
  regions: readonly number[],
  target: RayTarget,
): LuxelMask | null {
  mask = null
  traceRegion(tracer, samples, regions, 0, target)
  return mask
}

/** Leaves in `luxels` those that are in an opaque liquid. `null` if none is. */
export function clearDryLuxels(tracer: BrushTracer, { positions }: SampledFace, luxels: LuxelMask): LuxelMask | null {
  for (let index = 0; index < positions.length / 3; index++) {
    const word = (index / MASK_BITS) | 0
    const bit = luxels[word]! & (1 << (index % MASK_BITS))
    if (bit && !tracer.isSubmerged(...readVec3(positions, index * 3))) luxels[word]! ^= bit
  }
  return luxels.some(Boolean) ? luxels : null
}

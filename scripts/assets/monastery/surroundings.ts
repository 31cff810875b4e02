import type { Vec3 } from '#shared/geometry/vec3.ts'
import { CRAG, SKY, SNOWFIELD } from './materials.ts'
import {
  createBox,
  createSolid,
  markDetail,
  mirrorBlocks,
  translateBlocks,
  type BrushSpec,
  type Span,
} from './shapes.ts'

const WIDTH: Span = [-1280, 1280]
const DEPTH: Span = [-768, 1408]
const HEIGHT: Span = [-16, 1216]

/** The half of a mountain that faces the monastery. Its back lies against the sky. */
function buildPeak(x: number, reach: number, height: number, lean: number): BrushSpec[] {
  const at = (right: number, forward: number, up: number): Vec3 => [
    Math.round((right * reach) / 8) * 8,
    -forward,
    Math.round((up * height) / 8) * 8,
  ]
  const foot = [at(-1, 0, 0), at(-0.75, 304, 0), at(-0.1, 496, 0), at(0.7, 352, 0), at(1, 0, 0)]
  const snowLine = [at(-0.36, 0, 0.74), at(-0.2, 88, 0.8), at(-0.06, 184, 0.7), at(0.2, 96, 0.8), at(0.4, 0, 0.72)]
  return translateBlocks(
    [x, DEPTH[1], HEIGHT[0]],
    createSolid([...foot, ...snowLine], CRAG),
    createSolid([...snowLine, at(lean, 0, 1)], SNOWFIELD),
  )
}

/** The ground and the sky, which seal the map, and the mountains within them. */
export function buildSurroundings(): BrushSpec[] {
  return [
    createBox(WIDTH, DEPTH, [-48, HEIGHT[0]], SNOWFIELD),
    createBox(WIDTH, DEPTH, [HEIGHT[1], HEIGHT[1] + 32], SKY),
    ...mirrorBlocks(createBox([WIDTH[1], WIDTH[1] + 32], DEPTH, HEIGHT, SKY)),
    createBox(WIDTH, [DEPTH[0] - 32, DEPTH[0]], HEIGHT, SKY),
    createBox(WIDTH, [DEPTH[1], DEPTH[1] + 32], HEIGHT, SKY),
    ...markDetail(
      ...buildPeak(-720, 560, 880, -0.1),
      ...buildPeak(-400, 800, 1120, 0.1),
      ...buildPeak(-96, 720, 1000, 0.12),
      ...buildPeak(696, 584, 1040, 0.1),
      ...buildPeak(920, 360, 920, 0.1),
    ),
  ]
}

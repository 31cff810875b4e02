import type { Face } from '#shared/document/face-slab.ts'
import { getQuakeAxes, type Projection, type TextureAxis } from '#shared/document/projection.ts'
import { getDefaultExtras } from '#shared/edit/create.ts'
import { DIALECTS } from '#shared/games/dialects.ts'
import { cross, dot, mapAxes, normalize, scale, type Vec3 } from '#shared/geometry/vec3.ts'
import { wrap } from '../textures/noise.ts'
import { STARTER_TEXTURES, type StarterName } from '../textures/starter.ts'
import { computeHull, type HullSide } from './hull.ts'
import type { FaceMaterial } from './materials.ts'
import type { BrushSpec } from './shapes.ts'

const round = (value: number): number => Math.round(value * 1e6) / 1e6
const isStarter = (texture: string): texture is StarterName => texture in STARTER_TEXTURES

/** Axes in the face's own plane, with courses level and the texture upright, so that slopes are not stretched. */
function getFaceAxes(normal: Vec3): readonly [s: Vec3, t: Vec3] {
  if (normal[0] === 0 && normal[1] === 0) return getQuakeAxes(normal, 0)
  const level = normalize(cross([0, 0, 1], normal))
  return [level, cross(level, normal)]
}

function getExtent({ corners }: HullSide, axis: Vec3): { start: number; size: number } {
  const along = corners.map((corner) => dot(corner, axis))
  const start = Math.min(...along)
  return { start, size: round(Math.max(...along) - start) }
}

function computeProjection(side: HullSide, finish: FaceMaterial): Projection {
  const { width, height } = STARTER_TEXTURES[isStarter(finish.texture) ? finish.texture : 'grid']
  const lay = (direction: Vec3, period: number, firstPixel: number, pixels: number, fitted: boolean): TextureAxis => {
    const axis = mapAxes((index) => round(direction[index]))
    if (!fitted) return { axis, shift: 0, scale: finish.scale ?? 0.5 }
    const { start, size } = getExtent(side, direction)
    return {
      axis,
      shift: round(wrap(firstPixel - (start / size) * pixels, period)) % period,
      scale: round(size / pixels),
    }
  }
  const [across, down] = getFaceAxes(side.normal)
  const turn = finish.grain && getExtent(side, down).size > getExtent(side, across).size
  const [s, t] = turn ? [down, scale(across, -1)] : [across, down]
  const shown = finish.crop ?? { left: 0, top: 0, width, height }
  return {
    s: lay(s, width, shown.left, shown.width, finish.fit === 'face'),
    t: lay(t, height, shown.top, shown.height, finish.fit !== undefined),
    rotation: 0,
  }
}

export function createBlockFaces({ corners, materials }: BrushSpec): Face[] {
  const sides = computeHull(corners)
  const uprightWidth = (side: HullSide): number =>
    side.normal[2] === 0 ? getExtent(side, getFaceAxes(side.normal)[0]).size : 0
  const widest = Math.max(...sides.map(uprightWidth))
  const finishOf = (side: HullSide): FaceMaterial | undefined => {
    if (side.normal[2] > 0.5) return materials.top
    if (side.normal[2] < -0.5) return materials.bottom
    return uprightWidth(side) === widest ? materials.front : undefined
  }
  return sides.map((side) => {
    const finish = finishOf(side) ?? materials.side
    return {
      points: side.points,
      texture: isStarter(finish.texture) ? `starter/${finish.texture}` : finish.texture,
      projection: computeProjection(side, finish),
      ...getDefaultExtras(DIALECTS['510']),
      ...(finish.fullbright && { material: 'wld_fullbright' }),
      source: null,
    }
  })
}

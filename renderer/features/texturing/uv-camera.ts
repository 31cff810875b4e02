import type { Texel } from '#shared/texturing/texel-transform.ts'
import type { Point } from '../../editor/view.ts'
import type { UvBounds } from './uv-layout.ts'

export interface UvCamera {
  readonly centre: Texel
  /** Pixels per texel. */
  readonly zoom: number
  readonly width: number
  readonly height: number
}

const MARGIN = 34

const clampUvZoom = (zoom: number): number => Math.min(64, Math.max(1 / 256, zoom))

export const toScreen = ({ centre, zoom, width, height }: UvCamera, [u, v]: Texel): Point => ({
  x: width / 2 + (u - centre[0]) * zoom,
  y: height / 2 + (v - centre[1]) * zoom,
})

export const toTexel = ({ centre, zoom, width, height }: UvCamera, { x, y }: Point): Texel => [
  centre[0] + (x - width / 2) / zoom,
  centre[1] + (y - height / 2) / zoom,
]

export function frameUvBounds({ width, height }: Pick<UvCamera, 'width' | 'height'>, { min, max }: UvBounds): UvCamera {
  const zoom = Math.min((width - 2 * MARGIN) / (max[0] - min[0]), (height - 2 * MARGIN) / (max[1] - min[1]))
  return { width, height, zoom: clampUvZoom(zoom), centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2] }
}

/** The camera, zoomed by `factor`, that shows `texel` at the point `at`. */
export function anchorUvCamera(camera: UvCamera, texel: Texel, at: Point, factor = 1): UvCamera {
  const zoom = clampUvZoom(camera.zoom * factor)
  return {
    ...camera,
    zoom,
    centre: [texel[0] - (at.x - camera.width / 2) / zoom, texel[1] - (at.y - camera.height / 2) / zoom],
  }
}

import { getBoxCentre, getBoxSize, type Box } from '#shared/geometry/box.ts'
import { addScaled, atan2Degrees, length, scale, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import {
  FAR_PLANE,
  getCameraBasis,
  getFocalLength,
  type Camera,
  type Camera2D,
  type Camera3D,
  type View,
  type ViewId,
} from './view.ts'

const MIN_ZOOM = 1 / 256
const MAX_ZOOM = 256

export const clampZoom = (zoom: number): number => Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom))

/** The camera that shows all of `box`, looking the same way as before. */
export function frameBox(view: View, box: Box): Camera {
  const { camera } = view
  const size = getBoxSize(box)
  if (camera.kind === '2d') {
    const fit = (pixels: number, units: number): number => (pixels * 0.75) / Math.max(units, 128)
    const zoom = Math.min(fit(view.width, size[camera.axes[0]]), fit(view.height, size[camera.axes[1]]))
    return { ...camera, centre: getBoxCentre(box), zoom: clampZoom(zoom) }
  }
  const halfAngle = Math.atan(Math.min(view.width, view.height) / 2 / getFocalLength(view))
  const distance = Math.min(Math.max(length(size) / 2, 32) / Math.sin(halfAngle), FAR_PLANE / 2)
  return { ...camera, eye: addScaled(getBoxCentre(box), getCameraBasis(camera).forward, -distance) }
}

/** Leaves room for the near plane. */
const WALL_CLEARANCE = 8

/**
 * As `frameBox`, for the 3D view, but from a side where nothing stands between: that of `from`, the present one, or another.
 * `clearance` is how far one can see from the box's middle in a direction.
 */
export function frameUnoccluded(view: View, box: Box, clearance: (direction: Vec3) => number, from?: Vec3): Camera3D {
  const framed = frameBox(view, box) as Camera3D
  const centre = getBoxCentre(box)
  const wanted = length(subtract(framed.eye, centre))
  const [x, y, z] = subtract(centre, from ?? framed.eye)
  const first = { yaw: atan2Degrees(y, x), pitch: atan2Degrees(z, Math.hypot(x, y)) }
  const others = [-25, 0, 25].flatMap((pitch) => YAW_OFFSETS.map((turn) => ({ yaw: first.yaw + turn, pitch })))
  let best = { camera: framed, away: 0 }
  for (const aim of [from ? first : framed, ...others]) {
    const back = scale(getCameraBasis({ ...framed, ...aim }).forward, -1)
    const away = Math.min(wanted, clearance(back) - WALL_CLEARANCE)
    if (away > best.away) best = { camera: { ...framed, ...aim, eye: addScaled(centre, back, away) }, away }
    if (away > wanted * (from && aim === first ? 0.2 : 0.7)) break
  }
  return best.camera
}

const YAW_OFFSETS = [0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180]

const EMPTY_MAP_BOUNDS: Box = { min: [-192, -192, -64], max: [192, 192, 128] }
/** A map that would be drawn smaller than this is a tangle of lines, so the 2D views start near the player. */
const MIN_START_ZOOM = 1 / 12

/** Where the views start: at the player's eye if the map has one, else looking at the whole map. */
export function getInitialCameras(
  bounds: Box | null,
  player: Camera3D | null,
  size: Omit<View, 'camera'>,
): Record<ViewId, Camera> {
  const origin: Vec3 = [0, 0, 0]
  const flat = (axes: Camera2D['axes']): Camera => {
    const whole = frameBox(
      { ...size, camera: { kind: '2d', axes, centre: origin, zoom: 1 } },
      bounds ?? EMPTY_MAP_BOUNDS,
    ) as Camera2D
    return player && whole.zoom < MIN_START_ZOOM ? { ...whole, centre: player.eye, zoom: MIN_START_ZOOM } : whole
  }
  return {
    '3d':
      player ??
      frameBox({ ...size, camera: { kind: '3d', eye: origin, yaw: 60, pitch: -30 } }, bounds ?? EMPTY_MAP_BOUNDS),
    top: flat([0, 1, 2]),
    front: flat([1, 2, 0]),
    side: flat([0, 2, 1]),
  }
}

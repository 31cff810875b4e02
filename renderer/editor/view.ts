import { createPlane, type Plane, type Ray } from '#shared/geometry/plane.ts'
import {
  addScaled,
  getCosineAndSine,
  createAxisVector,
  cross,
  dot,
  normalize,
  scale,
  subtract,
  type Axis,
  type Vec3,
} from '#shared/geometry/vec3.ts'

export const VIEW_IDS = ['3d', 'top', 'front', 'side'] as const
export type ViewId = (typeof VIEW_IDS)[number]

export interface Camera3D {
  readonly kind: '3d'
  readonly eye: Vec3
  /** In degrees. Yaw 0 looks along +X, and a positive pitch looks up. */
  readonly yaw: number
  readonly pitch: number
}

export interface Camera2D {
  readonly kind: '2d'
  /** The world axes that run to the right, upwards and through the screen. */
  readonly axes: readonly [right: Axis, up: Axis, depth: Axis]
  readonly centre: Vec3
  /** Pixels per unit. */
  readonly zoom: number
}

export type Camera = Camera3D | Camera2D

/** Sizes and points are in CSS pixels, from the view's top left corner. */
export interface View {
  readonly camera: Camera
  readonly width: number
  readonly height: number
  /** In degrees, across a 4:3 view; 90 if left out. A wider view shows more to the sides. */
  readonly fieldOfView?: number
}

export interface Point {
  readonly x: number
  readonly y: number
}

export interface Pointer extends Point {
  /** Ctrl, or Command on macOS. */
  readonly ctrl: boolean
  readonly shift: boolean
  readonly alt: boolean
  /** The second press of a double click. */
  readonly double?: boolean
}

export const NEAR_PLANE = 2
export const FAR_PLANE = 65_536
/** 2D views look at the world from this far outside it. */
const DEPTH_2D = 2 ** 20

/** Pixels per unit at a distance of one unit. */
export const getFocalLength = ({ height, fieldOfView = 90 }: View): number =>
  height / 1.5 / Math.tan((fieldOfView * Math.PI) / 360)

export interface CameraBasis {
  readonly origin: Vec3
  readonly right: Vec3
  readonly up: Vec3
  readonly forward: Vec3
}

export function getCameraBasis(camera: Camera): CameraBasis {
  if (camera.kind === '2d') {
    const right = createAxisVector(camera.axes[0])
    const up = createAxisVector(camera.axes[1])
    const forward = cross(up, right)
    return { origin: addScaled(camera.centre, forward, -DEPTH_2D - dot(camera.centre, forward)), right, up, forward }
  }
  const [cosYaw, sinYaw] = getCosineAndSine(camera.yaw)
  const [cosPitch, sinPitch] = getCosineAndSine(camera.pitch)
  const forward: Vec3 = [cosYaw * cosPitch, sinYaw * cosPitch, sinPitch]
  const right: Vec3 = [sinYaw, -cosYaw, 0]
  return { origin: camera.eye, right, up: cross(right, forward), forward }
}

export function getPickRay(view: View, { x, y }: Point): Ray {
  const { camera } = view
  const { origin, right, up, forward } = getCameraBasis(camera)
  const pixels = camera.kind === '2d' ? camera.zoom : getFocalLength(view)
  const aside = (from: Vec3): Vec3 =>
    addScaled(addScaled(from, right, (x - view.width / 2) / pixels), up, (view.height / 2 - y) / pixels)
  return camera.kind === '2d'
    ? { origin: aside(origin), direction: forward }
    : { origin, direction: normalize(aside(forward)) }
}

/** Gives each world point's place in the view, or `null` if it is behind the camera. */
export function createProjector(view: View): (point: Vec3) => Point | null {
  const { camera } = view
  const { origin, right, up, forward } = getCameraBasis(camera)
  return (point) => {
    const offset = subtract(point, origin)
    const depth = dot(offset, forward)
    if (depth < NEAR_PLANE) return null
    const pixels = camera.kind === '2d' ? camera.zoom : getFocalLength(view) / depth
    return { x: view.width / 2 + dot(offset, right) * pixels, y: view.height / 2 - dot(offset, up) * pixels }
  }
}

/** The four planes around all that appears in the rectangle between two points. */
export function getRegionPlanes(view: View, a: Point, b: Point): Plane[] {
  const { right, up } = getCameraBasis(view.camera)
  const topLeft = getPickRay(view, { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) })
  const bottomRight = getPickRay(view, { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y) })
  const side = ({ origin, direction }: Ray, along: Vec3): Plane =>
    createPlane(origin, normalize(cross(along, direction)))
  return [
    side(topLeft, up),
    side(topLeft, right),
    side(bottomRight, scale(up, -1)),
    side(bottomRight, scale(right, -1)),
  ]
}

export const getFrustumPlanes = (view: View): Plane[] =>
  getRegionPlanes(view, { x: 0, y: 0 }, { x: view.width, y: view.height })

/** The grid size to draw: the chosen one, doubled until its lines stand apart. */
export function getVisibleGrid(grid: number, zoom: number, leastPixels: number): number {
  return grid * 2 ** Math.max(0, Math.ceil(Math.log2(leastPixels / (grid * zoom))))
}

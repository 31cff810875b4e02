import {
  add,
  addScaled,
  createAxisVector,
  getDominantAxis,
  rotateAbout,
  subtract,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { clampZoom } from '../editor/framing.ts'
import {
  getCameraBasis,
  getFocalLength,
  getPickRay,
  type Camera,
  type Camera2D,
  type Camera3D,
  type Point,
  type View,
} from '../editor/view.ts'

const DEGREES_PER_PIXEL = 0.25
export function rotateCamera(camera: Camera3D, drag: Point): Camera3D {
  const pitch = Math.min(90, Math.max(-90, camera.pitch - drag.y * DEGREES_PER_PIXEL))
  return { ...camera, yaw: camera.yaw - drag.x * DEGREES_PER_PIXEL, pitch }
}

/** Turns the camera about `pivot`, which keeps its place on the screen. */
export function orbitCamera(camera: Camera3D, pivot: Vec3, drag: Point): Camera3D {
  const turned = rotateCamera(camera, drag)
  const pitched = rotateAbout(subtract(camera.eye, pivot), getCameraBasis(camera).right, turned.pitch - camera.pitch)
  return { ...turned, eye: add(pivot, rotateAbout(pitched, [0, 0, 1], turned.yaw - camera.yaw)) }
}

/** Slides the view so that what lies `depth` in front of the camera follows the pointer. */
export function panCamera(view: View, drag: Point, depth: number): Camera {
  const { camera } = view
  const { right, up } = getCameraBasis(camera)
  const pixels = camera.kind === '2d' ? camera.zoom : getFocalLength(view) / depth
  const slid = (from: Vec3): Vec3 => addScaled(addScaled(from, right, -drag.x / pixels), up, drag.y / pixels)
  return camera.kind === '2d' ? { ...camera, centre: slid(camera.centre) } : { ...camera, eye: slid(camera.eye) }
}

/** Zooms, or in 3D flies, by `notches` of the wheel. What lies under `at` stays there. */
export function zoomCamera(view: View, at: Point, notches: number): Camera {
  const { camera } = view
  if (camera.kind === '3d')
    return { ...camera, eye: addScaled(camera.eye, getPickRay(view, at).direction, notches * 64) }
  const zoomed: Camera2D = { ...camera, zoom: clampZoom(camera.zoom * 1.25 ** notches) }
  const drift = subtract(getPickRay(view, at).origin, getPickRay({ ...view, camera: zoomed }, at).origin)
  return { ...zoomed, centre: add(camera.centre, drift) }
}

export type NudgeDirection = 'left' | 'right' | 'up' | 'down' | 'raise' | 'lower'

/** The world axis that a nudge key means in this view. In 3D, up is away from the camera, along the ground. */
export function getNudgeVector(camera: Camera, direction: NudgeDirection): Vec3 {
  const { right, up, forward } = getCameraBasis(camera)
  const sign = direction === 'left' || direction === 'down' || direction === 'lower' ? -1 : 1
  const axis = getDominantAxis(right[0], right[1], right[2])
  const across = createAxisVector(axis, Math.sign(right[axis]))
  const ways =
    camera.kind === '2d'
      ? { across, along: up, out: addScaled([0, 0, 0], forward, -1) }
      : { across, along: rotateAbout(across, [0, 0, 1], 90), out: createAxisVector(2) }
  const way =
    direction === 'left' || direction === 'right'
      ? ways.across
      : direction === 'up' || direction === 'down'
        ? ways.along
        : ways.out
  return addScaled([0, 0, 0], way, sign)
}

import { noop } from 'es-toolkit'
import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  Mesh,
  Scene,
  type Material,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import type { Batch } from './batch.ts'
import { disableCulling } from './disable-culling.ts'

/** The shaders do their own projection. */
const NO_CAMERA = new Camera()
const drawScene = new Scene()
drawScene.matrixWorldAutoUpdate = false

const createTriangle = (...corners: number[]): Mesh =>
  disableCulling(
    new Mesh(new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(corners), 3))),
  )

export const FULLSCREEN_TRIANGLE = createTriangle(-1, -1, 0, 3, -1, 0, -1, 3, 0)

/** Drawing it makes three set up a material, and shows nothing. */
const setupTriangle = createTriangle(0, 0, 0, 0, 0, 0, 0, 0, 0)
setupTriangle.geometry.setDrawRange(0, 0)

export function drawObjects(
  gl: WebGLRenderer,
  material: Material,
  objects: readonly (Object3D | null | undefined)[],
): void {
  drawScene.children = objects.filter((object) => object !== null && object !== undefined)
  drawScene.overrideMaterial = material
  if (drawScene.children.length) gl.render(drawScene, NO_CAMERA)
  drawScene.children = []
}

/** Draws one index list of each batch. */
export function drawBatches(gl: WebGLRenderer, material: Material, batches: readonly Batch[], list: number): void {
  const drawn = batches.filter((batch) => batch.hasList(list))
  if (drawn.length === 0) return
  const context = gl.getContext() as WebGL2RenderingContext
  setupTriangle.onAfterRender = () => {
    // three remembers which vertex array it has bound.
    const bound = context.getParameter(context.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null
    for (const batch of drawn) batch.draw(context, list)
    context.bindVertexArray(bound)
  }
  drawObjects(gl, material, [setupTriangle])
  // The callback would retain the batches of a map that is closed.
  setupTriangle.onAfterRender = noop
}

import { once } from 'es-toolkit'
import { BufferAttribute, BufferGeometry, CanvasTexture, LinearMipmapNearestFilter, Mesh, type Texture } from 'three'
import type { Id } from '#shared/document/id-table.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { IconKind } from '#shared/queries/entity-icon.ts'
import { disableCulling } from './disable-culling.ts'

/** SVG paths in a square of 32: one that is filled, and one that is stroked. */
const ICON_PATHS: Readonly<Record<IconKind, readonly [fill: string, stroke: string]>> = {
  light: ['M16 3a9 9 0 0 0-6 15.7q2 1.8 2 3.3h8q0-1.5 2-3.3A9 9 0 0 0 16 3z', 'M12.5 25.2h7M14 28.5h4'],
  spotlight: ['M13 3h6v4q7 3 8 11H5q1-8 8-11z', 'M16 22.5v6M9.5 22.5l-3 5M22.5 22.5l3 5'],
  sun: [
    'M16 9.5a6.5 6.5 0 1 0 .01 0z',
    'M16 3v3M16 26v3M3 16h3M26 16h3M6.8 6.8l2 2M23.2 23.2l2 2M6.8 25.2l2-2M23.2 8.8l2-2',
  ],
  sound: ['M3 11.5h6L17 5v22l-8-6.5H3z', 'M21 12q3 4 0 8M25 8q6.5 8 0 16'],
  camera: ['M3 9h18v5l8-4.5v13L21 18v5H3z', ''],
  path: ['M9 4l18 6.5L9 17z', 'M8 4v24M4.5 28h7'],
  target: ['M16 13.5a2.5 2.5 0 1 0 .01 0z', 'M16 7.5a8.5 8.5 0 1 0 .01 0zM16 3v4M16 25v4M3 16h4M25 16h4'],
  effect: ['M14 6q2 10 11 11.5Q16 19 14 29 12 19 3 17.5 12 16 14 6z', 'M25 3.5v7M21.5 7h7'],
  logic: ['M9 7h7a9 9 0 0 1 0 18H9z', 'M3 11.5h6M3 20.5h6M24 16h5'],
}
const ICON_KINDS = Object.keys(ICON_PATHS)
/** `icon.vert` has the same number. */
const ATLAS_CELL_COUNT = 16
const CELL_PIXELS = 128

/** All icons in a row: white, so that the shader can tint them, with a dark outline. */
export const getIconAtlas = once((): Texture => {
  const canvas = new OffscreenCanvas(ATLAS_CELL_COUNT * CELL_PIXELS, CELL_PIXELS)
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  Object.assign(context, { lineCap: 'round', lineJoin: 'round', fillStyle: '#fff' })
  context.scale(CELL_PIXELS / 32, CELL_PIXELS / 32)
  for (const paths of Object.values(ICON_PATHS)) {
    const [fill, stroke] = [new Path2D(paths[0]), new Path2D(paths[1])]
    Object.assign(context, { strokeStyle: '#181818', lineWidth: 2.6 }).stroke(fill)
    Object.assign(context, { lineWidth: 4.8 }).stroke(stroke)
    Object.assign(context, { strokeStyle: '#fff', lineWidth: 2.4 }).stroke(stroke)
    context.fill(fill)
    context.translate(32, 0)
  }
  return Object.assign(new CanvasTexture(canvas), { flipY: false, minFilter: LinearMipmapNearestFilter })
})

export interface EntityIcon {
  readonly id: Id
  readonly kind: IconKind
  readonly centre: Vec3
  /** From 0 to 255. */
  readonly colour: Vec3
}

/** The icons of one chunk as one mesh. It is not instanced, which a software renderer does slowly. */
export class EntityIcons {
  readonly mesh: Mesh
  readonly #icons: readonly EntityIcon[]
  readonly #states: BufferAttribute

  constructor(icons: readonly EntityIcon[]) {
    this.#icons = icons
    const corners = icons.flatMap((icon) => [icon, icon, icon, icon])
    const styles = Uint8Array.from(corners.flatMap(({ colour, kind }) => [...colour, ICON_KINDS.indexOf(kind)]))
    this.#states = new BufferAttribute(new Float32Array(corners.length), 1)
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from(corners.flatMap(({ centre }) => centre)), 3))
      .setAttribute('style', new BufferAttribute(styles, 4))
      .setAttribute('state', this.#states)
      .setIndex(icons.flatMap((_, index) => [0, 2, 1, 1, 2, 3].map((corner) => index * 4 + corner)))
    this.mesh = disableCulling(new Mesh(geometry))
  }

  applyDrawState(getState: (id: Id) => number): void {
    this.#icons.forEach(({ id }, index) => this.#states.array.fill(getState(id), index * 4, index * 4 + 4))
    this.#states.needsUpdate = true
  }

  dispose(): void {
    this.mesh.geometry.dispose()
  }
}

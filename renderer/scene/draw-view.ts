import { Matrix4, Vector3, type Material, type Object3D, type WebGLRenderer } from 'three'
import type { Affine } from '#shared/geometry/affine.ts'
import { scale, withAxis } from '#shared/geometry/vec3.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import {
  FAR_PLANE,
  getCameraBasis,
  getFocalLength,
  getRegionPlanes,
  getVisibleGrid,
  NEAR_PLANE,
  type Camera2D,
  type Point,
  type View,
} from '../editor/view.ts'
import type { Workspace } from '../editor/workspace.ts'
import { getLineWidth, toDevicePixels } from '../ui/canvas.ts'
import { AXIS_TOKENS, getThemeColour, type ViewToken } from '../ui/theme.ts'
import type { Batch } from './batch.ts'
import type { DepthCue } from './depth-cue.ts'
import { drawBatches, drawObjects, FULLSCREEN_TRIANGLE } from './draw-calls.ts'
import { getIconAtlas } from './entity-icons.ts'
import { CUT_OUT, OPAQUE, TRANSLUCENT, type RenderPass } from './face-style.ts'
import type { GuideMesh } from './guide-meshes.ts'
import { EDGES, EDGES_ALONG } from './index-lists.ts'
import { LINK_TOKENS } from './link-arrows.ts'
import type { MapScene, VisibleBatch } from './map-scene.ts'
import {
  EDGE_MATERIALS,
  getFaceMaterial,
  GRID_MATERIAL,
  GUIDE_MATERIAL,
  ICON_MATERIAL,
  LINK_MATERIALS,
  LIT_MODEL_MATERIALS,
  MODEL_MATERIALS,
  setUniforms,
} from './materials.ts'
import { prepareLitDrawing, type SceneLighting } from './scene-lighting.ts'

/** All that one view's picture depends on. */
export interface RenderInput {
  readonly scene: MapScene
  readonly view: View
  readonly workspace: Workspace
  readonly settings: Settings
  /** The texture scale of new faces. */
  readonly defaultScale: number
  readonly selectedCount: number
  readonly depthCue: DepthCue | null
  readonly isGameView: boolean
  readonly transform: Affine | undefined
  readonly clones: boolean
  /** The view's place on the canvas, in device pixels from the bottom left. */
  readonly area: readonly [x: number, y: number, width: number, height: number]
  /** The rectangle of the view to draw; `null` for all of it. */
  readonly damageRectangle: readonly [Point, Point] | null
  readonly anisotropy: number
  readonly seams: Object3D | null | undefined
  readonly links: Object3D | null
  readonly guides: readonly GuideMesh[]
  /** `null` unless the 3D view is drawn lit. */
  readonly lighting: SceneLighting | null
  /** Leaves out the faces of the other passes. */
  readonly onlyPass?: RenderPass
}

/** In 3D, edges further away than this would only be noise. */
const MAX_EDGE_DISTANCE = 768
/** A larger selection is shown by its tint alone, since its edges and arrows would hide it. */
export const MAX_OUTLINED = 2000
const LIT_OUTLINE_SCALE = new Vector3().setScalar(0.99)

const getThemeHex = (token: ViewToken): number => Number.parseInt(getThemeColour(token).slice(1), 16)

function getThemeRgb(token: ViewToken): number[] {
  const colour = getThemeHex(token)
  return [colour >> 16, colour >> 8, colour].map((channel) => (channel & 255) / 255)
}

const getBatches = (seen: readonly VisibleBatch[]): Batch[] => seen.map(({ batch }) => batch)

/** The part in device pixels from the canvas's bottom left. */
function computeScissor({
  area: [x, y, width, height],
  damageRectangle,
}: RenderInput): [number, number, number, number] {
  const left = damageRectangle ? toDevicePixels(damageRectangle[0].x) : 0
  const top = damageRectangle ? toDevicePixels(damageRectangle[0].y) : 0
  const right = damageRectangle ? Math.min(width, toDevicePixels(damageRectangle[1].x)) : width
  const bottom = damageRectangle ? Math.min(height, toDevicePixels(damageRectangle[1].y)) : height
  return [x + left, y + height - bottom, Math.max(0, right - left), Math.max(0, bottom - top)]
}

export function drawView(gl: WebGLRenderer, picture: RenderInput): void {
  const { scene, view, area, workspace, damageRectangle } = picture
  if (
    damageRectangle &&
    (damageRectangle[0].x === damageRectangle[1].x || damageRectangle[0].y === damageRectangle[1].y)
  )
    return
  gl.setViewport(...area)
  gl.setScissor(...computeScissor(picture))
  // A line lands up to two pixels beside its object.
  const planes =
    damageRectangle &&
    getRegionPlanes(
      view,
      { x: damageRectangle[0].x - 2, y: damageRectangle[0].y - 2 },
      { x: damageRectangle[1].x + 2, y: damageRectangle[1].y + 2 },
    )
  gl.setScissorTest(true)
  gl.setClearColor(getThemeColour('view-background'))
  gl.clear()
  scene.table.setBackground(getThemeHex('view-background'))
  setUniforms({
    table: scene.table.texture,
    selectionColour: getThemeRgb('selection'),
    background: getThemeRgb('view-background'),
    outlineColours: [getThemeRgb('outline-world'), getThemeRgb('outline-detail'), getThemeRgb('outline-entity')].flat(),
  })
  const hasWalls = view.camera.kind === '3d' && workspace.renderMode !== 'wireframe'
  if (view.camera.kind === '2d') drawGrid(gl, picture, view.camera)
  for (const transform of picture.clones ? [undefined, picture.transform] : [picture.transform]) {
    const seen = scene.getVisibleBatches(view, transform, planes, hasWalls ? devicePixelRatio : undefined)
    setUniforms({ selectionTransform: toMatrix4(transform) })
    if (view.camera.kind === '3d') draw3D(gl, picture, seen)
    else {
      for (const { batch } of seen) batch.applyDepthCue(picture.depthCue)
      // A line is one device pixel wide, which on a dense screen is a hair.
      for (let aside = 0; aside < getLineWidth(); aside++) {
        setUniforms({ aside })
        drawBatches(gl, EDGE_MATERIALS.solid, getBatches(seen), EDGES_ALONG[view.camera.axes[2]])
        drawObjects(gl, EDGE_MATERIALS.solid, [scene.getOutlines()])
      }
    }
  }
  if (picture.links) drawLinks(gl, picture)
  drawGuides(gl, picture)
  if (view.camera.kind === '3d' && picture.seams) drawSeams(gl, picture)
}

/** In 3D, an arrow is faint where it runs behind something. */
function drawLinks(gl: WebGLRenderer, { view, links }: RenderInput): void {
  const is3D = view.camera.kind === '3d'
  const halfView = [view.width / 2, view.height / 2]
  setUniforms({ halfView, linkColours: LINK_TOKENS.flatMap(getThemeRgb), opacities: [is3D ? 0.3 : 1, 0] })
  drawObjects(gl, LINK_MATERIALS.throughWalls, [links])
  setUniforms({ opacities: [1, 0] })
  if (is3D) drawObjects(gl, LINK_MATERIALS.inSight, [links])
}

function drawGuides(gl: WebGLRenderer, { view, guides }: RenderInput): void {
  for (const { guide, mesh } of guides) {
    if (guide.is2DOnly && view.camera.kind === '3d') continue
    const guideColour = getThemeRgb(guide.tone)
    const linkColours = LINK_TOKENS.flatMap(() => guideColour)
    setUniforms({ halfView: [view.width / 2, view.height / 2], guideColour, linkColours, opacities: [1, 0] })
    drawObjects(gl, guide.isDirected ? LINK_MATERIALS.throughWalls : GUIDE_MATERIAL, [mesh])
  }
}

/** Lines are one pixel wide, so these are drawn several times, side by side. */
function drawSeams(gl: WebGLRenderer, { view, seams }: RenderInput): void {
  setUniforms({ selectionColour: getThemeRgb('seam'), opacities: [0, 1], selectionTransform: new Matrix4() })
  for (const [x, y] of [
    [0, 0],
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ] as const) {
    const aside = new Matrix4().makeTranslation((x * 2) / view.width, (y * 2) / view.height, -2e-5)
    setUniforms({ projection: aside.multiply(computePerspective(view)) })
    drawObjects(gl, EDGE_MATERIALS.blended, [seams])
  }
}

function toMatrix4(affine: Affine | undefined): Matrix4 {
  if (!affine) return new Matrix4()
  const { rows, offset } = affine
  return new Matrix4(...rows[0], offset[0], ...rows[1], offset[1], ...rows[2], offset[2], 0, 0, 0, 1)
}

/** Also sets the projection for the edges that follow. */
function drawGrid(gl: WebGLRenderer, { workspace, area }: RenderInput, camera: Camera2D): void {
  const { right, up } = getCameraBasis(camera)
  const { axes, centre } = camera
  const zoom = camera.zoom * devicePixelRatio
  const halfSize = [area[2] / 2, area[3] / 2] as const
  const fine = getVisibleGrid(workspace.grid, camera.zoom, 6)
  const [across, upwards] = [scale(right, zoom / halfSize[0]), scale(up, zoom / halfSize[1])]
  setUniforms({
    eye: withAxis(centre, axes[2], 0),
    projection: new Matrix4(...across, 0, ...upwards, 0, 0, 0, 0, 0, 0, 0, 0, 1),
    halfSize,
    zoom,
    centre: [centre[axes[0]], centre[axes[1]]],
    spacings: [fine, Math.max(64, fine * 4), Math.max(1024, fine * 16)],
    fadeShift: 2 + axes[2] * 2,
    gridColour: getThemeRgb('view-grid'),
    axisColours: [getThemeRgb(AXIS_TOKENS[axes[1]]), getThemeRgb(AXIS_TOKENS[axes[0]])].flat(),
    opacities: [1, 1],
  })
  if (workspace.showGrid) drawObjects(gl, GRID_MATERIAL, [FULLSCREEN_TRIANGLE])
}

function computePerspective(view: View): Matrix4 {
  const { right, up, forward } = getCameraBasis(view.camera)
  const focal = getFocalLength(view) * 2
  const depth = FAR_PLANE - NEAR_PLANE
  const [across, upwards] = [scale(right, focal / view.width), scale(up, focal / view.height)]
  const away = scale(forward, (FAR_PLANE + NEAR_PLANE) / depth)
  return new Matrix4(...across, 0, ...upwards, 0, ...away, (-2 * FAR_PLANE * NEAR_PLANE) / depth, ...forward, 0)
}

function drawIcons(gl: WebGLRenderer, seen: readonly VisibleBatch[]): void {
  const meshes = seen.flatMap(({ batch }) => batch.icons?.mesh ?? [])
  if (meshes.length === 0) return
  setUniforms({ skin: getIconAtlas() })
  drawObjects(gl, ICON_MATERIAL, meshes)
}

function draw3D(gl: WebGLRenderer, picture: RenderInput, seen: readonly VisibleBatch[]): void {
  const { scene, view, workspace, selectedCount, lighting } = picture
  const { renderMode } = workspace
  scene.table.upload(gl, picture.anisotropy)
  const [array0, array1, array2, array3] = scene.table.arrays.map(({ texture }) => texture)
  setUniforms({
    eye: getCameraBasis(view.camera).origin,
    projection: computePerspective(view),
    halfSize: [0, 0],
    array0,
    array1,
    array2,
    array3,
    grid: workspace.grid,
    gridStrength: workspace.showGrid && renderMode !== 'lightmap' && !picture.isGameView ? 0.13 : 0,
    tints: workspace.showTint ? [0.25, 0.25] : [0, 0],
    usualScale: picture.defaultScale,
  })
  if (renderMode === 'wireframe') {
    setUniforms({ opacities: [1, 1] })
    drawBatches(gl, EDGE_MATERIALS.solid, getBatches(seen), EDGES)
  } else {
    const arrays = scene.table.arrays.findLastIndex(({ texture }) => texture) + 1 || 1
    const shading = renderMode === 'textured' || renderMode === 'lit' ? picture.settings.textureFilter : renderMode
    const variants = [shading.toUpperCase(), ...(lighting ? prepareLitDrawing(gl, lighting, picture) : [])]
    if (lighting) scene.updateLighting(getBatches(seen), lighting)
    const faces = (pass: RenderPass, order: readonly VisibleBatch[]): void => {
      if (pass === (picture.onlyPass ?? pass))
        drawBatches(gl, getFaceMaterial(pass, variants, arrays), getBatches(order), pass)
    }
    const models = scene.createModelDrawList(getBatches(seen), view, picture.anisotropy > 1)
    faces(OPAQUE, seen)
    for (const pass of ['solid', 'model'] as const)
      drawObjects(gl, (lighting ? LIT_MODEL_MATERIALS : MODEL_MATERIALS)[pass], models[pass])
    drawIcons(gl, seen)
    faces(CUT_OUT, seen)
    faces(TRANSLUCENT, seen.toReversed())
    drawObjects(gl, MODEL_MATERIALS.sprite, models.sprite)
    setUniforms({ opacities: [0.22, 1], reach: MAX_EDGE_DISTANCE })
    // In the lit view, edges would be the brightest thing in a shadow.
    const near = lighting || picture.isGameView ? [] : seen.filter(({ distance }) => distance < MAX_EDGE_DISTANCE)
    drawBatches(gl, EDGE_MATERIALS.blended, getBatches(near), EDGES)
  }
  // Lit faces do not stand back, so the outlines move towards the eye instead.
  if (lighting) setUniforms({ projection: computePerspective(view).scale(LIT_OUTLINE_SCALE) })
  const outlined = selectedCount > MAX_OUTLINED ? [] : scene.getSelectedBatches()
  const outline = (material: Material, opacity: number): void => {
    setUniforms({ opacities: [0, opacity] })
    drawBatches(gl, material, outlined, EDGES)
    drawObjects(gl, material, [scene.getOutlines()])
  }
  // Without the tint, the mapper is judging seams, which a solid outline would cover.
  if (!workspace.showTint) return outline(EDGE_MATERIALS.blended, 0.3)
  outline(EDGE_MATERIALS.throughWalls, 0.55)
  outline(EDGE_MATERIALS.blended, 1)
}

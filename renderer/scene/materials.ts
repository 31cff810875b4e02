import {
  BackSide,
  CustomBlending,
  DoubleSide,
  GLSL3,
  Matrix4,
  OneFactor,
  RawShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
} from 'three'
import { ICON_SIZE } from '#shared/queries/entity-icon.ts'
import { TRANSLUCENT, type RenderPass } from './face-style.ts'
import edgeFragment from './shaders/edge.frag?raw'
import edgeVertex from './shaders/edge.vert?raw'
import faceFragment from './shaders/face.frag?raw'
import faceVertex from './shaders/face.vert?raw'
import gridFragment from './shaders/grid.frag?raw'
import gridVertex from './shaders/grid.vert?raw'
import guideVertex from './shaders/guide.vert?raw'
import iconFragment from './shaders/icon.frag?raw'
import iconVertex from './shaders/icon.vert?raw'
import lightingFragment from './shaders/lighting.glsl?raw'
import linkVertex from './shaders/link.vert?raw'
import figureFragment from './shaders/model.frag?raw'
import figureVertex from './shaders/model.vert?raw'
import objectVertex from './shaders/object.glsl?raw'

type UniformVector = readonly number[]

/** The shaders say what each means. All materials share one set. */
interface UniformValues {
  eye: UniformVector
  projection: Matrix4
  selectionTransform: Matrix4
  table: Texture | null
  array0: Texture | null
  array1: Texture | null
  array2: Texture | null
  array3: Texture | null
  grid: number
  gridStrength: number
  selectionColour: UniformVector
  tints: UniformVector
  usualScale: number
  outlineColours: UniformVector
  opacities: UniformVector
  reach: number
  aside: number
  fadeShift: number
  halfSize: UniformVector
  centre: UniformVector
  zoom: number
  spacings: UniformVector
  background: UniformVector
  gridColour: UniformVector
  axisColours: UniformVector
  skin: Texture | null
  skinUse: UniformVector
  halfView: UniformVector
  linkColours: UniformVector
  guideColour: UniformVector
  lightmap: Texture | null
  luxelSize: UniformVector
  display: UniformVector
  fogColour: UniformVector
  fogCurve: UniformVector
  horizonColour: UniformVector
  zenithColour: UniformVector
  elevationLine: UniformVector
  isLightOnly: boolean
}

const uniforms: Record<string, { value: unknown }> = {}

/** They take effect at the next draw. */
export function setUniforms(values: Partial<UniformValues>): void {
  for (const [name, value] of Object.entries(values)) (uniforms[name] ??= { value }).value = value
}

// A material uploads only the uniforms that exist when it is first drawn.
setUniforms({
  opacities: [1, 1],
  reach: 1,
  aside: 0,
  fadeShift: 0,
  halfSize: [0, 0],
  selectionTransform: new Matrix4(),
  skin: null,
  skinUse: [0, 0, 0],
})

/** Blends colour, and leaves the canvas opaque. */
const BLENDED: ShaderMaterialParameters = {
  blending: CustomBlending,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneFactor,
}

const createMaterial = (
  vertexShader: string,
  fragmentShader: string,
  options: ShaderMaterialParameters,
): RawShaderMaterial =>
  new RawShaderMaterial({ glslVersion: GLSL3, uniforms, vertexShader, fragmentShader, ...options })

export const GRID_MATERIAL = createMaterial(gridVertex, gridFragment, { depthTest: false, depthWrite: false })

export const EDGE_MATERIALS = {
  solid: createMaterial(objectVertex + edgeVertex, edgeFragment, { defines: { SOLID: 1 } }),
  blended: createMaterial(objectVertex + edgeVertex, edgeFragment, { ...BLENDED, depthWrite: false }),
  throughWalls: createMaterial(objectVertex + edgeVertex, edgeFragment, {
    ...BLENDED,
    depthTest: false,
    depthWrite: false,
  }),
}

const DOUBLE_SIDED: ShaderMaterialParameters = { side: DoubleSide, forceSinglePass: true }
const OVERLAID: ShaderMaterialParameters = { ...DOUBLE_SIDED, ...BLENDED, depthWrite: false }

/** Culls the back faces of clockwise triangles. */
const CLOCKWISE: ShaderMaterialParameters = { side: BackSide }
const LIT_MODEL_DEFINES = { LIT: 1, FOG: 1, TEXTURE_GAMMA: 1 }

export const MODEL_MATERIALS = {
  solid: createMaterial(figureVertex, figureFragment, { ...CLOCKWISE, defines: { SOLID: 1 } }),
  model: createMaterial(figureVertex, figureFragment, DOUBLE_SIDED),
  sprite: createMaterial(figureVertex, figureFragment, { ...OVERLAID, blendSrc: OneFactor, defines: { SPRITE: 1 } }),
}

export const LIT_MODEL_MATERIALS = {
  solid: createMaterial(figureVertex, lightingFragment + figureFragment, {
    ...CLOCKWISE,
    defines: { ...LIT_MODEL_DEFINES, SOLID: 1 },
  }),
  model: createMaterial(figureVertex, lightingFragment + figureFragment, {
    ...DOUBLE_SIDED,
    defines: LIT_MODEL_DEFINES,
  }),
}

export const ICON_MATERIAL = createMaterial(iconVertex, iconFragment, { defines: { ICON_SIZE: ICON_SIZE.toFixed(1) } })

export const GUIDE_MATERIAL = createMaterial(guideVertex, edgeFragment, { depthTest: false, depthWrite: false })

export const LINK_MATERIALS = {
  inSight: createMaterial(linkVertex, edgeFragment, OVERLAID),
  throughWalls: createMaterial(linkVertex, edgeFragment, { ...OVERLAID, depthTest: false }),
}

const faceMaterials = new Map<string, RawShaderMaterial>()

/** `variants` names the shader's macros to define, and `arrays` is how many texture arrays it must read. */
export function getFaceMaterial(pass: RenderPass, variants: readonly string[], arrays: number): RawShaderMaterial {
  const key = `${pass} ${variants.join()} ${arrays}`
  let material = faceMaterials.get(key)
  if (!material) {
    material = createMaterial(objectVertex + faceVertex, lightingFragment + faceFragment, {
      defines: { PASS: pass, ARRAYS: arrays, ...Object.fromEntries(variants.map((name) => [name, 1])) },
      // Faces stand back from their edges, and translucent ones less far than the walls that they lie on.
      polygonOffset: true,
      // Lit faces have no edges, and must not stand back by their slope: buried faces would show as bright seams.
      polygonOffsetFactor: (pass === TRANSLUCENT ? 0.5 : 1) - Number(variants.includes('LIT')),
      polygonOffsetUnits: pass === TRANSLUCENT ? 1 : 4,
      ...(pass === TRANSLUCENT ? { ...BLENDED, blendSrc: OneFactor, depthWrite: false } : {}),
    })
    faceMaterials.set(key, material)
  }
  return material
}

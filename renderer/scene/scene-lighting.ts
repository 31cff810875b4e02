import type { Id } from '#shared/document/id-table.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import type { ModelLighting } from '#shared/features/lighting/model-lighting.ts'
import type { Fog } from '#shared/games/fog.ts'
import type { LightRules } from '#shared/games/lighting/light-model.ts'
import { mapAxes, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import { defineSessionStore, defineSessionValue } from '#shared/session/map-session.ts'
import type { WebGLRenderer } from 'three'
import { getCameraBasis, getFocalLength, type View } from '../editor/view.ts'
import type { Workspace } from '../editor/workspace.ts'
import { ATLAS_WIDTH } from './atlas-allocator.ts'
import type { LightmapAtlas } from './lightmap-atlas.ts'
import { setUniforms } from './materials.ts'

/** What the lit view needs besides the lightmaps. */
export interface LightEnvironment {
  readonly display: LightRules['display']
  readonly fog: Fog | null
  /** The bytes that the sun and the sky give to open, level ground. */
  readonly skyLight: Vec3
  readonly modelLighting: ModelLighting | null
}

export interface SceneLighting {
  readonly atlas: LightmapAtlas
  readonly environment: LightEnvironment
}

interface SceneLightingState {
  /** `null` until the first lightmaps have arrived. The lit view is textured meanwhile. */
  readonly lighting: SceneLighting | null
  /** The faces whose lightmaps have changed since the previous state. */
  readonly changedFaces: readonly FaceRef[]
}

/** Written by the lighting feature, and drawn by the scene. */
export const getSceneLightingStore = defineSessionStore((): SceneLightingState => ({
  lighting: null,
  changedFaces: [],
}))

interface SceneLink {
  /** The objects that may show in `view`, without those behind walls. `undefined` until the map has a scene. */
  listVisibleIds: (view: View) => Id[] | undefined
  /** Resolves when a frame with `lighting` will not have to wait for its shaders. */
  precompileShaders: (lighting: SceneLighting) => Promise<void>
  /** Whether new light for the faces in view is being computed. The lighting feature sets it. */
  isRelighting: boolean
  /** Whether the scene and what is drawn over it should wait one frame for that light. */
  shouldPostponeFrame: () => boolean
}

/** Connects the lighting feature with the map's renderer, which fills in the functions. */
export const getSceneLink = defineSessionValue((): SceneLink => ({
  listVisibleIds: () => undefined,
  precompileShaders: async () => {},
  isRelighting: false,
  shouldPostponeFrame: () => false,
}))

type ViewArea = readonly [x: number, y: number, width: number, height: number]

/** The sky's colours without any sun, and what full white sunlight adds to them. */
const NIGHT_HORIZON: Vec3 = [0.04, 0.05, 0.08]
const NIGHT_ZENITH: Vec3 = [0.01, 0.015, 0.04]
const DAY_HORIZON: Vec3 = [0.78, 0.8, 0.82]
const DAY_ZENITH: Vec3 = [0.3, 0.48, 0.85]

function computeSkyColour({ skyLight }: LightEnvironment, night: Vec3, day: Vec3): Vec3 {
  // Squared, so that moonlight leaves the sky dark.
  const brightness = Math.max(...skyLight) / 255
  return mapAxes((channel) => night[channel] + (day[channel] * brightness * skyLight[channel]) / 255)
}

/** The height of a pixel's view direction, as a linear function of its row on the canvas. */
function computeElevationLine(view: View, [, y, , height]: ViewArea): number[] {
  const { up, forward } = getCameraBasis(view.camera)
  const slope = up[2] / getFocalLength(view) / devicePixelRatio
  return [slope, forward[2] - slope * (y + height / 2)]
}

/** Uploads the atlas and sets the uniforms of the lit shaders. Returns the macros that the face shader needs. */
export function prepareLitDrawing(
  gl: WebGLRenderer,
  { atlas, environment }: SceneLighting,
  { workspace: { lightOnly, showFog }, view, area }: { workspace: Workspace; view: View; area: ViewArea },
): string[] {
  const { textureExponent, byteScale, maxFactor } = environment.display
  const fog = showFog && !lightOnly ? environment.fog : null
  const isLinear = fog !== null && 'end' in fog
  setUniforms({
    lightmap: atlas.texture.upload(gl),
    luxelSize: [1 / ATLAS_WIDTH, 1 / atlas.texture.height],
    display: [(0.25 ** textureExponent - 0.25) / (0.25 ** 0.75 - 0.25), byteScale * 255, maxFactor],
    elevationLine: computeElevationLine(view, area),
    isLightOnly: lightOnly,
    fogColour: fog?.colour ?? ZERO,
    fogCurve: isLinear ? [fog.start, 1 / Math.max(1, fog.end - fog.start), 0] : [0, 0, fog?.density ?? 0],
    horizonColour: fog?.colour ?? computeSkyColour(environment, NIGHT_HORIZON, DAY_HORIZON),
    zenithColour: computeSkyColour(environment, NIGHT_ZENITH, DAY_ZENITH),
  })
  const macros = { LIT: true, LIGHT_ONLY: lightOnly, FOG: fog !== null, TEXTURE_GAMMA: textureExponent !== 1 }
  return Object.entries(macros).flatMap(([name, isDefined]) => (isDefined ? name : []))
}

import type { Id } from '../../document/id-table.ts'
import type { LightRules, LightStyle } from '../../games/lighting/light-model.ts'
import { withAxis } from '../../geometry/vec3.ts'
import type { LightHint } from './baker-types.ts'
import { composeLightmap, encodeLights, findLightIndices, groupByStyle, INITIAL_DISPLAY } from './compose.ts'
import { addLight } from './direct-light.ts'
import type { FaceLight } from './face-light.ts'
import type { FaceTable } from './face-table.ts'
import type { LightIndex } from './light-index.ts'
import { sampleLightmap } from './lightmap-store.ts'
import type { MapLights } from './map-lights.ts'
import type { LightScene } from './scene.ts'
import { SHADOWS_ALL } from './tracer.ts'

const MAX_STYLE_COUNT = 4
/** The compilers cut faces into pieces of about this many luxels each way, and each piece has its own styles. */
const PIECE_SIDE = 16
/** The floor under a start is dark if the game multiplies its texture by less than this. */
const DARK_FACTOR = 1 / 16
const FLOOR_DISTANCE = 8192
const PLAYER_START = /^info_player_(?!intermission)/

function findLightHints(lights: LightIndex, mapLights: MapLights, faces: readonly FaceLight[]): LightHint[] {
  const unseenIds = new Set<Id>(mapLights.listEmitters().map(({ entityId }) => entityId))
  for (const face of faces) {
    face.lights.forEach(({ sourceId }, index) => {
      if (!unseenIds.has(sourceId)) return
      const light = new Float32Array(face.samples!.positions.length)
      addLight(light, face, index)
      if (light.some((value) => value !== 0)) unseenIds.delete(sourceId)
    })
  }
  return Array.from(unseenIds, (id): LightHint => {
    const records = lights.sources.get(id)!
    if (records.every(({ isBuried }) => isBuried)) {
      return { kind: 'light-in-solid', object: id, message: 'It is inside a brush, and lights nothing.' }
    }
    const isSun = records.every(({ emitter }) => emitter.kind === 'sky')
    const message = isSun ? 'Its light enters through no sky face.' : 'No face is in its range and in its sight.'
    return { kind: 'light-reaches-nothing', object: id, message }
  })
}

function findStartHints(scene: LightScene, lights: LightIndex, mapLights: MapLights, table: FaceTable): LightHint[] {
  const { tracer, rules } = scene
  tracer.receiverId = SHADOWS_ALL
  return mapLights
    .findEntities(({ classname }) => PLAYER_START.test(classname))
    .flatMap(({ id, origin }): LightHint[] => {
      const height = tracer.traceNearest(...origin, 0, 0, -1, FLOOR_DISTANCE)
      const hitFace = scene.getFace(tracer.hitKey)
      const floor = hitFace && table.getFaces(hitFace.brushId).find(({ face }) => face === hitFace)
      if (!floor?.samples) return []
      const bytes = composeLightmap(floor, rules, INITIAL_DISPLAY, lights.glows.get(floor.face.key))
      const point = withAxis(origin, 2, origin[2] - height)
      const level = Math.max(...sampleLightmap({ grid: floor.samples.grid, bytes }, point))
      if (level * rules.display.byteScale >= DARK_FACTOR) return []
      return [{ kind: 'dark-player-start', object: id, message: `The floor under it has a light of ${level} in 255.` }]
    })
}

/** Style 0 always counts. */
function hasTooManyStyles(face: FaceLight, rules: LightRules): boolean {
  if (face.lights.length < MAX_STYLE_COUNT) return false
  const indices = findLightIndices(face, ({ emitter }) => emitter.style !== 0)
  const groups = groupByStyle(face, indices)
  if (groups.size < MAX_STYLE_COUNT) return false
  const { width, height } = face.samples!.grid
  const bytes = new Uint8Array(width * height * 3)
  const stylesByPiece = new Map<number, Set<LightStyle>>()
  for (const [style, styleIndices] of groups) {
    encodeLights(bytes, face, rules, styleIndices, false)
    for (let luxel = 0; luxel < width * height; luxel++) {
      if (!(bytes[luxel * 3]! | bytes[luxel * 3 + 1]! | bytes[luxel * 3 + 2]!)) continue
      const piece = Math.floor(luxel / width / PIECE_SIDE) * width + Math.floor((luxel % width) / PIECE_SIDE)
      if (stylesByPiece.getOrInsertComputed(piece, () => new Set()).add(style).size === MAX_STYLE_COUNT) return true
    }
  }
  return false
}

/** The hints that follow from `faces`, which are those of one shard and fully lit. */
export function findHints(
  scene: LightScene,
  lights: LightIndex,
  mapLights: MapLights,
  table: FaceTable,
  faces: readonly FaceLight[],
): LightHint[] {
  const message = `A face has more than ${MAX_STYLE_COUNT} light styles, and the compiler will drop some of its lights.`
  const styleHints = faces
    .filter((face) => hasTooManyStyles(face, scene.rules))
    .map(({ face }): LightHint => ({ kind: 'too-many-light-styles', object: face.brushId, message }))
  return [
    ...findLightHints(lights, mapLights, faces),
    ...findStartHints(scene, lights, mapLights, table),
    ...styleHints,
  ]
}

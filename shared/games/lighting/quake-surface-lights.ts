// `_surface`: a light entity as the template for point lights in front of all faces with one texture.
import { computePointsBox, getBoxSize } from '../../geometry/box.ts'
import {
  classifyPoints,
  computePolygonArea,
  splitClassifiedPolygon,
  type PackedPoints,
} from '../../geometry/convex-cell.ts'
import {
  add,
  addScaled,
  AXES,
  createAxisVector,
  cross,
  dot,
  length,
  readVec3,
  scale,
  subtract,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import { getTextureKey } from '../texture-names.ts'
import type { EmissiveFace, LightModelInput, LightRules, PointEmitter } from './light-model.ts'
import { readClampedNumber, readColor, readEntityKeys, readNumber } from './quake-keys.ts'
import { createPointEmitters, CUTOFF_LEVEL, readQuakeLight, type QuakeLight } from './quake-lights.ts'
import { isQuakeLight, MAX_FACE_LUXELS, type QuakeSettings } from './quake-settings.ts'

const UNIT_AXES = AXES.map((axis) => createAxisVector(axis))
/** A cut that would leave a narrower piece is not made. */
const MIN_PIECE_WIDTH = 8
/** Cells grow on a face that would have more along a side. */
const MAX_CELLS_PER_SIDE = 64
const DEFAULT_OFFSET = 2
const MIN_RADIOSITY_DISTANCE = 16
/** The assumed number of a template's lights whose faint ends overlap. */
const OVERLAP_COUNT = 8

function measureExtent(polygon: PackedPoints, axis: Vec3): [min: number, max: number] {
  const coordinates = Array.from({ length: polygon.length / 3 }, (_, index) => dot(readVec3(polygon, index * 3), axis))
  return [Math.min(...coordinates), Math.max(...coordinates)]
}

/** The parts with `point · axis` below and above `cut`. */
function splitPolygon(polygon: PackedPoints, axis: Vec3, cut: number): [PackedPoints, PackedPoints] {
  classifyPoints(polygon, { data: Float64Array.of(...axis, cut), offset: 0 }, 0)
  return splitClassifiedPolygon(polygon)
}

/** Cuts strips off `polygon` as qbsp does, until each spans at most `MAX_FACE_LUXELS` along `luxelAxis`. */
function splitIntoStrips(polygon: PackedPoints, luxelAxis: Vec3): PackedPoints[] {
  const strips: PackedPoints[] = []
  const [min, max] = measureExtent(polygon, luxelAxis)
  if (max - min > MAX_FACE_LUXELS * MAX_CELLS_PER_SIDE) return [polygon]
  let remainder = polygon
  for (let start = min; max - start > MAX_FACE_LUXELS + 1e-3; start += MAX_FACE_LUXELS - 1) {
    const [strip, next] = splitPolygon(remainder, luxelAxis, start + MAX_FACE_LUXELS - 1)
    strips.push(strip)
    remainder = next
  }
  return [...strips, remainder]
}

/** Cuts `polygon` along the world's grid of `cellSize` units. */
function subdividePolygon(polygon: PackedPoints, cellSize: number): PackedPoints[] {
  for (const axis of UNIT_AXES) {
    const [min, max] = measureExtent(polygon, axis)
    const cut = Math.round((min + max) / 2 / cellSize) * cellSize
    if (Math.min(cut - min, max - cut) < MIN_PIECE_WIDTH) continue
    return splitPolygon(polygon, axis, cut).flatMap((piece) => subdividePolygon(piece, cellSize))
  }
  return [polygon]
}

/** The centre of mass; `null` for a polygon without area. */
function computeAreaCentroid(polygon: PackedPoints): Vec3 | null {
  const first = readVec3(polygon, 0)
  let sum = ZERO
  let totalWeight = 0
  for (let offset = 6; offset < polygon.length; offset += 3) {
    const [second, third] = [readVec3(polygon, offset - 3), readVec3(polygon, offset)]
    const weight = length(cross(subtract(second, first), subtract(third, first)))
    sum = addScaled(sum, add(first, add(second, third)), weight / 3)
    totalWeight += weight
  }
  return totalWeight > 0 ? scale(sum, 1 / totalWeight) : null
}

const getRadiosityColor = ({ keys, level }: QuakeLight, { textureColor }: EmissiveFace): Vec3 =>
  scale(readColor(keys, 'color', textureColor), Math.max(0, level))

/** `_surface_radiosity`: the piece shines from its centre, in proportion to its area and by the inverse square. */
function createRadiosityEmitter(
  light: QuakeLight,
  settings: QuakeSettings,
  face: EmissiveFace,
  piece: PackedPoints,
  centroid: Vec3,
): PointEmitter {
  const { normal } = face
  const color = scale(
    getRadiosityColor(light, face),
    computePolygonArea(piece) * readNumber(settings.keys, 'surflightscale', 1),
  )
  return {
    ...light.common,
    kind: 'point',
    color,
    occlusion: settings.dirt ?? undefined,
    origin: add(centroid, normal),
    reach: Math.sqrt((Math.max(...color) * OVERLAP_COUNT) / CUTOFF_LEVEL),
    axis: normal,
    getIntensity: getRadiosityIntensity,
  }
}

/** Both cosines are mapped to the range 0.5 to 1, and light reaches just behind the emitter's plane. */
const getRadiosityIntensity: PointEmitter['getIntensity'] = (distance, cosine, axisCosine) =>
  axisCosine < -0.01 ? 0 : ((1 + cosine) * (1 + axisCosine)) / 4 / Math.max(distance, MIN_RADIOSITY_DISTANCE) ** 2

export interface SurfaceTemplate {
  readonly entityId: number
  readonly light: QuakeLight
  readonly targetOrigin: Vec3 | undefined
  readonly isRadiosity: boolean
}

export function readSurfaceTemplates(input: LightModelInput, settings: QuakeSettings): SurfaceTemplate[] {
  return input
    .findEntities((entity) => isQuakeLight(entity) && readEntityKeys(entity).has('surface'))
    .flatMap((entity) => {
      const light = readQuakeLight(entity, settings)
      if (!light) return []
      const targetName = light.keys.get('target')
      const [target] = targetName ? input.findEntities((other) => other.getText('targetname') === targetName) : []
      const isRadiosity =
        readNumber(light.keys, 'surface_radiosity', readNumber(settings.keys, 'surflight_radiosity')) === 1
      return [{ entityId: entity.id, light, targetOrigin: target?.origin, isRadiosity }]
    })
}

function createFaceEmitters(
  { light, targetOrigin, isRadiosity }: SurfaceTemplate,
  settings: QuakeSettings,
  face: EmissiveFace,
): PointEmitter[] {
  const { polygon, normal, luxelAxes } = face
  const cellSize = readClampedNumber(settings.keys, 'surflight_subdivide', 128, 16, 2048)
  const extent = Math.max(...getBoxSize(computePointsBox(polygon)))
  const faceCellSize = cellSize * Math.ceil(extent / cellSize / MAX_CELLS_PER_SIDE)
  const offset = readNumber(light.keys, 'surface_offset') || DEFAULT_OFFSET
  const axis = readNumber(light.keys, 'surface_spotlight') ? normal : undefined
  return splitIntoStrips(polygon.flat(), luxelAxes[0])
    .flatMap((strip) => splitIntoStrips(strip, luxelAxes[1]))
    .flatMap((piece) => (isRadiosity ? [piece] : subdividePolygon(piece, faceCellSize)))
    .flatMap((piece) => {
      const centroid = computeAreaCentroid(piece)
      if (!centroid) return []
      if (isRadiosity) return createRadiosityEmitter(light, settings, face, piece, centroid)
      const origin = addScaled(centroid, normal, offset)
      return createPointEmitters(light, settings, { origin, targetOrigin, axis, overlapCount: OVERLAP_COUNT })
    })
}

export function createEmissionFinder(
  templates: readonly SurfaceTemplate[],
  settings: QuakeSettings,
): LightRules['findEmission'] {
  const templatesByTexture = Map.groupBy(templates, ({ light }) => getTextureKey(light.keys.get('surface')!))
  return (texture, owner) => {
    const matches = templatesByTexture
      .get(getTextureKey(texture))
      ?.filter(
        ({ light }) => readNumber(light.keys, 'surflight_group') === (owner.getNumbers('_surflight_group')[0] ?? 0),
      )
    if (!matches?.length) return undefined
    const glowingLight = matches.find(({ isRadiosity }) => isRadiosity)?.light
    return (face) => ({
      emitters: matches.flatMap((template) => createFaceEmitters(template, settings, face)),
      glow: glowingLight && getRadiosityColor(glowingLight, face),
      entityId: matches[0]!.entityId,
    })
  }
}

// Emissive faces, from `.rad` files, `info_texlights` and `light_surface`.
import {
  computeCentroid,
  distance,
  dot,
  getCosineAndSine,
  mapAxes,
  scale,
  subtract,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import { getTextureKey } from '../texture-names.ts'
import type {
  AreaEmitter,
  EmissiveFace,
  FaceEmission,
  LightEntity,
  LightModelInput,
  LightRules,
} from './light-model.ts'
import type { RadCompiler } from './rad-compiler.ts'
import { readNumber, readSwitching, toLightColor } from './rad-lights.ts'

/** The numbers that `words` starts with. */
function parseLeadingNumbers(words: readonly string[]): number[] {
  const numbers = words.map((word) => Number.parseFloat(word))
  const end = numbers.findIndex((value) => !Number.isFinite(value))
  return end < 0 ? numbers : numbers.slice(0, end)
}

/** The light of each texture, by `getTextureKey`. The files take precedence over the entities, as in the compilers. */
function readTextureLights({
  radFiles,
  findEntities,
}: Pick<LightModelInput, 'radFiles' | 'findEntities'>): Map<string, Vec3> {
  const entityLines = findEntities(({ classname }) => classname === 'info_texlights')
    .toReversed()
    .flatMap(({ keys }) => keys.filter(({ key }) => key !== 'origin').map(({ key, value }) => `${key} ${value}`))
  const fileLines = radFiles.flatMap((text) => text.split(/[\r\n]+/))
  const lights = new Map<string, Vec3>()
  for (const line of [...entityLines, ...fileLines]) {
    const [texture, ...words] = line.split('//', 1)[0]!.match(/\S+/g) ?? []
    const light = toLightColor(parseLeadingNumbers(words))
    if (texture && light) lights.set(getTextureKey(texture), light)
  }
  return lights
}

const readOptionalNumber = (entity: LightEntity | undefined, key: string): number | undefined =>
  entity?.getNumbers(key)[0]

function acceptsOwner(surface: LightEntity, owner: LightEntity): boolean {
  const [requiredClass, requiredName] = [surface.getText('_fclass'), surface.getText('_fname')]
  return (
    (!requiredClass || requiredClass === owner.classname) &&
    (!requiredName || requiredName === owner.getText('targetname'))
  )
}

/** The nearest `light_surface` whose ranges include the face. Of equals, the last. */
function findNearestSurface(
  surfaces: readonly LightEntity[],
  { polygon, normal }: EmissiveFace,
): LightEntity | undefined {
  const centroid = computeCentroid(polygon)
  let nearest: LightEntity | undefined
  let nearestDistance = Infinity
  for (const surface of surfaces) {
    const range = distance(surface.origin, centroid)
    const planeDistance = Math.abs(dot(subtract(surface.origin, centroid), normal))
    if (range > Math.min(nearestDistance, readOptionalNumber(surface, '_frange') ?? Infinity)) continue
    if (planeDistance > (readOptionalNumber(surface, '_fdist') ?? Infinity)) continue
    nearest = surface
    nearestDistance = range
  }
  return nearest
}

function readCone(surface: LightEntity | undefined): AreaEmitter['cone'] {
  const readCosine = (key: string): number => getCosineAndSine(Math.min(90, readOptionalNumber(surface, key) ?? 90))[0]
  const inner = readCosine('_cone')
  return inner > 0 ? { inner, outer: Math.min(inner, readCosine('_cone2')) } : undefined
}

/** A brush entity's `style` applies to its emissive faces. -1 and -3 make them switchable, and -2 also starts them off. */
function readOwnerSwitching(owner: LightEntity): ReturnType<typeof readSwitching> {
  const style = Math.trunc(readNumber(owner, 'style'))
  const name = owner.getText('targetname')
  return style < 0 && style >= -3
    ? { style: name || 0, startsOff: style === -2 && Boolean(name) }
    : { style: Math.abs(style) }
}

function createEmission(
  compiler: RadCompiler,
  face: EmissiveFace,
  owner: LightEntity,
  light: Vec3,
  surface: LightEntity | undefined,
): FaceEmission {
  const { polygon, normal, textureColor, luxelSize } = face
  const emission = { glow: scale(light, compiler.directScale), entityId: surface?.id }
  const areaLight = compiler.getAreaLight(light, textureColor, luxelSize / 16, surface)
  if (!areaLight) return { ...emission, emitters: [] }
  const centroid = computeCentroid(polygon)
  const radius = Math.max(...polygon.map((vertex) => distance(vertex, centroid)))
  const reach = radius + areaLight.cutoffRatio * Math.min(areaLight.patchSize, radius * 2)
  const switching = surface ? readSwitching(surface) : readOwnerSwitching(owner)
  const cone = readCone(surface)
  return { ...emission, emitters: [{ kind: 'area', ...switching, ...areaLight, polygon, normal, reach, cone }] }
}

export function createEmissionLookup(
  compiler: RadCompiler,
  input: LightModelInput,
  isWorld: (owner: LightEntity) => boolean,
): LightRules['findEmission'] {
  const lights = readTextureLights(input)
  const allSurfaces = compiler.hasExtensions ? input.findEntities(({ classname }) => classname === 'light_surface') : []
  const surfacesByTexture = Map.groupBy(allSurfaces, (surface) => getTextureKey(surface.getText('_tex') ?? ''))
  if (lights.size === 0 && allSurfaces.length === 0) return () => undefined

  return (texture, owner) => {
    const key = getTextureKey(texture)
    const listedLight = lights.get(key)
    if (!listedLight && !surfacesByTexture.has(key)) return undefined
    const compiledOwner = isWorld(owner) ? input.world : owner
    const surfaces = (surfacesByTexture.get(key) ?? []).filter((surface) => acceptsOwner(surface, compiledOwner))
    return (face) => {
      const surface = findNearestSurface(surfaces, face)
      const light = (surface ? toLightColor(surface.getNumbers('_light')) : listedLight) ?? ZERO
      return createEmission(
        compiler,
        face,
        compiledOwner,
        mapAxes((axis) => Math.max(0, light[axis])),
        surface,
      )
    }
  }
}

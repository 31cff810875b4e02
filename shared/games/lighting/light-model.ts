// What a game's light compiler computes, as data and small functions. `shared/features/lighting` has the mechanisms.
import type { Vec3 } from '../../geometry/vec3.ts'

/** An entity as a light model reads it. Keys match without case. */
export interface LightEntity {
  readonly id: number
  /** In lower case. */
  readonly classname: string
  readonly origin: Vec3
  readonly keys: readonly { readonly key: string; readonly value: string }[]
  getText(key: string): string | undefined
  /** Always finite. Empty if `key` is missing. */
  getNumbers(key: string): number[]
}

/** 0 is the static lightmap. A string is the name of switchable lights, which the compiler would give a number. */
export type LightStyle = number | string

/** Multiplies light by `1 − min(1, scale × occlusion ** gain)`. */
export interface OcclusionResponse {
  readonly scale: number
  readonly gain: number
}

interface LightBase {
  /** Multiplies the intensity. Negative values subtract light. */
  readonly color: Vec3
  readonly style: LightStyle
  readonly startsOff?: boolean
  readonly occlusion?: OcclusionResponse
  /** It is left out of the light that bounces. */
  readonly skipsBounce?: boolean
}

/** A point light or a spotlight. */
export interface PointEmitter extends LightBase {
  readonly kind: 'point'
  readonly origin: Vec3
  /** The distance beyond which it adds nothing. The baker's cost grows with its square. */
  readonly reach: number
  /** The unit vector for `axisCosine`. */
  readonly axis?: Vec3
  /** For drawing a spotlight: the values of `axisCosine` between which `getIntensity` fades out. */
  readonly cone?: { readonly inner: number; readonly outer: number }
  /** It adds nothing where `axisCosine` ≤ 0, so no rays are traced there. */
  readonly isOneSided?: boolean
  /** It raises a luxel to its value, after the other direct light has been added. */
  readonly isMinimum?: boolean
  /**
   * Runs for each unshadowed luxel with `cosine` > 0. `axisCosine` is between `axis` and the direction to the luxel, or
   * 1 without an axis. A model should create all of these from one function literal, which the engine can then inline.
   */
  readonly getIntensity: (distance: number, cosine: number, axisCosine: number) => number
}

/**
 * A sun, a soft sun or a sky dome. Each direction with cosine > 0 whose ray first meets a sky face adds
 * `weight × (1 − angleScale + angleScale × cosine)`. With more than one direction it is sampled sparsely.
 */
export interface SkyEmitter extends LightBase {
  readonly kind: 'sky'
  /** Unit vectors towards the sky. */
  readonly directions: readonly Vec3[]
  /** One for each direction. Brightness belongs in `color`, whose changes trace no rays. */
  readonly weights: readonly number[]
  readonly angleScale: number
}

/** An emissive face. `area-light.ts` computes the factor of `color` at each luxel, from the fields below alone. */
export interface AreaEmitter extends LightBase {
  readonly kind: 'area'
  /** Anticlockwise as seen from the side that it lights. */
  readonly polygon: readonly Vec3[]
  readonly normal: Vec3
  /** From the polygon's centroid. */
  readonly reach: number
  /** The side of the squares into which it is cut. Each has its own shadow ray. */
  readonly patchSize: number
  /** A patch adds nothing beyond this factor times the square root of its area. */
  readonly cutoffRatio: number
  /** The cosines from `normal` between which its light fades out. */
  readonly cone?: { readonly inner: number; readonly outer: number }
}

export type LightEmitter = PointEmitter | AreaEmitter | SkyEmitter

/** How the brushes of one entity are lit. Plain data, which the baker compares by value. */
export interface SurfaceRules {
  /** `self`: only on the faces of the same entity. */
  readonly shadows: 'all' | 'self' | 'none'
  /** Whether its faces hide, and are hidden by, the world's, and take part in bounces. */
  readonly isWorld: boolean
  /** Replaces `isWorld` in deciding whether its faces pass light on. */
  readonly reflectsLight?: boolean
  /** For `encode`. */
  readonly minLight: Vec3
  /** Normals blend across edges whose faces differ by less than this many degrees. 0 turns that off. */
  readonly smoothAngle: number
  /** Replaces `smoothAngle` at concave edges. */
  readonly concaveSmoothAngle?: number
  /**
   * True: vertex normals are weighted by face area, and interpolated across the face. Otherwise each edge has the mean
   * normal of its two faces, and a face's centre keeps the face's own.
   */
  readonly smoothsByArea?: boolean
  /** Only faces with equal values are smoothed together. */
  readonly smoothGroup?: number
  /** Whether only faces with the same texture are smoothed together. */
  readonly smoothsPerTexture?: boolean
  /** Two-sided faces never do. */
  readonly receivesOcclusion: boolean
  /** For `encode`: only `minLight` applies. */
  readonly ignoresLights?: boolean
  /** For `encode`: the limit of the largest channel. */
  readonly maxLight?: number
  /** For `encode`: 0 turns coloured light grey, and 1 leaves it. */
  readonly saturation?: number
}

export interface TextureRules {
  readonly isLit: boolean
  readonly isSky: boolean
  /** Light from behind counts as if it came from the front. */
  readonly isTwoSided?: boolean
  /** A brush casts shadows if this holds for any of its faces. A liquid then stops light at its surface. */
  readonly isOpaque: boolean
  /** It counts as opaque on a brush entity that casts shadows, though not in the world. */
  readonly isOpaqueInEntity?: boolean
}

export interface EmissiveFace {
  /** Anticlockwise as seen from the front. */
  readonly polygon: readonly Vec3[]
  readonly normal: Vec3
  /** See `LightModel.textureGamma`. */
  readonly textureColor: Vec3
  /** The square root of a luxel's area, in units. */
  readonly luxelSize: number
  /** The luxel grid's axes: a point's column and row are its dot products with them, plus constants. */
  readonly luxelAxes: readonly [Vec3, Vec3]
}

export interface FaceEmission {
  /** Points inside a shadow caster add nothing. */
  readonly emitters: readonly (PointEmitter | AreaEmitter)[]
  /** Added to the face's own luxels, after `directScale`. It does not bounce. */
  readonly glow?: Vec3
  /** The entity that makes the face emit, if any, for showing one light alone. */
  readonly entityId?: number
}

export interface OcclusionSettings {
  /** The length of the rays. */
  readonly depth: number
  /** The largest angle between a ray and the normal, in degrees. */
  readonly coneAngle: number
}

/** The sky's radiance in a direction is `color + gradient × (direction · axis)`. Open level ground receives its mean. */
export interface SkyGlow {
  readonly color: Vec3
  readonly gradient: Vec3
  readonly axis: Vec3
}

/** In each bounce a patch gains the cosine-weighted mean of `reflectance × light` over its hemisphere. */
export interface BounceSettings {
  /** It may be 0, for `sky` alone. */
  readonly count: number
  /** The side of a patch, in units. */
  readonly patchSize: number
  /** Whether that is for luxels of 16 units, and follows the size of a face's luxels. */
  readonly scalesWithLuxels?: boolean
  /** For each patch. */
  readonly rayCount: 32 | 64 | 128 | 256
  /** The share of its light that a face passes on, per channel. */
  readonly getReflectance: (textureColor: Vec3) => Vec3
  /** Whether the lit faces that a patch sees get all of that share, however little of its view they fill. */
  readonly isNormalized?: boolean
  /** A face that is nearer than this counts as if it were at this distance. */
  readonly minDistance?: number
  /** Whether the lights of every style that is shown bounce, and not only those of style 0. */
  readonly includesStyles?: boolean
  /** Multiplies the result of all bounces. */
  readonly scale?: number
  /** The light of the rays that end on sky. It bounces too. `scale` multiplies only what arrives directly. */
  readonly sky?: { readonly glows: readonly SkyGlow[]; readonly scale: number }
  readonly occlusion?: OcclusionResponse
}

/** The luxels of one face in one style. The arrays may be longer than `luxelCount` needs. */
export interface LuxelLight {
  readonly luxelCount: number
  /** Three numbers for each luxel: direct × `directScale` + glow + bounce. `encode` may overwrite it. */
  readonly light: Float32Array
  /** The sum of the lights without a positive channel, which `light` leaves out; `null` if there are none. */
  readonly negativeLight: Float32Array | null
  /** From 0 to 1 for each luxel; `null` if the face has none. */
  readonly occlusion: Float32Array | null
  readonly surface: SurfaceRules
  readonly texture?: string
  /** False for other styles than 0, and while one light is shown alone: no minimum or ambient light applies then. */
  readonly hasBaseLight: boolean
}

/** A light model, applied to one map's settings. */
export interface LightRules {
  /** Those that worldspawn's keys define. */
  readonly worldEmitters: readonly LightEmitter[]
  /** Runs for every entity without brushes. `findTarget` takes a `targetname`. */
  readEmitters(entity: LightEntity, findTarget: (name: string) => LightEntity | undefined): readonly LightEmitter[]
  readSurface(owner: LightEntity): SurfaceRules
  readTexture(texture: string, material: string): TextureRules
  /** `undefined` unless faces of `owner` with this texture emit light. */
  findEmission(texture: string, owner: LightEntity): ((face: EmissiveFace) => FaceEmission) | undefined
  /** Whether the result depends on the textures' images. If not, none is read. */
  readonly usesTextureColors: boolean
  /** How far in front of its face a luxel is sampled. */
  readonly sampleOffset: number
  /** How far a light inside a shadow caster is moved along an axis, if that frees it. */
  readonly lightNudge: number
  /** The weight of each adjacent luxel along an axis, against 1 for the luxel itself. 0 turns the blur off. */
  readonly blurWeight: number
  readonly directScale: number
  readonly occlusion: OcclusionSettings | null
  readonly bounce: BounceSettings | null
  /** Whether styles add up before `encode`, or as bytes after it. */
  readonly styleSum: 'light' | 'bytes'
  /** Writes three bytes for each luxel. */
  encode(luxels: LuxelLight, bytes: Uint8Array): void
  /** The game draws `texture ** textureExponent × min(maxFactor, byte × byteScale)`, with the texture from 0 to 1. */
  readonly display: { readonly byteScale: number; readonly maxFactor: number; readonly textureExponent: number }
}

/** What decides the light besides the map. It can be posted to a worker. */
export interface LightOptions {
  /** The light compiler's command line, word by word. */
  readonly compilerArguments: readonly string[]
  /** The texts of the `.rad` files. Later ones override earlier ones. */
  readonly radFiles: readonly string[]
  /** The `getTextureKey` of each liquid's texture that no WAD or directory has. See `findMissingLiquids`. */
  readonly missingLiquids?: readonly string[]
  /** The mapper's setting, for a game whose gamma is uncertain. */
  readonly gamma?: number
}

export interface LightModelInput extends LightOptions {
  readonly world: LightEntity
  /** In file order. The rules are created again when worldspawn or an entity that passes `predicate` changes. */
  findEntities(predicate: (entity: LightEntity) => boolean): LightEntity[]
}

export interface LightModel {
  /** `texels`: a luxel is 16 texels. `lightmapScale`: the face has a lightmap scale and rotation of its own. */
  readonly luxelGrid: 'texels' | 'lightmapScale'
  /** A texture's colour is the mean of `(value / 255) ** textureGamma` over its texels. */
  readonly textureGamma: number
  /** Whether `LightOptions.radFiles` has any effect. */
  readonly usesRadFiles?: boolean
  createRules(input: LightModelInput): LightRules
}

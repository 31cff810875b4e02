import type { StarterName } from '../textures/starter.ts'

export interface FaceMaterial {
  readonly texture: StarterName | 'special/sky' | 'special/trigger'
  /** 0.5 unless given. */
  readonly scale?: number
  /** Stretches one copy of the texture over the face, or over its height alone. */
  readonly fit?: 'face' | 'height'
  /** Fits only this rectangle of the texture, in pixels. */
  readonly crop?: { readonly left: number; readonly top: number; readonly width: number; readonly height: number }
  /** Lays the texture along the face's longer direction, as wood is cut. */
  readonly grain?: true
  /** Draws the face without a lightmap, at the texture's own brightness. */
  readonly fullbright?: true
}

/** The finishes of a brush. Faces for which none is given take `side`. */
export interface BrushMaterials {
  readonly side: FaceMaterial
  readonly top?: FaceMaterial
  readonly bottom?: FaceMaterial
  /** For the widest upright faces. */
  readonly front?: FaceMaterial
}

const stone: FaceMaterial = { texture: 'stone' }
const ashlar: FaceMaterial = {
  texture: 'stone',
  fit: 'face',
  crop: { left: 0, top: 0, width: 128, height: 64 },
  grain: true,
}
const snow: FaceMaterial = { texture: 'snow' }
const timber: FaceMaterial = { texture: 'planks', grain: true }
const paving: FaceMaterial = { texture: 'paving' }
const trim: FaceMaterial = { texture: 'trim', fit: 'height' }

/** Every face shows a single block. */
export const DRESSED_STONE: BrushMaterials = { side: ashlar }
export const STONE: BrushMaterials = { side: stone }
export const SNOWY_STONE: BrushMaterials = { side: stone, top: snow }
export const STEP: BrushMaterials = { side: stone, top: ashlar }
export const TERRACE: BrushMaterials = { side: stone, top: paving }
export const BRICK: BrushMaterials = { side: { texture: 'brick' } }
export const PLASTER: BrushMaterials = { side: { texture: 'plaster' } }
export const ATTIC: BrushMaterials = { ...PLASTER, bottom: timber }
export const PAVING: BrushMaterials = { side: paving }
export const MARBLE: BrushMaterials = { side: stone, top: { texture: 'marble' } }
export const TIMBER: BrushMaterials = { side: timber }
export const ROOF: BrushMaterials = { side: timber, top: { texture: 'roof' } }
export const COPPER: BrushMaterials = { side: { texture: 'metal' } }
export const FRIEZE: BrushMaterials = { side: trim, top: snow, bottom: stone }
export const ALTAR: BrushMaterials = { side: trim, top: stone, bottom: stone }
export const SNOW: BrushMaterials = { side: snow }
export const ICE: BrushMaterials = { side: { texture: 'ice' } }
export const PINE: BrushMaterials = { side: { texture: 'pine' } }
export const CRAG: BrushMaterials = { side: { texture: 'rock', scale: 2.5 } }
export const SNOWFIELD: BrushMaterials = { side: { texture: 'snow', scale: 2 } }
export const CRATE: BrushMaterials = { side: { texture: 'crate', fit: 'face' } }
export const LAMP: BrushMaterials = { side: { texture: 'light', fit: 'face', fullbright: true } }
export const WINDOW: BrushMaterials = { side: ashlar, front: { texture: 'window', fit: 'face' } }
/** The part of the window's texture that lies inside its frame. */
export const GLASS_CROP = { left: 16, top: 16, width: 96, height: 218 }
export const GLASS: BrushMaterials = {
  side: timber,
  front: { texture: 'window', fit: 'face', crop: GLASS_CROP, fullbright: true },
}
export const DOOR: BrushMaterials = { side: stone, front: { texture: 'door', fit: 'face' } }
export const SKY: BrushMaterials = { side: { texture: 'special/sky' } }
export const TRIGGER: BrushMaterials = { side: { texture: 'special/trigger' } }

import { getTextureName, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getTextureContents } from '../../games/tool-textures.ts'
import { getAlphaMode, getEntityOpacity, type AlphaMode } from '../../queries/opacity.ts'

/** How a face is drawn. Faces that are drawn alike share one such object. */
export interface ExportMaterial {
  readonly texture: string
  readonly alpha: AlphaMode
  /** From 0 to 1. */
  readonly opacity: number
  readonly isLiquid: boolean
}

/** For an entity, a function that gives the material of each face of a brush: `null` where the game draws none. */
export function createMaterialLookup(doc: MapDocument): (owner: Entity) => (brush: Brush) => (ExportMaterial | null)[] {
  const bySpelling = new Map<string, ExportMaterial>()
  const byTextureKey = new Map<string, ExportMaterial>()
  const getMaterial = (texture: string, alpha: AlphaMode, opacity: number): ExportMaterial =>
    bySpelling.getOrInsertComputed(`${opacity} ${alpha} ${texture}`, () =>
      byTextureKey.getOrInsert(`${opacity} ${alpha} ${getTextureKey(texture)}`, {
        texture,
        alpha,
        opacity,
        isLiquid: getTextureContents(doc, texture) === 'liquid',
      }),
    )
  return (owner) => {
    const opacity = getEntityOpacity(owner)
    return (brush) =>
      Array.from({ length: brush.faceCount }, (_, face) => {
        const alpha = opacity > 0 ? getAlphaMode(doc, brush, face) : null
        return alpha && getMaterial(getTextureName(brush, face), opacity < 1 ? 'blended' : alpha, opacity)
      })
  }
}

import { getTextureName } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { getTargetFaces, type FaceRef, type Selection } from '../document/selection.ts'
import { isSameTexture } from '../games/texture-names.ts'

/** The faces that use the texture, matched without case: among the selection's, or else in the whole map. */
export function findFacesWithTexture(doc: MapDocument, texture: string, within?: Selection): FaceRef[] {
  if (within)
    return getTargetFaces(doc, within).filter(({ brush, face }) =>
      isSameTexture(getTextureName(doc.brushes.get(brush)!, face), texture),
    )
  const found: FaceRef[] = []
  for (const { id, slab, firstFace, faceCount } of doc.brushes.values()) {
    for (let face = 0; face < faceCount; face++) {
      if (isSameTexture(slab.textures[firstFace + face]!, texture)) found.push({ brush: id, face })
    }
  }
  return found
}

export interface TextureUse {
  /** As the map first spells it. */
  readonly name: string
  readonly faces: number
}

/** How many faces use each texture, by its name in lower case. */
export function countTextureUsage(doc: MapDocument): Map<string, TextureUse> {
  const bySpelling = new Map<string, number>()
  for (const { slab, firstFace, faceCount } of doc.brushes.values()) {
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      bySpelling.set(slab.textures[face]!, (bySpelling.get(slab.textures[face]!) ?? 0) + 1)
    }
  }
  const usage = new Map<string, TextureUse>()
  for (const [spelling, count] of bySpelling) {
    const { name, faces } = usage.get(spelling.toLowerCase()) ?? { name: spelling, faces: 0 }
    usage.set(spelling.toLowerCase(), { name, faces: faces + count })
  }
  return usage
}

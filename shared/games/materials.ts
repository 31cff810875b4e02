// The fields that follow the scales on a face of the 510 dialect.
export const DEFAULT_MATERIAL = 'wld_lightmap'

/** Surface flags, lightmap scale and lightmap rotation of a new face. */
export const DEFAULT_EXTRAS = [0, 16, 0] as const

/** What Gearcraft writes for a lightmap scale or rotation that was never set. Show it as unset. */
export const UNSET_LIGHTMAP = -99999

export type MaterialPreview = 'opaque' | 'cut-out' | 'translucent' | 'additive'

const MASKED_MATERIAL = 'wld_masked'

/** Nightfire's materials. Only the first two are known to look as previewed; the rest go by their names. */
export const MATERIALS: readonly { readonly name: string; readonly preview: MaterialPreview }[] = [
  { name: DEFAULT_MATERIAL, preview: 'opaque' },
  { name: MASKED_MATERIAL, preview: 'cut-out' },
  { name: 'wld_glass', preview: 'translucent' },
  { name: 'wld_glasssimple', preview: 'translucent' },
  { name: 'wld_glassadditive', preview: 'additive' },
  { name: 'wld_lightmapselfillum', preview: 'opaque' },
  { name: 'wld_lightmapclamped', preview: 'opaque' },
  { name: 'wld_lightmapclampU', preview: 'opaque' },
  { name: 'wld_lightmapclampV', preview: 'opaque' },
  { name: 'wld_lightmapclampUV', preview: 'opaque' },
  { name: 'wld_fullbright', preview: 'opaque' },
  { name: 'wld_chrome', preview: 'opaque' },
  { name: 'wld_envmapsolid', preview: 'opaque' },
  { name: 'wld_envmapglass', preview: 'translucent' },
  { name: 'wld_maskedenvmapsolid', preview: 'opaque' },
  { name: 'wld_maskedenvmapglass', preview: 'translucent' },
  { name: 'wld_multisolid', preview: 'opaque' },
  { name: 'wld_multiglass', preview: 'translucent' },
  { name: 'wld_maskedmultisolid', preview: 'opaque' },
  { name: 'wld_maskedmultiglass', preview: 'translucent' },
  { name: 'wld_decale', preview: 'translucent' },
]

const PREVIEWS = new Map(MATERIALS.map(({ name, preview }) => [name.toLowerCase(), preview]))

/** Names match without case. An unknown material is opaque. */
export const getMaterialPreview = (material: string): MaterialPreview =>
  PREVIEWS.get(material.toLowerCase()) ?? 'opaque'

const isMaskedTexture = (texture: string): boolean => /(?:^|[/\\])\{[^/\\]*$/.test(texture)

/** A `{` texture has holes, which the default material would draw solid. The mask goes again with the `old` texture. */
export function chooseMaterial(texture: string, material: string, old = ''): string {
  if (isMaskedTexture(texture)) return material.toLowerCase() === DEFAULT_MATERIAL ? MASKED_MATERIAL : material
  return isMaskedTexture(old) && material.toLowerCase() === MASKED_MATERIAL ? DEFAULT_MATERIAL : material
}

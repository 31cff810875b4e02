import type { Face } from '../document/face-slab.ts'
import { chooseMaterial, DEFAULT_EXTRAS, DEFAULT_MATERIAL, UNSET_LIGHTMAP } from '../games/materials.ts'
import { getExplicitFlags } from './surface-flags.ts'

const isDefaultValue = (value: number, plain: number): boolean => value === plain || value === UNSET_LIGHTMAP

/** The parts of a Nightfire face that its texture does not imply, and so that no other dialect can say. */
export function getExplicitAttributes({
  texture,
  material,
  extras,
}: Face): Record<'material' | 'flags' | 'lightmap', boolean> {
  const [flags, scale, rotation] = extras ?? DEFAULT_EXTRAS
  return {
    material: ![DEFAULT_MATERIAL, chooseMaterial(texture, DEFAULT_MATERIAL)].includes(material.toLowerCase()),
    flags: getExplicitFlags(flags, texture) !== 0,
    lightmap: !isDefaultValue(scale, DEFAULT_EXTRAS[1]) || !isDefaultValue(rotation, DEFAULT_EXTRAS[2]),
  }
}

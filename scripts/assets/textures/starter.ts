import type { ProceduralTexture } from './bake.ts'
import { grid, light, metal, window } from './fittings.ts'
import { brick, marble, paving, plaster, roof, stone, trim } from './masonry.ts'
import { ice, pine, rock, snow } from './nature.ts'
import { crate, door, planks } from './timber.ts'

/** A map names these `starter/<name>`. */
export const STARTER_TEXTURES = {
  brick,
  crate,
  door,
  grid,
  ice,
  light,
  marble,
  metal,
  paving,
  pine,
  planks,
  plaster,
  rock,
  roof,
  snow,
  stone,
  trim,
  window,
} satisfies Record<string, ProceduralTexture>

export type StarterName = keyof typeof STARTER_TEXTURES

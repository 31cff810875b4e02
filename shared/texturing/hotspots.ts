import { z } from 'zod'

/** A rectangle marked on a trim sheet, in texels from the image's top left. */
const hotspotSchema = z.object({
  x: z.number().nonnegative(),
  y: z.number().nonnegative(),
  width: z.number().positive(),
  height: z.number().positive(),
  /** It may be turned a quarter to suit a face. */
  mayTurn: z.boolean(),
  /** It repeats along its length, when it spans the whole image. */
  tiles: z.boolean(),
})

/** The hotspots of every texture, by the texture's name in lower case. */
export const hotspotsSchema = z.record(z.string(), z.array(hotspotSchema))

export type Hotspot = z.infer<typeof hotspotSchema>
export type Hotspots = z.infer<typeof hotspotsSchema>

import { z } from 'zod'
import { DIALECTS, type DialectId } from '#shared/games/dialects.ts'
import { GAME_IDS } from '#shared/games/game.ts'

/** For each call of a part of the contract, what its arguments must look like. */
export type ArgumentSchemas<Api> = {
  readonly [Method in keyof Api]: Api[Method] extends (...args: infer Args) => unknown ? z.ZodType<Args> : never
}

export const text = z.string()
export const bytes = z.instanceof(Uint8Array)

/** The fields of a `TextureContext`. */
export const TEXTURE_CONTEXT = {
  game: z.enum(GAME_IDS),
  dialect: z.enum(Object.keys(DIALECTS) as DialectId[]),
  wadKey: text,
}

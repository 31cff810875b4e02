import type { GameRef } from '#shared/games/game.ts'
import { getProfile } from '#shared/games/profiles.ts'

/** The directory of a starter texture on a face line, or in the key of a surface light. */
const STARTER_DIRECTORY = /((?:\)[ \t]*"?|"_surface"[ \t]*")starter)\//gi

/** The name under which the compiler looks for `texture`, in a text that `renameStarterTextures` returned. */
export const getCompiledTextureName = (map: GameRef, texture: string): string =>
  getProfile(map).toolchain.stripsTextureDirectories
    ? texture.replace(/^(starter)\//i, '$1_').replace(/^.*\//, '')
    : texture

/** Writes `starter/brick` as `starter_brick` for a compiler that would take it for the `brick` of another WAD. */
export const renameStarterTextures = (map: GameRef, text: string): string =>
  getProfile(map).toolchain.stripsTextureDirectories ? text.replaceAll(STARTER_DIRECTORY, '$1_') : text

import { mapValues } from 'es-toolkit'
import { getClassBehaviour } from '../games/class-behaviour.ts'
import { findClass } from '../games/definitions.ts'
import type { GameId } from '../games/game.ts'
import type { GameProfile } from '../games/profile.ts'
import { GAME_PROFILES } from '../games/profiles.ts'
import type { Box } from '../geometry/box.ts'
import type { MapDocument } from './document.ts'

/** How a point entity is drawn. */
export interface EntityAppearance {
  /** Around its origin. */
  readonly box: Box
  /** 0xRRGGBB */
  readonly colour: number
}

const createAppearance = (colour: number, radius: number, bottom: number, top: number): EntityAppearance => ({
  colour,
  box: { min: [-radius, -radius, bottom], max: [radius, radius, top] },
})

const DEFAULT_APPEARANCE = createAppearance(0xc78be8, 8, -8, 8)

/** The first match counts. */
const createAppearanceRules = ({ playerHull, monsterHull }: GameProfile): readonly [RegExp, EntityAppearance][] => [
  [/^info_(?:player_|ctfspawn$)/i, { colour: 0x5fd08a, box: playerHull }],
  [/^(?:entity_)?light/i, createAppearance(0xf2dc6b, 8, -8, 8)],
  [/^weapon_/i, createAppearance(0x62a8f0, 16, 0, 32)],
  [/^ammo_/i, createAppearance(0x62c8f0, 8, 0, 8)],
  [/^item_/i, createAppearance(0x58c9c0, 12, 0, 24)],
  [/^(?:enemy|monster)_/i, { colour: 0xe8788f, box: monsterHull }],
]

const APPEARANCE_RULES = mapValues(GAME_PROFILES, createAppearanceRules)

/** A guess from the name of the class. */
const guessAppearance = (game: GameId, className: string): EntityAppearance =>
  APPEARANCE_RULES[game].find(([classes]) => classes.test(className))?.[1] ?? DEFAULT_APPEARANCE

/** The look that the map's definitions give a point class, with a guess for whatever they leave out. */
export function getClassAppearance(doc: MapDocument, className: string): EntityAppearance {
  const definition = findClass(doc.definitions, className, 'point')
  const guess = guessAppearance(doc.game, className)
  const { cornerBox } = getClassBehaviour(doc, className, 'point')
  return { box: cornerBox ?? definition?.box ?? guess.box, colour: definition?.colour ?? guess.colour }
}

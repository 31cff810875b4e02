import { z } from 'zod'
import type { Vec3 } from '../geometry/vec3.ts'

export const TEXTURE_SET_SLOTS = ['floor', 'wall', 'ceiling'] as const

export type TextureSetSlot = (typeof TEXTURE_SET_SLOTS)[number]

const slotSchema = z.object({ texture: z.string().min(1), scale: z.number().positive() })

const textureSetSchema = z.object({ name: z.string().min(1), floor: slotSchema, wall: slotSchema, ceiling: slotSchema })

/** The sets of each game, by its id. Names are unique within a game. */
export const textureSetsSchema = z.record(z.string(), z.array(textureSetSchema))

/** A texture and a scale for each direction that a face can have. */
export type TextureSet = z.infer<typeof textureSetSchema>
export type TextureSets = z.infer<typeof textureSetsSchema>

/** The games' limit for ground that a player can stand on. A slope of 45° is just within it. */
const MIN_FLOOR_NORMAL_Z = 0.7

export const getTextureSetSlot = (normal: Vec3): TextureSetSlot =>
  normal[2] >= MIN_FLOOR_NORMAL_Z ? 'floor' : normal[2] <= -MIN_FLOOR_NORMAL_Z ? 'ceiling' : 'wall'

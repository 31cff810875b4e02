import type { Vec3 } from '#shared/geometry/vec3.ts'
import { GALLERY } from './parts.ts'

export type EntityKeys = Readonly<Record<string, string>>

export const createEntity = (classname: string, origin: Vec3, keys: EntityKeys = {}): EntityKeys => ({
  classname,
  origin: origin.join(' '),
  ...keys,
})

/** The origin of a player is 36 above the feet, which start just clear of the floor. */
const createPlayerStart = (classname: string, [x, y, floor]: Vec3, yaw: number): EntityKeys =>
  createEntity(classname, [x, y, floor + 40], { angles: `0 ${yaw} 0` })

const createSpawn = (feet: Vec3, yaw: number): EntityKeys => createPlayerStart('info_player_deathmatch', feet, yaw)

const createWeapon = (name: string, ammo: string, [x, y, z]: Vec3): EntityKeys[] => [
  createEntity(`weapon_${name}`, [x, y, z]),
  createEntity(`ammo_${ammo}`, [x + 32, y, z]),
]

export const POINT_ENTITIES: readonly EntityKeys[] = [
  // The editor's camera opens here: on the south terrace, looking over the fountain to the chapel and the tower.
  createPlayerStart('info_player_start', [-176, -432, GALLERY], 70),
  createSpawn([-496, -496, 0], 90),
  createSpawn([496, -496, 0], 180),
  createSpawn([-704, 400, 0], 270),
  createSpawn([784, 240, 0], 225),
  createSpawn([-128, 816, 0], 315),
  createSpawn([-128, 640, GALLERY], 45),
  createSpawn([-768, -496, GALLERY], 45),
  createSpawn([496, -496, GALLERY], 135),
  // The strongest weapons lie in the tight rooms, far from the open ground where they are best used.
  ...createWeapon('rocketlauncher', 'rocketlauncher', [-16, 816, 0]),
  ...createWeapon('l96a1_winter', 'sniper', [-16, 752, GALLERY]),
  ...createWeapon('frinesi', 'shotgun', [-688, 0, 0]),
  ...createWeapon('commando', 'commando', [624, -176, 0]),
  ...createWeapon('pdw90', 'pdw90', [-16, -496, 0]),
  ...createWeapon('mp9', 'mp9', [-512, -96, GALLERY]),
  ...createWeapon('fraggrenade', 'fraggrenade', [752, 288, GALLERY]),
  createEntity('item_armor_vest', [0, 624, 0]),
  createEntity('item_armor_plate', [-768, -496, 0]),
  createEntity('item_armor_plate', [800, 400, 0]),
]

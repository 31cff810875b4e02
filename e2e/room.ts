import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { getQuakeAxes } from '#shared/document/projection.ts'
import { computePlane, getBoxSides } from '#shared/geometry/plane.ts'

/** A box as Gearcraft writes it. */
export function buildBoxText(min, max, texture, comment = '') {
  const faces = getBoxSides({ min, max }).map((points) => {
    const [s, t] = getQuakeAxes(computePlane(points).normal, 0)
    const corners = points.map((point) => `( ${point.map((value) => value.toFixed(6)).join(' ')} )`).join(' ')
    return `${corners} ${texture} [ ${s.join(' ')} 0 ] [ ${t.join(' ')} 0 ] 0 0.5 0.5 0 wld_lightmap [ 16 0 ]`
  })
  return [`{ ${comment}`.trim(), ...faces, '}'].join('\r\n')
}

/** Where the 3D view starts: at the eye of the room's player. */
export const ROOM_CAMERA = { kind: '3d', eye: [0, -224, 128], yaw: 90, pitch: 0 } as const

/** A floor, a wall ahead of the player, a crate before it and a light. */
export const ROOM = [
  '// A comment that must survive',
  '{ // Entity 0',
  '"classname" "worldspawn"',
  '"mapversion" "510"',
  buildBoxText([-256, -256, -16], [256, 256, 0], 'starter/paving', '// Brush 0'),
  buildBoxText([-256, 256, 0], [256, 272, 256], 'starter/brick', '// Brush 1'),
  buildBoxText([-32, 64, 0], [32, 128, 64], 'starter/crate', '// Brush 2'),
  '}',
  '{ // Entity 1',
  '"classname" "info_player_start"',
  '"origin" "0 -224 100"',
  '"angles" "0 90 0"',
  '}',
  '{ // Entity 2',
  '"classname" "light"',
  '"origin" "160 160 192"',
  '"_light" "255 255 128 200"',
  '}',
  '',
].join('\r\n')

export async function writeMapFile(directory, text = ROOM, name = 'room.map') {
  const path = join(directory, name)
  await writeFile(path, text)
  return path
}

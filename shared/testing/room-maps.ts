import { getBoxSides } from '../geometry/plane.ts'
import { FACE_ENDS, formatEntityBlock } from './map-text.ts'

/** A brush. `textures` names one for each side, and its last stands for the rest. */
export function formatSlab(min, max, { dialect = '510', textures = ['wall'], head = '' } = {}) {
  const faces = getBoxSides({ min, max }).map((points, side) => {
    const end = FACE_ENDS[dialect].replace('wall', () => textures[side] ?? textures.at(-1))
    return `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${end}\n`
  })
  return `{\n${head}${faces.join('')}}\n`
}

/** The floor and walls of a room from -128 to 128 each way. */
const OPEN_ROOM = [
  [
    [-144, -144, -144],
    [144, 144, -128],
  ],
  [
    [-144, -144, -128],
    [-128, 144, 128],
  ],
  [
    [128, -144, -128],
    [144, 144, 128],
  ],
  [
    [-128, -144, -128],
    [128, -128, 128],
  ],
  [
    [-128, 128, -128],
    [128, 144, 128],
  ],
]
export const CEILING_BOUNDS = [
  [-144, -144, 128],
  [144, 144, 144],
]

export const formatOpenRoom = (dialect = '510') =>
  OPEN_ROOM.map(([min, max]) => formatSlab(min, max, { dialect })).join('')

export const formatLight = (origin = '10 20 30', keys = '') =>
  formatEntityBlock('light', `"origin" "${origin}"\n`, keys)

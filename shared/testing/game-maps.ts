import { getBoxSides } from '../geometry/plane.ts'
import { FACE_ENDS, formatEntityBlock } from './map-text.ts'

const GAME_FORMATS = {
  nightfire: { header: '', dialect: '510', originTexture: 'special/origin' },
  halfLife: { header: '// Game: Half-Life\n', dialect: '220', originTexture: 'origin' },
  quake: { header: '// Game: Quake\n', dialect: '220', originTexture: 'origin' },
}

/**
 * The text of a map for `game`. Each entity is its keys, with `boxes` for its brushes as pairs of corners, and `pivot` for
 * the centre of an origin brush. The world has one brush and the keys `worldKeys`.
 */
export function formatGameMap(game, entities, worldKeys = {}) {
  const { header, dialect, originTexture } = GAME_FORMATS[game]
  const formatBrush = ([min, max], texture = 'wall') => {
    const faceEnd = FACE_ENDS[dialect].replace('wall', texture)
    const faces = getBoxSides({ min, max }).map(
      (points) => `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${faceEnd}\n`,
    )
    return `{\n${faces.join('')}}\n`
  }
  const formatEntity = ({ classname, boxes = [], texture, pivot, ...keys }) =>
    formatEntityBlock(
      classname,
      ...Object.entries(keys).map(([key, value]) => (value === undefined ? '' : `"${key}" "${String(value)}"\n`)),
      ...boxes.map((box) => formatBrush(box, texture)),
      pivot
        ? formatBrush(
            [-4, 4].map((offset) => pivot.map((value) => value + offset)),
            originTexture,
          )
        : '',
    )
  const floor = [
    [-256, -256, -16],
    [256, 256, 0],
  ]
  return header + [{ classname: 'worldspawn', ...worldKeys, boxes: [floor] }, ...entities].map(formatEntity).join('')
}

import { runToCompletion } from '../base/task.ts'
import { convertMap, serializeConvertedMap } from '../features/convert/convert-map.ts'
import { getMapFormat, getTargetFormat } from '../formats/map/map-format.ts'
import { readMap } from '../formats/map/read-map.ts'
import { decodeLatin1, FACE_ENDS, formatCube, formatEntityBlock, getMapContent, parseMapText } from './map-text.ts'

export function convertText(source, target, { prefix = '', game = '' } = {}) {
  const map = typeof source === 'string' ? parseMapText(source) : source
  const from = getMapFormat(map)
  const converted = runToCompletion(convertMap(map, { from, to: getTargetFormat(target, game || from.game), prefix }))
  const bytes = runToCompletion(serializeConvertedMap(converted))
  const doc = readMap(bytes)
  const lost = Object.fromEntries(converted.losses.map(({ kind, count, names }) => [kind, [count, ...names]]))
  return { doc, lost, text: decodeLatin1(bytes), keys: getMapContent(doc).map(({ keys }) => Object.fromEntries(keys)) }
}

const HEADS = { nightfire: '', halfLife: '// Game: Half-Life\n', quake: '// Game: Quake\n', quake2: '' }
export const TARGETS = { nightfire: '510', halfLife: '220', quake: 'quake' }
export const formatGameCube = (game, texture = 'wall', x = 0) =>
  formatCube(
    x,
    FACE_ENDS[TARGETS[game]].replace('wall', () => texture),
  )
export const formatMap = (game, brushes, ...entities) =>
  HEADS[game] + formatEntityBlock('worldspawn', brushes) + entities.join('')
export const formatKeys = (keys) =>
  Object.entries(keys)
    .map(([key, value]) => `"${key}" "${String(value)}"\n`)
    .join('')

import { expect, test } from 'vitest'
import { detectGame } from '../document/detect-game.ts'
import { getClassname, getProperty } from '../document/entity.ts'
import { readMap } from '../formats/map/read-map.ts'
import { summarizeMap } from '../queries/summary.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText, roundTripMap } from '../testing/map-text.ts'
import { createBox, createEmptyMapBytes } from './create.ts'

const BOX = { min: [-8, 0, 0.5], max: [8, 4, 2] }
const createBoxIn = (doc) => roundTripMap(createBox(doc, BOX, { texture: 'wall', scale: 0.5 }).doc)

test('a new map is Nightfire, and a box drawn in it reopens exactly', () => {
  const doc = createBoxIn(readMap(createEmptyMapBytes()))
  expect(summarizeMap(doc)).toMatchObject({ dialect: '510', entities: 1, faces: 6, volume: 96, bounds: BOX })
  expect(getProperty(doc.entities.get(0), 'mapversion')).toBe('510')
})

test.each([
  ['510', '510'],
  ['220', '220'],
  ['quake', undefined],
])('a %s map without a world gets one, in first place', (dialect, version) => {
  const world = createBoxIn(
    parseMapText(formatEntityBlock('func_wall', formatCube(0, FACE_ENDS[dialect]))),
  ).entities.get(0)
  expect([getClassname(world), getProperty(world, 'mapversion')]).toEqual(['worldspawn', version])
})

test.each([
  ['nightfire', '510'],
  ['halfLife', '220'],
  ['quake', '220'],
])('a new map for %s is that game’s, empty and with a brush', (game, dialect) => {
  const empty = readMap(createEmptyMapBytes(game))
  const drawn = roundTripMap(createBox(empty, { min: [0, 0, 0], max: [8, 8, 8] }, { texture: 'wall', scale: 1 }).doc)
  for (const doc of [empty, drawn]) expect([detectGame(doc), doc.dialect.id]).toEqual([game, dialect])
})

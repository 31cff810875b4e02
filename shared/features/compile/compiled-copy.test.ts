import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getWorldspawn } from '../../document/document.ts'
import { getClassname, getProperty, getVector } from '../../document/entity.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { readMap } from '../../formats/map/read-map.ts'
import { moveBox } from '../../geometry/box.ts'
import { buildBoxSolid } from '../../geometry/build-solid.ts'
import { areSolidsTouching } from '../../geometry/proximity.ts'
import { add } from '../../geometry/vec3.ts'
import { isBlocking } from '../../queries/contents.ts'
import { createNumberLookup } from '../../queries/numbering.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
} from '../../testing/map-text.ts'
import { findLeak } from '../leaks/find-leak.ts'
import { createCompiledCopy, findObjectAtLocation } from './compiled-copy.ts'
import { containsBox } from './player-start.ts'
import { WAD_KEY_PLACEHOLDER } from './wad-key-placeholder.ts'

const SAMPLE = readMap(readFileSync(new URL('../../../assets/samples/dm_monastery.map', import.meta.url)))
const PLAYER = { min: [-15, -15, -35], max: [15, 15, 35] }

const createCopy = (doc, box, game = 'nightfire') =>
  runToCompletion(createCompiledCopy({ ...doc, game }, box && { box, eye: null }))
const getClassnames = (doc) => doc.entities.values().map(getClassname)

test('any cordon is sealed, holds a free player start, and numbers its brushes as its text does', () => {
  const vector = (min, max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min, max })))
  const middles = SAMPLE.entities.values().map((entity) => getVector(entity, 'origin'))
  return forAll(
    [fc.constantFrom(...middles), vector(-400, -60), vector(60, 400)],
    (middle, low, high) => {
      const box = { min: add(middle, low), max: add(middle, high) }
      const copy = createCopy(SAMPLE, box)
      fc.pre(!copy.error)
      const read = roundTripMap(copy.doc)
      expect(findLeak(read).kind).toBe('sealed')
      for (const name of ['info_player_start', 'info_player_deathmatch']) {
        const start = read.entities.values().find((entity) => getClassname(entity) === name)
        const body = moveBox(PLAYER, getVector(start, 'origin'))
        expect(containsBox(box, body)).toBe(true)
        const walls = read.brushes.values().filter((brush) => isBlocking(read, brush, 'void'))
        expect(walls.filter((brush) => areSolidsTouching(buildBoxSolid(body), buildBrushSolid(brush)))).toEqual([])
      }
      const numbersOf = createNumberLookup(read)
      for (const brush of read.brushes.values()) {
        const id = runToCompletion(findObjectAtLocation(copy, { kind: 'brush', ...numbersOf(brush.id) }))
        if (id < copy.firstAdded)
          expect(buildBrushSolid(SAMPLE.brushes.get(id)).box).toEqual(buildBrushSolid(brush).box)
      }
    },
    20,
  )
})

const formatValveCube = (x) => formatCube(x, FACE_ENDS[220])
const ROOM = { min: [-128, -128, -128], max: [256, 256, 256] }

test('a cordon drops what would leak, and brings the sun inside', () => {
  const doc = parseMapText(
    formatEntityBlock('worldspawn', formatValveCube(0), formatValveCube(1024)) +
      formatEntityBlock('func_door', formatValveCube(128), formatValveCube(2048)) +
      formatEntityBlock('func_train', '"origin" "900 0 0"\n', formatValveCube(128)) +
      formatEntityBlock('light', '"origin" "900 0 0"\n') +
      formatEntityBlock('light_environment', '"origin" "900 0 0"\n'),
  )
  const part = createCopy(doc, ROOM, 'halfLife').doc
  expect(getClassnames(part)).toEqual(['worldspawn', 'func_door', 'light_environment', 'info_player_start'])
  expect(part.brushes.size).toBe(1 + 2 + 6)
  expect(findLeak(roundTripMap(part)).kind).toBe('sealed')
  expect(createCopy(doc, { min: [0, 0, 0], max: [64, 64, 64] }, 'halfLife').error).toContain('no room')
})

test('omitted layers are left out, and a line number leads to its brush', () => {
  const layer = '"_tb_type" "_tb_layer"\n"_tb_id" "1"\n"_tb_layer_omit_from_export" "1"\n'
  const doc = parseMapText(
    formatEntityBlock('worldspawn', '"wad" "../a.wad"\n', formatValveCube(0)) +
      formatEntityBlock('func_group', layer, formatValveCube(128)) +
      formatEntityBlock('light', '"_tb_layer" "1"\n') +
      formatEntityBlock('func_wall', formatValveCube(256), formatValveCube(512)),
  )
  const copy = createCopy(doc, null, 'quake')
  expect(getClassnames(copy.doc)).toEqual(['worldspawn', 'func_wall'])
  expect(getProperty(getWorldspawn(copy.doc), 'wad')).toBe(WAD_KEY_PLACEHOLDER)
  const line =
    serializeToText(copy.doc)
      .split('\n')
      .findIndex((text) => text.includes('( 512 ')) + 1
  expect(runToCompletion(findObjectAtLocation(copy, { kind: 'line', line }))).toBe(doc.brushes.values().at(-1).id)
  expect(runToCompletion(findObjectAtLocation(copy, { kind: 'line', line: 9999 }))).toBeUndefined()
})

test('without a cordon or layers the copy is the file itself', () => {
  const copy = createCopy(SAMPLE, null)
  expect(serializeToText(copy.doc)).toBe(serializeToText(SAMPLE))
  expect(copy.isMultiplayer).toBe(true)
})

test.each([
  ['no key', ''],
  ['both keys', '"_wad" "a.wad"\n"wad" "b.wad"\n"WAD" "c.wad"\n'],
])('the copy of a map with %s has one wad key, for the host to fill', (_, keys) => {
  const { doc } = createCopy(parseMapText(formatEntityBlock('worldspawn', keys, formatValveCube(0))), null, 'quake')
  expect(serializeToText(doc).match(/"_?wad" .*"/gi)).toEqual([`"wad" "${WAD_KEY_PLACEHOLDER}"`])
})

test('external maps are listed, with forward slashes', () => {
  const doc = parseMapText(
    formatEntityBlock('worldspawn', formatValveCube(0)) +
      formatEntityBlock('misc_external_map', '"_external_map" "parts\\new.map"\n') +
      formatEntityBlock('func_wall', '"_external_map" "unused.map"\n', formatValveCube(128)),
  )
  const copy = createCopy(doc, null, 'quake')
  expect(copy.externalMaps).toEqual(['parts/new.map'])
  expect(serializeToText(copy.doc)).toContain('"parts/new.map"')
})

test.each(['quake2', 'quake2-valve'])('a %s map is refused', (dialect) => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[dialect])))
  expect(createCopy(doc, null, 'quake').error).toContain('This is a Quake 2 map')
})

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { getGroupTree, getLayers } from '#shared/document/group-tree.ts'
import { computeBounds } from '#shared/document/solids.ts'
import {
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  LINKED_GROUPS_MAP,
  parseMapText,
  SMALL_MAP,
} from '#shared/testing/map-text.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const runTransform = (map, options) =>
  runOnFiles({ 'in.map': map }, 'transform', 'in.map', 'out.map', ...options.split(' '))

test('scales, turns and moves, in that order, with negative numbers', () => {
  const { directory, ...result } = runTransform(SMALL_MAP, '--translate -8,0,-0.5 --rotate-z -90 --scale -2,1,1')
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' })
  expect(readFileSync(join(directory, 'out.map'), 'latin1')).toContain('"origin" "-8 128 127.5"')
})

test('prints how many faces Quake standard could not hold', () => {
  const map = formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake.replace('0 1 1', '30 1 1')))
  expect(runTransform(map, '--scale 2,1,1')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/on 4 faces.*Valve 220/),
  })
})

test('names every entity whose keys cannot follow, and reverses a mirrored door', () => {
  const door = (name) =>
    formatEntityBlock('func_door_rotating', `"targetname" "${name}"\n"spawnflags" "144"\n`, formatCube(0))
  const map = SMALL_MAP + ['a', 'b', 'c', 'd'].map(door).join('')
  const { status, stdout } = runTransform(map, '--rotate-z 30')
  expect([status, stdout.match(/^Check func_door_rotating "[a-d]" at 12 44 32: .*X, Y or Z/gm).length]).toEqual([0, 4])
  const { directory, ...mirrored } = runTransform(map, '--scale -1,1,1')
  expect(mirrored).toEqual({ status: 0, stdout: '', stderr: '' })
  expect(readFileSync(join(directory, 'out.map'), 'latin1').match(/"spawnflags" "146"/g)).toHaveLength(4)
})

test('--game and --fgd decide how entities follow', () => {
  const map =
    formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[220])) +
    formatEntityBlock('item_health') +
    formatEntityBlock('item_crate')
  const files = { 'in.map': map, 'mod.fgd': '@PointClass size(0 0 0, 64 64 16) = item_crate []' }
  const options = ['--scale', '-1,1,1', '--game', 'quake', '--fgd', 'mod.fgd']
  const { directory } = runOnFiles(files, 'transform', 'in.map', 'out.map', ...options)
  expect(readFileSync(join(directory, 'out.map'), 'latin1')).toMatch(/"origin" "-32 0 0"[^]*"origin" "-64 0 0"/)
})

test.each([
  ['--scale 1,0,1', 'would flatten'],
  ['--translate 1,,2', 'three numbers'],
  ['--rotate-z 22,5', 'number of degrees'],
  ['--translate 16384,0,0', 'in.map: A brush would reach outside the world'],
  ['--translate 1e7,0,0', 'in.map: A brush would be left with no volume'],
])('%s exits with 2, and writes nothing', (options, message) => {
  const { directory, status, stderr } = runTransform(SMALL_MAP, options)
  expect(stderr).toContain(message)
  expect([status, existsSync(join(directory, 'out.map'))]).toEqual([2, false])
})

test('names the included files that it did not move', () => {
  expect(runTransform(`$include a.map\n${SMALL_MAP}$include "b c.map"`, '--translate 8,0,0')).toMatchObject({
    status: 0,
    stdout: 'These $include files were not moved: a.map, b c.map.\n',
  })
})

test.each([
  ['--translate 8,0,0', -248],
  ['--scale 2,1,1', -512],
  ['--rotate-z 360', -256],
  ['--translate 0,0,0', -256],
])('%s transforms a locked layer, and keeps linked groups linked', (options, expectedMinX) => {
  const { directory, ...result } = runTransform(LINKED_GROUPS_MAP, options)
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' })
  const doc = parseMapText(readFileSync(join(directory, 'out.map'), 'latin1'))
  expect(computeBounds(doc, [2]).min[0]).toBe(expectedMinX)
  expect(getLayers(doc)[1].locked).toBe(true)
  expect(getGroupTree(doc).links.size).toBe(2)
})

import { expect, test } from 'vitest'
import { createRoom } from '#shared/features/lighting/testing/test-bake.ts'
import { serializeToText } from '#shared/testing/map-text.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const entities = [
  ['light', { origin: '0 0 1' }],
  ['light', { origin: '0 0 -64', style: 2 }],
  ['light', { origin: '0 0 136' }],
]
const FILES = {
  'room.map': serializeToText(createRoom('quake', { entities })),
  'probes.tsv': 'x\ty\tz\tnx\tny\tnz\n0\t0\t-128\t0\t0\t1\n0\t0\t0\t0\t0\t1\n',
  'bad.tsv': 'x\ty\tz\tnx\tny\tnz\n0\t0\tfloor\t0\t0\t1\n',
}

test('light prints the hints, the luxel count and the time', () => {
  const { status, stdout } = runOnFiles(FILES, 'light', 'room.map')
  expect(status).toBe(0)
  expect(stdout).toMatch(
    /^room\.map:\d+: hint: Light inside a solid .*\nLit 1946 luxels on 6 faces in \d+ ms\. 1 hint\.\n$/,
  )
})

test('with --probes and --json it prints only the bytes of style 0, and null for a point on no face', () => {
  const { stdout } = runOnFiles(FILES, 'light', 'room.map', '--probes', 'probes.tsv', '--json')
  expect(JSON.parse(stdout)).toEqual([[86, 86, 86], null])
})

test('a table may be UTF-16 with a byte-order mark, as a spreadsheet saves it', () => {
  const files = { ...FILES, 'probes.tsv': Buffer.from(`\uFEFF${FILES['probes.tsv']}`, 'utf16le').toString('latin1') }
  const { stdout } = runOnFiles(files, 'light', 'room.map', '--probes', 'probes.tsv', '--json')
  expect(JSON.parse(stdout)).toEqual([[86, 86, 86], null])
})

test('a bad table gives its line and cause', () => {
  const result = runOnFiles(FILES, 'light', 'room.map', '--probes', 'bad.tsv')
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: 'bad.tsv:2: column z is "floor", not a number\n' })
})

test('texture lights come from the .rad files beside the map, and a missing -lights file is a warning', () => {
  const world = { rad_options: '-lights absent.rad' }
  const map = serializeToText(createRoom('halfLife', { world, ceiling: 'lamp' }))
  const files = { ...FILES, 'room.map': map, 'lights.rad': 'lamp 0 0 255 9000', 'room.rad': 'LAMP 255 0 0 9000' }
  const words = ['light', 'room.map', '--game', 'halflife', '--probes', 'probes.tsv', '--json']
  const { stdout, stderr } = runOnFiles(files, ...words)
  expect(JSON.parse(stdout)[0]).toEqual([255, 0, 0])
  expect(stderr).toMatch(/^room\.map: warning: .*absent\.rad/)
})

import { devNull } from 'node:os'
import { expect, test } from 'vitest'
import { SMALL_MAP } from '#shared/testing/map-text.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const NAME = 'моя карта 地図.map'

test('--json prints the summary', () => {
  const { status, stdout, stderr } = runOnFiles({ [NAME]: SMALL_MAP }, 'info', NAME, '--json')
  expect([status, stderr]).toEqual([0, ''])
  const bounds = { min: [0, 0, 0], max: [364, 64, 64] }
  expect(JSON.parse(stdout)).toEqual({
    dialect: '510',
    entities: 4,
    brushes: 4,
    faces: 24,
    invalidBrushes: 0,
    volume: 4 * 64 ** 3,
    bounds,
  })
})

test('a brush without a volume is counted, and is no failure', () => {
  const { status, stdout } = runOnFiles({ [NAME]: '{\n{\n}\n}\n' }, 'info', NAME)
  expect(stdout).toMatch(/^Invalid brushes +1\nVolume +0\nBounds +none$/m)
  expect(status).toBe(0)
})

test.each([
  [NAME, `${NAME}:2: The value has no closing quote.`],
  ['нет.map', 'нет.map: there is no such file or folder'],
  ['.', '.: this is a folder, not a file'],
])('%s exits with 2 and one line', (file, message) => {
  expect(runOnFiles({ [NAME]: '{\n"a" "b\n}\n' }, 'info', file, '--json')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: `${message}\n`,
  })
})

test.skipIf(process.platform === 'win32')('a device is refused, not read as an empty map', () => {
  expect(runOnFiles({}, 'info', devNull)).toMatchObject({
    status: 2,
    stderr: `${devNull}: this is not an ordinary file\n`,
  })
})

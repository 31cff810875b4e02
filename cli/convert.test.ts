import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SMALL_MAP } from '#shared/testing/map-text.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const IN = 'моя карта.map'
const OUT = '新しい 地図.map'
const MAP = `// caf\xe9\n${SMALL_MAP}`.replaceAll('\n', '\r\n')

const readAllFiles = (directory) =>
  Object.fromEntries(readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'latin1')]))

test.each([OUT, IN])('converting to %s writes the same bytes, and no other file', (output) => {
  const { directory, ...result } = runOnFiles({ [IN]: MAP }, 'convert', IN, output)
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' })
  expect(readAllFiles(directory)).toEqual({ [IN]: MAP, [output]: MAP })
})

test('a broken map exits with 2, and leaves the output as it was', () => {
  const files = { [IN]: '{\n}\n}\n', [OUT]: MAP }
  const { directory, status, stderr } = runOnFiles(files, 'convert', IN, OUT)
  expect([status, stderr]).toEqual([2, `${IN}:3: This "}" closes nothing.\n`])
  expect(readAllFiles(directory)).toEqual(files)
})

test.each([
  ['нет/a.map', 'there is no such file or folder'],
  ['a.GLB', 'convert writes maps. For a model, use "brushfire export"'],
  ['.', 'this is a folder, not a file'],
])('the output %s exits with 2 and is named', (output, cause) => {
  expect(runOnFiles({ [IN]: MAP }, 'convert', IN, output)).toMatchObject({ status: 2, stderr: `${output}: ${cause}\n` })
})

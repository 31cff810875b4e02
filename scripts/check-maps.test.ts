import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SMALL_MAP } from '#shared/testing/map-text.ts'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'

function runCheckMaps(table, ...rows) {
  const directory = createTemporaryDirectory()
  const lines = ['path entities brushes faces patches_and_brushdefs volume', 'b.MAP 1 0 0 1 0', ...rows]
  writeFileSync(join(directory, 'a.map'), SMALL_MAP)
  writeFileSync(join(directory, 'b.MAP'), '{\n{\npatchDef2\n')
  writeFileSync(join(directory, 'expected.tsv'), lines.join('\n').replaceAll(' ', '\t'))
  return spawnSync(process.execPath, [join(import.meta.dirname, 'check-maps.ts'), '.', table], {
    cwd: directory,
    encoding: 'utf8',
  })
}

test('maps that agree with the table pass, and so does the refusal of patches', () => {
  const { status, stdout } = runCheckMaps('expected.tsv', 'a.map 4 4 24 0 1048576')
  expect([status, stdout]).toEqual([0, expect.stringContaining('2 passed, 0 failed')])
})

test('a figure that differs, or is no number, fails', () => {
  const { status, stdout } = runCheckMaps('expected.tsv', 'a.map 4 5 24 0 1,5')
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining('a.map: FAILED: brushes 4, not 5; volume 1048576, not 1,5'),
  ])
})

test('a missing table is named', () => {
  expect(runCheckMaps('other.tsv')).toMatchObject({ status: 2, stderr: 'other.tsv: there is no such file or folder\n' })
})

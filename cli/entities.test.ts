import { expect, test } from 'vitest'
import { runOnFiles } from './testing/run-on-files.ts'

const FILES = {
  'mod.fgd': '@include "BASE.fgd"\n@Oddity\n@PointClass base(Named) = light : "Caf\xe9" []\n@SolidClass = func_wall []',
  'base.fgd': '@BaseClass = Named [ targetname(target_source) : "Name" ]',
}

test('--json prints the placeable classes, and warnings go to standard error', () => {
  const { status, stdout, stderr } = runOnFiles(FILES, 'entities', 'mod.fgd', '--json')
  expect(JSON.parse(stdout)).toMatchObject([
    { name: 'light', kind: 'point', description: 'Café', keys: [{ name: 'targetname' }] },
    { name: 'func_wall', kind: 'solid', keys: [] },
  ])
  expect(stderr).toMatch(/^mod.fgd:2: /)
  expect(status).toBe(0)
})

test('without --json it prints a table', () => {
  expect(runOnFiles(FILES, 'entities', 'mod.fgd').stdout).toMatch(/^light +point +1 +Café\n.*\n\n1 point, 1 solid$/m)
})

test('a file without classes exits with 2', () => {
  expect(runOnFiles(FILES, 'entities', 'none.fgd')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'none.fgd: Could not read it: there is no such file or folder.\n',
  })
})

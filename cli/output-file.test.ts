import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { decodeLatin1, SMALL_MAP } from '#shared/testing/map-text.ts'
import { createWorkspace } from './testing/run-on-files.ts'

const INPUT_MAP = SMALL_MAP.replaceAll('wall', 'starter/grid')
const OTHER_MAP = SMALL_MAP.replace('"100"', '"7"')
const WAD = decodeLatin1(buildWad3([{ name: 'brick' }]))

/** The last word of `commandLine` is the output, which holds `oldText`. */
function setUpOutput(commandLine, oldText) {
  const args = commandLine.split(' ')
  const { directory, dataDirectory, runCommand } = createWorkspace({ 'a.map': INPUT_MAP, [args.at(-1)]: oldText })
  return {
    runCommand: (...options) => runCommand(...args, ...options),
    readOutput: () => readFileSync(join(directory, args.at(-1)), 'latin1'),
    readBackups: () =>
      globSync('backups/*/*.map', { cwd: dataDirectory }).map((path) =>
        readFileSync(join(dataDirectory, path), 'latin1'),
      ),
  }
}

test.each([
  'transform --translate 8,0,0 a.map a.map',
  'convert a.map other.map',
  'convert --to 220 a.map other.map',
  'merge a.map a.map a.map -o extensionless',
  'export --force a.map other.glb',
])('%s keeps the replaced map as a backup', (commandLine) => {
  const { runCommand, readOutput, readBackups } = setUpOutput(commandLine, OTHER_MAP)
  expect(runCommand()).toMatchObject({ status: 0, stderr: '' })
  expect(readOutput()).not.toBe(OTHER_MAP)
  expect(readBackups()).toEqual([OTHER_MAP])
})

test.each([
  ['transform a.map t.wad', WAD],
  ['convert --to 220 a.map t.map', WAD],
  ['merge a.map a.map a.map -o notes', '# Notes\n'],
  ['export a.map t.glb', WAD],
  ['export a.map t.obj', OTHER_MAP],
])('%s replaces a file of another kind only with --force', (commandLine, oldText) => {
  const { runCommand, readOutput } = setUpOutput(commandLine, oldText)
  expect(runCommand()).toMatchObject({ status: 2, stderr: expect.stringContaining('Give --force') })
  expect(readOutput()).toBe(oldText)
  expect(runCommand('--force').status).toBe(0)
  expect(readOutput()).not.toBe(oldText)
  expect(runCommand().status).toBe(0)
})

test.each(['', OTHER_MAP])("git's temporary file is replaced without a backup", (oldText) => {
  const { runCommand, readOutput, readBackups } = setUpOutput('merge a.map a.map a.map -o .merge_file_a1B2c3', oldText)
  expect([runCommand().status, readOutput(), readBackups()]).toEqual([0, INPUT_MAP, []])
})

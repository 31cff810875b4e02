import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { decodeLatin1, SMALL_MAP } from '#shared/testing/map-text.ts'
import { createHost } from '../electron/services/host/host.ts'
import { createWorkspace } from './testing/run-on-files.ts'

const FILES = {
  'a.map': SMALL_MAP,
  'b.map': SMALL_MAP.replace('"speed" "100"', `"target" "${decodeLatin1(Buffer.from('Привет'))}"`),
}

test('the encoding is that of --encoding, or else the saved preference, and is never detected', async () => {
  const { dataDirectory, runCommand } = createWorkspace(FILES)
  const runDiff = (...options) => runCommand('diff', 'a.map', 'b.map', ...options).stdout
  expect(runDiff()).toContain('"ÐŸÑ€Ð¸Ð²ÐµÑ‚"')
  expect(runDiff('--encoding', 'utf-8')).toContain('"Привет"')
  await createHost(dataDirectory).settings.update((settings) => ({ ...settings, encoding: 'utf-8' }))
  expect(runDiff()).toContain('"Привет"')
  expect(runDiff('--encoding', 'windows-1251')).toContain('"РџСЂРёРІРµС‚"')
})

test('check and export decode with --encoding', () => {
  const { directory, runCommand } = createWorkspace(FILES)
  expect(runCommand('check', 'b.map', '--encoding', 'utf-8').stdout).toContain('Привет')
  runCommand('export', 'b.map', 'b.glb', '--encoding', 'utf-8')
  expect(readFileSync(join(directory, 'b.glb'), 'utf8')).toContain('"target":"Привет"')
})

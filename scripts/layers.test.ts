import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import config from '../oxlint.config.ts'

const OXLINT = join(import.meta.dirname, '../node_modules/oxlint/bin/oxlint')

/** The rules that the project's lint configuration finds broken in `files`. */
function findViolatedRules(files) {
  const root = createTemporaryDirectory()
  for (const [path, code] of Object.entries({
    ...files,
    '.oxlintrc.json': JSON.stringify({ ...config, options: {} }),
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), code)
  }
  const { stdout } = spawnSync(process.execPath, [OXLINT, '--format=json'], { cwd: root, encoding: 'utf8' })
  return JSON.parse(stdout).diagnostics.map(({ code }) => code)
}

const formatImport = (source) => `export { x } from '${source}'`

test.each([
  ['shared/edit/a.ts', 'react'],
  ['shared/edit/a.ts', 'three/webgpu'],
  ['shared/edit/a.ts', '../../renderer/b.ts'],
  ['shared/edit/a.ts', './testing/b.ts'],
  ['shared/geometry/a.ts', '../document/b.ts'],
  ['shared/geometry/a.ts', '#shared/document/b.ts'],
  ['shared/geometry/a.ts', 'three'],
  ['renderer/ui/a.ts', '../../electron/services/b.ts'],
  ['renderer/ui/a.ts', '../../cli/b.ts'],
  ['shared/formats/map/a.ts', '../../queries/b.ts'],
  ['shared/session/a.ts', '../features/diff/b.ts'],
  ['shared/session/a.ts', 'zustand/vanilla'],
  ['shared/base/store.ts', 'zustand'],
  ['shared/base/store.ts', 'zustand/react/shallow'],
  ['shared/base/store.ts', '../geometry/b.ts'],
  ['renderer/editor/a.ts', '../commands/b.ts'],
  ['renderer/features/files/a.ts', '../../app/b.ts'],
  ['renderer/ui/a.ts', 'electron'],
  ['electron/a.ts', '../cli/b.ts'],
  ['electron/services/a.ts', 'electron'],
  ['electron/services/a.ts', '../window.ts'],
  ['electron/services/journal/a.ts', 'electron/main'],
  ['electron/services/journal/a.ts', '../../window.ts'],
  ['cli/a.ts', 'electron'],
  ['cli/a.ts', '../electron/window.ts'],
  ['cli/a.ts', '../renderer/b.ts'],
])('%s may not import %s', (path, source) => {
  expect(findViolatedRules({ [path]: formatImport(source) })).toEqual(['eslint(no-restricted-imports)'])
})

test.each([
  ['shared/base/store.ts', 'zustand/vanilla/shallow'],
  ['shared/formats/map/a.ts', '../../texturing/b.ts'],
  ['renderer/platform/a.ts', '#shared/features/diff/b.ts'],
  ['renderer/app/a.ts', '../features/files/b.ts'],
])('%s may import %s', (path, source) => {
  expect(findViolatedRules({ [path]: formatImport(source) })).toEqual([])
})

test.each([
  ['a type from a later directory', "import type { X } from '../app/b.ts'\nexport type Y = X"],
  ["zustand's create", "import { create } from 'zustand'\nexport const useStore = create()"],
])('the renderer may not import %s', (_, code) => {
  expect(findViolatedRules({ 'renderer/ui/a.ts': code })).toEqual(['eslint(no-restricted-imports)'])
})

test.each(['shared/a.ts', 'renderer/a.ts'])('%s may not import from Node', (path) => {
  expect(findViolatedRules({ [path]: formatImport('node:fs') })).toEqual(['import(no-nodejs-modules)'])
})

test.each(['process', 'document'])('shared may not use the global %s', (name) => {
  expect(findViolatedRules({ 'shared/a.ts': `export const { title } = ${name}` })).toEqual([
    'eslint(no-restricted-globals)',
  ])
})

test('imports may not form a cycle', () => {
  const files = { 'shared/a.ts': formatImport('./b.ts'), 'shared/b.ts': formatImport('./a.ts') }
  expect(findViolatedRules(files)).toContain('import(no-cycle)')
})

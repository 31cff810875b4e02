// Builds everything into dist, unless that was built from the very same files.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import type { Plugin } from 'vite'
import { findBundledPackages, listLicences } from './licences.ts'

const INPUTS = [
  '{assets,cli,docs,electron,renderer,shared}/**/*.*',
  'scripts/{build,licences}.ts',
  '*.md',
  'package*.json',
  'tsconfig*.json',
  'vite.config.ts',
]
const STAMP = 'dist/.inputs'

const hash = createHash('sha256')
for (const path of globSync(INPUTS, { exclude: ['**/*.test.ts', '**/testing/**'] }).toSorted()) {
  hash.update(`${path}\0`).update(readFileSync(path))
}
const inputs = hash.digest('hex')

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== inputs) {
  rmSync('dist', { recursive: true, force: true })
  const { createBuilder } = await import('vite')
  const bundled = new Set<string>()
  const plugins = (): Plugin[] => [findBundledPackages(bundled)]
  await (await createBuilder({ logLevel: 'warn', plugins: plugins(), worker: { plugins } })).buildApp()
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', listLicences(bundled))
  cpSync('assets/icon.png', 'dist/electron/icon.png')
  cpSync('assets/definitions', 'dist/assets/definitions', { recursive: true })
  writeFileSync(STAMP, inputs)
}

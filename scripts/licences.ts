// Vite's own list of licences covers one bundle at a time, and leaves out the workers'.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'vite'

/** These ask only that their notice goes along. Any other stops the build, for someone to read it. */
const ALLOWED = new Set([
  'MIT',
  'ISC',
  '0BSD',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'OFL-1.1',
])

const PACKAGE_DIRECTORY = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/

interface PackageManifest {
  readonly name: string
  readonly version: string
  readonly license?: string
}

/** Adds to `folders` the folder of each package that has code in a bundle. */
export function findBundledPackages(folders: Set<string>): Plugin {
  return {
    name: 'find-bundled-packages',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) {
        const directory = PACKAGE_DIRECTORY.exec(id.replaceAll('\\', '/'))?.[0]
        if (directory) folders.add(directory)
      }
    },
  }
}

function formatLicenceNotice(directory: string): string {
  const { name, version, license } = JSON.parse(
    readFileSync(join(directory, 'package.json'), 'utf8'),
  ) as PackageManifest
  if (!ALLOWED.has(license ?? '')) throw new Error(`${name} has a new licence: ${license}.`)
  const texts = readdirSync(directory)
    .filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(directory, file), 'utf8').trim())
  return [`${name} ${version} (${license})`, ...(texts.length ? texts : ['Its package has no licence file.'])].join(
    '\n\n',
  )
}

export function listLicences(folders: ReadonlySet<string>): string {
  const head = 'Brushfire includes these libraries. Electron and Chromium come with licence files of their own.'
  return `${[head, ...new Set([...folders].map(formatLicenceNotice).sort())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
}

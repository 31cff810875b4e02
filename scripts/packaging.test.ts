import { execFile } from 'node:child_process'
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { promisify } from 'node:util'
import { extractAll } from '@electron/asar'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { SENTINEL } from '@electron/fuses/dist/constants.js'
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { loadBuiltMain } from '../electron/testing/start-built-app.ts'

const ROOT = join(import.meta.dirname, '..')
const readText = (...path) => readFileSync(join(...path), 'utf8')

const listFiles = (directory, pattern = '**/{*,.*}') =>
  globSync(pattern, { cwd: directory, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(directory, join(parentPath, name)))
    .toSorted()

test("electron-builder's configuration fits its schema", async () => {
  const validate = (config) => validateConfiguration(config, { isEnabled: false, add() {} })
  const config = await getConfig(ROOT, null, null)
  expect(config.appId).toBe('org.brushfire.editor')
  await validate(config)
  await expect(validate({ ...config, nsis: { oneKlick: true } })).rejects.toThrow('configuration.nsis')
})

// With any other value, electron-builder's NsisTarget.js defines one directory name for all launches.
test('each launch of the portable exe unpacks into its own directory', async () => {
  expect((await getConfig(ROOT, null, null)).portable.unpackDirName).toBe(true)
})

test('the lock file names no registry', () => {
  expect(readText(ROOT, 'package-lock.json')).not.toContain('"resolved"')
})

// The real packer, around a stand-in for Electron's binary that holds nothing but the fuses.
describe.runIf(process.platform === 'linux')('the packed app', () => {
  let directory, app, resources, unpacked

  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), 'brushfire-'))
    mkdirSync(join(directory, 'electron/resources'), { recursive: true })
    writeFileSync(join(directory, 'electron/electron'), `${SENTINEL}\x01\x08${'10110001'}`)
    const builder = createRequire(import.meta.url).resolve('electron-builder/cli.js')
    const options = [`-c.electronDist=${directory}/electron`, `-c.directories.output=${directory}`]
    await promisify(execFile)(process.execPath, [builder, '--linux', 'dir', '--x64', ...options], { cwd: ROOT })
    app = join(directory, 'linux-unpacked')
    resources = join(app, 'resources')
    unpacked = join(directory, 'asar')
    extractAll(join(resources, 'app.asar'), unpacked)
  }, 120_000)

  afterAll(() => rmSync(directory, { recursive: true }))

  test('holds the built main process and page, and nothing else', () => {
    expect(listFiles(unpacked)).toEqual([...listFiles(ROOT, 'dist/{electron,renderer}/**'), 'package.json'])
    expect(listFiles(resources)).toEqual(['LICENSE', 'THIRD-PARTY-LICENSES.txt', 'app.asar'])
  })

  test('starts from its own files, and serves every file that the page names', async () => {
    const { main } = JSON.parse(readText(unpacked, 'package.json'))
    const { protocol, ready } = await loadBuiltMain({ main: join(unpacked, main), isPackaged: true })
    const { api, window } = await ready()
    expect((await api.start()).file.name).toBe('first.map')
    expect(relative(unpacked, window.options.icon)).toBeOneOf(listFiles(unpacked))

    const [, handle] = protocol.handle.mock.lastCall
    const named = new Set([window.url])
    for (const url of named) {
      const response = await handle({ url })
      expect(response.status, url).toBe(200)
      if (!/html|css|javascript/.test(response.headers.get('Content-Type'))) continue
      for (const [name] of (await response.text()).matchAll(/(?<=assets\/|\.\/)[\w-]+-[\w-]{8}\.\w+/g))
        named.add(new URL(`assets/${name}`, window.url).href)
    }
    const reached = [...named].map((url) => new URL(url).pathname.slice(1))
    expect(reached.toSorted()).toEqual(listFiles(join(unpacked, 'dist/renderer')))
  })

  test('runs only its own code', async () => {
    const wire = await getCurrentFuseWire(join(app, 'brushfire'))
    const enabled = Object.keys(wire).filter((fuse) => wire[fuse] === '1'.charCodeAt(0))
    expect(enabled.map((fuse) => FuseV1Options[fuse])).toEqual([
      'EnableEmbeddedAsarIntegrityValidation',
      'OnlyLoadAppFromAsar',
    ])
  })

  test.each(['react', '@fontsource-variable/inter', '@gltf-transform/core', 'zod', 'commander'])(
    'has the licence of %s',
    (name) => {
      const [licence] = globSync(join(ROOT, 'node_modules', name, 'LICENSE*'))
      expect(readText(resources, 'THIRD-PARTY-LICENSES.txt')).toContain(readText(licence).trim())
    },
  )
})

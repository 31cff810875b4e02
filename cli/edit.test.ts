import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'

/** A program that notes its arguments beside itself. */
const buildRecorderScript = (exitCode) => `#!/bin/sh\necho "$ELECTRON_RUN_AS_NODE|$*" > "$0.ran"\nexit ${exitCode}\n`

/** Runs `brushfire a.map` from a copy of the build, beside an `electron` package that downloads nothing. */
function runEditor({ electronExit, env }) {
  const root = createTemporaryDirectory()
  fs.cpSync(join(import.meta.dirname, '../dist'), join(root, 'dist'), { recursive: true })
  fs.mkdirSync(join(root, 'node_modules/electron/dist'), { recursive: true })
  const files = {
    'package.json': '{"type": "module"}',
    'a.map': '',
    browser: buildRecorderScript(0),
    'node_modules/electron/package.json': '{}',
    'node_modules/electron/dist/electron': buildRecorderScript(electronExit),
    'node_modules/electron/install.js':
      electronExit === undefined
        ? 'throw new Error()'
        : "require('fs').writeFileSync(__dirname + '/path.txt', 'electron')",
  }
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(root, name), content, { mode: 0o755 })

  const child = spawn(process.execPath, ['dist/cli/brushfire.js', 'a.map'], {
    cwd: root,
    env: { HOME: root, PATH: process.env.PATH, DISPLAY: 'unused', CHROME_PATH: join(root, 'browser'), ...env },
  })
  onTestFinished(() => void child.kill())
  const output = { stdout: '', stderr: '' }
  child.stdout.on('data', (chunk) => (output.stdout += chunk))
  child.stderr.on('data', (chunk) => (output.stderr += chunk))
  return { root, child, output, ran: (name) => fs.readFileSync(join(root, `${name}.ran`), 'utf8') }
}

describe.runIf(process.platform === 'linux')('brushfire FILE', () => {
  test('downloads Electron and runs it as itself', async () => {
    const { root, child, output, ran } = runEditor({ electronExit: 0, env: { ELECTRON_RUN_AS_NODE: '1' } })
    expect(await once(child, 'close')).toEqual([0, null])
    expect(ran('node_modules/electron/dist/electron').replace(' --no-sandbox', '')).toBe(`|${root} ${root}/a.map\n`)
    expect(output.stdout).toBe('')
  })

  test.each([
    [undefined, 'Electron could not be downloaded'],
    [1, 'Electron could not start'],
  ])('with exit code %s, says "%s" and opens the browser', async (electronExit, reason) => {
    const { output, ran } = runEditor({ electronExit })
    await expect.poll(() => output.stdout).toContain('token=')
    await expect.poll(() => ran('browser')).toContain('--app=file:')
    expect(ran('browser')).not.toContain(new URL(output.stdout).searchParams.get('token'))
    const page = new URL(/--app=(\S+)/.exec(ran('browser'))[1])
    expect(fs.readFileSync(page, 'utf8')).toContain(output.stdout.trim())
    expect(fs.statSync(page).mode & 0o077).toBe(0)
    expect(output.stderr).toContain(`${reason}, so Brushfire opens in a browser window.\n`)
  })

  test.each([
    [{ DISPLAY: '' }, 'There is no display'],
    [{ CHROME_PATH: '', PATH: '/nowhere' }, 'apt install chromium'],
  ])('with %j, serves the address that it prints', async (env, message) => {
    const { output } = runEditor({ env })
    await expect.poll(() => output.stderr).toContain(message)
    await expect.poll(() => output.stdout).toContain('token=')
    expect((await fetch(output.stdout.trim())).status).toBe(200)
  })
})

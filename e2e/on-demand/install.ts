// `npm run check-install`: installs the last commit as a user would, outside the checkout, and runs all of it.
import { execSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { expect } from '@playwright/test'
import { buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { FACE_ENDS, formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { hasDisplay } from '../../cli/launch/browser.ts'
import { launchBrowser } from '../browser.ts'
import { test } from '../fixture.ts'

const ROOT = join(import.meta.dirname, '../..')

/** Without what `npm run` adds, which would lead back to the checkout. */
const USER_ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(?:npm_|INIT_CWD)/.test(name))),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules[^:]*:/g, ''),
}

const runShell = (command, cwd) =>
  execSync(command, { cwd, env: USER_ENVIRONMENT, encoding: 'utf8', stdio: 'pipe' }).trim()

/** Each gives what follows `npm install --global`. */
const SOURCES = {
  'npm pack'(directory) {
    runShell(`git clone "${ROOT}" clone`, directory)
    const archive = runShell('npm pack --pack-destination ..', join(directory, 'clone')).split('\n').at(-1)
    runShell('rm -rf clone', directory)
    return `./${archive}`
  },
  'a git URL': () =>
    `--install-links --allow-git=all "git+${pathToFileURL(ROOT).href}#${runShell('git rev-parse HEAD', ROOT)}"`,
}

/** In order: a command line, its exit code, and what it prints. */
const CLI_CASES = [
  ['info sample.map --json', 0, '"dialect": "510"'],
  ['check sample.map --leaks --json', 0, '"sealed": true'],
  ['entities classes.fgd', 0, 'func_door'],
  ['convert sample.map valve.map --to 220', 0, ''],
  ['info valve.map --json', 0, '"dialect": "220"'],
  ['textures wall.map mod --texture-prefix own', 0, ''],
  ['export sample.map sample.obj', 0, ''],
  ['export sample.map sample.glb', 0, ''],
  ['transform sample.map moved.map --translate 64,0,0', 0, ''],
  ['diff sample.map moved.map', 1, 'moved by 64 0 0'],
  ['merge sample.map sample.map moved.map -o merged.map', 0, ''],
  ['diff moved.map merged.map', 0, ''],
] as const

/** Runs a command that opens the sample, until the editor has put it among the recent maps. */
async function expectToOpen(brushfire, args, cwd, home) {
  const env = { ...USER_ENVIRONMENT, BRUSHFIRE_HOME: home }
  const editor = spawn(brushfire, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] })
  const opensWindow = hasDisplay() && !args.includes('--no-open')
  const browser = opensWindow ? null : await launchBrowser()
  try {
    if (browser) await (await browser.newPage()).goto((await once(createInterface(editor.stdout), 'line'))[0])
    const recent = join(home, 'recent.json')
    await expect
      .poll(() => existsSync(recent) && readFileSync(recent, 'utf8'), { timeout: 180_000 })
      .toMatch('sample.map')
  } finally {
    await browser?.close()
    if (editor.exitCode === null) process.kill(-editor.pid!, 'SIGKILL')
  }
}

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}`, async ({ directory, home }) => {
    test.setTimeout(600_000)
    runShell(`npm install --global --prefix prefix ${source(directory)}`, directory)
    const brushfire = join(directory, 'prefix/bin/brushfire')
    const env = { ...USER_ENVIRONMENT, BRUSHFIRE_HOME: home }
    const run = (line) => spawnSync(brushfire, line.split(' '), { cwd: directory, env, encoding: 'utf8' })

    copyFileSync(join(ROOT, 'assets/samples/dm_monastery.map'), join(directory, 'sample.map'))
    copyFileSync(join(ROOT, 'assets/definitions/nightfire.fgd'), join(directory, 'classes.fgd'))
    writeFileSync(
      join(directory, 'wall.map'),
      formatEntityBlock('worldspawn', '"wad" "a.wad"\n', formatCube(0, FACE_ENDS[220])),
    )
    writeFileSync(join(directory, 'a.wad'), buildWad3([{ name: 'wall' }]))

    const offered = run('--help')
      .stdout.split('Commands:')[1]
      .match(/(?<=^ {2})\w+/gm)
    expect(new Set(offered)).toEqual(new Set([...CLI_CASES.map(([line]) => line.split(' ')[0]), 'serve', 'help']))
    for (const [line, status, output] of CLI_CASES) {
      expect(run(line), line).toMatchObject({ status, stdout: expect.stringContaining(output), stderr: '' })
    }
    expect(globSync('mod/textures/own/wall.png', { cwd: directory })).toHaveLength(1)
    expect(globSync('sample_textures/**/*brick.png', { cwd: directory }), 'a starter texture').toHaveLength(1)

    await expectToOpen(brushfire, ['sample.map'], directory, join(home, 'edit'))
    await expectToOpen(brushfire, ['serve', 'sample.map', '--no-open'], directory, join(home, 'serve'))
  })
}

import { existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from 'fast-png'
import { validateBytes } from 'gltf-validator'
import { expect, test } from 'vitest'
import { buildPalette, buildWad2, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import {
  decodeLatin1,
  encodeLatin1,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  SMALL_MAP,
} from '#shared/testing/map-text.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const NAMES = ['brick', '{fence', '!water', '../../up', 'a:b']
const buildMapText = (names) =>
  formatEntityBlock(
    'worldspawn',
    '"wad" "a.wad"\n',
    ...names.map((name, at) => formatCube(at * 100, FACE_ENDS[220].replace('wall', name))),
  ) + formatEntityBlock('monster_gman')
const TEXTURES = NAMES.map((name) => ({ name, index: (x) => (x ? 7 : 255) }))
const FILES = { 'in.map': buildMapText([...NAMES, 'NULL']), 'a.wad': decodeLatin1(buildWad3(TEXTURES)) }
const OTHER_PNG = '\x89PNG\r\n\x1a\nmine'
const readText = (directory, path) => readFileSync(join(directory, path), 'latin1')

test('convert lists what is lost, and the textures command writes a PNG for each name in the new map', () => {
  const { directory, status, stdout } = runOnFiles(
    FILES,
    'convert',
    'in.map',
    'out.map',
    '--to',
    '510',
    '--texture-prefix',
    'hl',
  )
  expect([status, readText(directory, 'in.map')]).toEqual([0, FILES['in.map']])
  expect(stdout).toContain('- Classes are not known in the game, and kept: 1 entity (monster_gman).\n')
  const used = new Set(readText(directory, 'out.map').match(/(?<=\) )[^(\s]+/g))

  const ported = runOnFiles(FILES, 'textures', 'in.map', 'mod', '--texture-prefix', 'hl')
  expect(ported).toMatchObject({ status: 0, stdout: 'Wrote 5 of 5 textures.\n' })
  const expected = [...used].filter((name) => name !== 'special/nodraw').map((name) => join(`mod/textures/${name}.png`))
  expect(globSync('**/*.png', { cwd: ported.directory }).toSorted()).toEqual(expected.toSorted())
  const { data } = decode(readFileSync(join(ported.directory, 'mod/textures/hl/{fence.png')))
  expect([...data.subarray(3, 8)]).toEqual([0, ...buildPalette().subarray(21, 24), 255])
})

test('a PNG that is there is replaced only when asked, whatever its case', () => {
  const game = createTemporaryDirectory()
  writeFiles(game, { 'bond/Textures/BRICK.PNG': encodeLatin1(OTHER_PNG) })
  expect(runOnFiles(FILES, 'textures', 'in.map', game)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('kept: brick.png'),
  })
  expect(readText(game, 'bond/Textures/BRICK.PNG')).toBe(OTHER_PNG)
  expect(runOnFiles(FILES, 'textures', 'in.map', game, '--replace').stdout).toBe(
    'Wrote 1 of 5 textures, and 4 were there already.\n',
  )
  expect(readText(game, 'bond/Textures/BRICK.PNG')).toContain('IHDR')
})

test("without a palette file, Quake's textures are written with the built-in one", () => {
  const { directory, status } = runOnFiles(
    { ...FILES, 'a.wad': decodeLatin1(buildWad2(TEXTURES.map(({ name }) => ({ name, index: () => 251 })))) },
    'textures',
    'in.map',
    'mod',
  )
  const { data } = decode(readFileSync(join(directory, 'mod/textures/brick.png')))
  expect([status, ...data.subarray(0, 3)]).toEqual([0, 255, 0, 0])
})

test('a glTF holds the WAD and starter textures, names the missing, and passes the validator', async () => {
  const files = { ...FILES, 'in.map': buildMapText([...NAMES, 'starter/grid', 'gone']) }
  const { directory, status, stdout } = runOnFiles(files, 'export', 'in.map', 'out.glb')
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Exported 42 faces and 6 textures\.\n.*: gone\.\n$/)])
  const { issues } = await validateBytes(new Uint8Array(readFileSync(join(directory, 'out.glb'))))
  expect([issues.numErrors, issues.numWarnings]).toEqual([0, 0])
})

test("an OBJ's images stay in their own folder, and another program's material library is left alone", () => {
  const { directory } = runOnFiles(FILES, 'export', 'in.map', 'out.obj')
  const paths = readText(directory, 'out.mtl').match(/(?<=map_Kd ).*/g)
  expect(paths.map((path) => join(path)).toSorted()).toEqual(
    globSync('out_textures/**/*.png', { cwd: directory }).toSorted(),
  )
  expect(paths).toHaveLength(5)
  const error = runOnFiles({ ...FILES, 'out.mtl': 'mine' }, 'export', 'in.map', 'out.obj')
  expect([error.status, readText(error.directory, 'out.mtl'), existsSync(join(error.directory, 'out.obj'))]).toEqual([
    2,
    'mine',
    false,
  ])
})

test.each([
  ['convert in.map ./in.map --to 220', 'is being read'],
  ['convert in.map out.map --to doom', 'Allowed choices'],
  ['convert in.map out.map --to 510 --texture-prefix ../up', 'plain letters'],
  ['convert in.map out.map --texture-prefix hl', 'goes with --to 510'],
  ['export in.map out.fbx', '.glb or .obj'],
  ['export in.map out.glb --game-folder nowhere', 'no such folder'],
  ['textures in.map mod', 'has no WADs'],
])('%s exits with 2 and writes nothing', (words, cause) => {
  const { directory, status, stderr } = runOnFiles({ 'in.map': SMALL_MAP }, ...words.split(' '))
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)])
  expect([globSync('**/*', { cwd: directory }), readText(directory, 'in.map')]).toEqual([['in.map'], SMALL_MAP])
})

test('export exits with 0 if every texture has an image, and names the includes that it omits', () => {
  const files = { ...FILES, 'in.map': `${FILES['in.map']}$include b.map\n` }
  expect(runOnFiles(files, 'export', 'in.map', 'in.map.glb')).toMatchObject({
    status: 0,
    stdout: 'Exported 30 faces and 5 textures.\nThese $include files were not exported: b.map.\n',
  })
})

test.each([
  ['out.glb', formatEntityBlock('worldspawn')],
  ['out.obj', buildMapText(['NULL'])],
])('export refuses to write an empty %s', (output, mapText) => {
  const { directory, status, stderr } = runOnFiles({ 'in.map': mapText }, 'export', 'in.map', output)
  expect([status, stderr]).toEqual([2, expect.stringContaining('no visible face')])
  expect(globSync('**/*', { cwd: directory })).toEqual(['in.map'])
})

test('textures --replace needs --force for a file that is not a PNG', () => {
  const files = { ...FILES, 'mod/textures/brick.png': 'notes' }
  const error = runOnFiles(files, 'textures', 'in.map', 'mod', '--replace')
  expect(error).toMatchObject({ status: 1, stdout: expect.stringContaining('Give --force') })
  expect(readText(error.directory, 'mod/textures/brick.png')).toBe('notes')
  const forced = runOnFiles(files, 'textures', 'in.map', 'mod', '--replace', '--force')
  expect([forced.status, readText(forced.directory, 'mod/textures/brick.png')]).toEqual([
    0,
    expect.stringContaining('IHDR'),
  ])
})

test('export --lit writes a valid glTF with vertex colours, and refuses OBJ before it bakes', async () => {
  const world = formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[510].replace('wall', 'starter/brick')))
  const files = { 'in.map': world + formatEntityBlock('light', '"origin" "0 0 200"\n"_light" "255 0 0 200"\n') }
  const { directory, status, stderr } = runOnFiles(files, 'export', 'in.map', 'out.glb', '--lit')
  expect([status, stderr]).toEqual([0, ''])
  const { issues, info } = await validateBytes(new Uint8Array(readFileSync(join(directory, 'out.glb'))))
  expect([issues.numErrors, issues.numWarnings, info.extensionsUsed]).toEqual([0, 0, ['KHR_materials_unlit']])
  expect(readText(directory, 'out.glb')).toContain('COLOR_0')

  const refused = runOnFiles(files, 'export', 'in.map', 'out.obj', '--lit')
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('out.obj: OBJ cannot hold baked light') })
  expect(existsSync(join(refused.directory, 'out.obj'))).toBe(false)
})

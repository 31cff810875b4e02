import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { kebabCase } from 'es-toolkit'
import { parseSync } from 'vite'
import { expect, test } from 'vitest'
import { GAME_IDS } from '#shared/games/game.ts'
import { DIRECTORY_ORDER } from '../oxlint.config.ts'

const ROOT = join(import.meta.dirname, '..')
const TYPE_DECLARATIONS = ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'ClassDeclaration']

function parseModule(path) {
  const text = readFileSync(join(ROOT, path), 'utf8')
  const { module, program } = parseSync(path, text)
  const specifiers = [...module.staticImports, ...module.staticExports.flatMap(({ entries }) => entries)].flatMap(
    ({ moduleRequest }) => moduleRequest?.value ?? [],
  )
  const imports = specifiers
    .filter((specifier) => /^[.#]/.test(specifier))
    .map((specifier) => (specifier[0] === '#' ? specifier.slice(1) : posix.join(path, '..', specifier)))
  const typeNames = program.body
    .map((statement) => statement.declaration ?? statement)
    .filter(({ type }) => TYPE_DECLARATIONS.includes(type))
    .map(({ id }) => id.name)
  return { path, text, imports, typeNames }
}

const MODULES = globSync('{shared,renderer,electron,cli,scripts,bench}/**/*.{ts,tsx}', { cwd: ROOT })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => !/\.test\.tsx?$|\/testing\//.test(path))
  .map(parseModule)

/**
 * The import cycles between directories. An import counts for the two sibling directories that contain its ends, so the
 * files directly in a directory may both use its subdirectories and be used by them.
 */
function findDirectoryCycles(modules) {
  const graph = new Map()
  for (const { path, imports } of modules) {
    for (const target of imports) {
      const ends = [path, target].map((file) => posix.dirname(file).split('/'))
      const depth = ends[0].findIndex((name, index) => name !== ends[1][index])
      if (depth === -1 || depth === ends[1].length) continue
      const [from, to] = ends.map((names) => names.slice(0, depth + 1).join('/'))
      graph.getOrInsert(from, new Set()).add(to)
    }
  }
  const cycles = []
  const visited = new Set()
  function visitDirectory(directory, stack) {
    if (stack.includes(directory)) cycles.push([...stack.slice(stack.indexOf(directory)), directory].join(' > '))
    if (visited.has(directory)) return
    visited.add(directory)
    for (const next of graph.get(directory) ?? []) visitDirectory(next, [...stack, directory])
  }
  for (const directory of graph.keys()) visitDirectory(directory, [])
  return cycles
}

test('a cycle through three directories is detected, although no files form one', () => {
  const modules = [
    { path: 'r/a/1.ts', imports: ['r/b/2.ts'] },
    { path: 'r/b/nested/3.ts', imports: ['r/c/4.ts'] },
    { path: 'r/c/5.ts', imports: ['r/a/6.ts'] },
  ]
  expect(findDirectoryCycles(modules)).toEqual(['r/a > r/b > r/c > r/a'])
})

test('no directories import each other', () => {
  expect(findDirectoryCycles(MODULES)).toEqual([])
})

test.each(Object.entries(DIRECTORY_ORDER))('every directory of %s has a rank in the import order', (root, ranks) => {
  const directories = MODULES.map(({ path }) => path.split('/')).filter((names) => names[0] === root && names[2])
  expect(new Set(directories.map((names) => names[1]))).toEqual(new Set(ranks.flat()))
})

test('no type name is declared twice', () => {
  const declarations = MODULES.flatMap(({ path, typeNames }) => typeNames.map((name) => ({ name, path })))
  const groups = Map.groupBy(declarations, ({ name }) => name).values()
  expect([...groups].filter((group) => group.length > 1)).toEqual([])
})

const GAME_ID = `(?:${GAME_IDS.join('|')})`

/** The ways of singling out a game: by its id, by a key or field of that name, by its directory, or by its dialect. */
const GAME_REFERENCE = new RegExp(
  [
    `['"]${GAME_ID}['"]`,
    `\\b${GAME_ID}:`,
    `(?<!DIALECTS)\\.${GAME_ID}\\b`,
    `games/(?:${GAME_IDS.map(kebabCase).join('|')})/`,
    `[!=]== DIALECTS\\b`,
    `[dD]ialect(?:\\.id|Id) [!=]== '`,
  ].join('|'),
)

test.each([
  ["if (doc.game === 'quake') return", true],
  ['const LIMITS = { halfLife: 15 }', true],
  ['settings.games.nightfire', true],
  ["import { X } from '../games/half-life/profile.ts'", true],
  ["doc.dialect === DIALECTS['510']", true],
  ["doc.dialect.id !== '220'", true],
  ['from.game === to.game ? DIALECTS.quake : getProfile(doc).dialects[0]', false],
])('whether %j singles out a game is %s', (line, expected) => {
  expect(GAME_REFERENCE.test(line)).toBe(expected)
})

test('no product code outside shared/games singles out a game', () => {
  const references = MODULES.filter(({ path }) => !/^(?:shared\/games|scripts|bench)\//.test(path)).flatMap(
    ({ path, text }) =>
      text.split('\n').flatMap((line) => (GAME_REFERENCE.test(line) ? `${path}: ${line.trim()}` : [])),
  )
  expect(references, 'Add a field to GameProfile, or to Dialect for a fact about syntax').toEqual([])
})

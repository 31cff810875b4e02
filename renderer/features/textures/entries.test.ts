import { expect, test } from 'vitest'
import {
  appendUsedEntries,
  listLibraryEntries,
  listTextureDirectories,
  pickEntries,
  resolveTypedName,
  searchEntries,
} from './entries.ts'

const ARCHIVE = { kind: 'archive', name: 'bond/assets.007', path: '', count: 0 } as const
const WAD = { kind: 'wad3', name: 'halflife.wad', path: '', count: 0, inWadKey: true } as const

function createEntries(names, source: typeof ARCHIVE | typeof WAD = ARCHIVE) {
  const textures = names.map((name) => ({ name, source: 0, size: null }))
  return listLibraryEntries({ id: 1, sources: [source], textures, palette: null, problems: [] })
}

const getNames = (entries) => entries.map(({ name }) => name)
const CASTLE = createEntries(['castle/Brick10', 'castle/old/brick', 'castle/brick2', 'castles/tile']).slice(0, 4)

test('numbers in names sort by value', () => {
  expect(getNames(CASTLE)).toEqual(['castle/brick2', 'castle/Brick10', 'castle/old/brick', 'castles/tile'])
})

test('a game texture hides the starter texture of its name', () => {
  const entries = createEntries(['Starter/Grid'])
  expect(searchEntries(entries, 'starter/grid').map(({ origin }) => origin)).toEqual([ARCHIVE])
  expect(entries).toHaveLength(createEntries([]).length)
})

test('search takes words in any order and case, within a folder and those below it', () => {
  expect(getNames(searchEntries(CASTLE, ' BRICK  old '))).toEqual(['castle/old/brick'])
  expect(getNames(searchEntries(CASTLE, 'old\\b'))).toEqual(['castle/old/brick'])
  expect(searchEntries(CASTLE, '', 'castle')).toHaveLength(3)
})

test('folders count those below them, and a WAD is a folder', () => {
  expect(listTextureDirectories(CASTLE)).toEqual([
    { path: 'castle', count: 3 },
    { path: 'castle/old', count: 1 },
    { path: 'castles', count: 1 },
  ])
  expect(createEntries(['{FENCE'], WAD)[0]!.directory).toBe('halflife.wad')
})

test('a used name is missing only if nothing draws it', () => {
  const used = ['CASTLE/BRICK2', 'castles\\tile', 'lost', 'special/nodraw']
  const usage = new Map(used.map((name) => [name.toLowerCase(), { name, faces: 1 }]))
  const added = appendUsedEntries('nightfire', CASTLE, usage).slice(CASTLE.length)
  expect(added.map(({ origin }) => origin)).toEqual([ARCHIVE, 'missing', 'tool'])
})

test('picked names keep their order, without repeats or strangers', () => {
  const picked = pickEntries(CASTLE, ['castles/tile', 'SKY4', 'castle/brick10', 'CASTLES/TILE'])
  expect(getNames(picked)).toEqual(['castles/tile', 'castle/Brick10'])
})

test.each([
  ['moss', { name: 'old/brick_mossy' }],
  ['OLD/BRICK', { name: 'OLD/BRICK' }],
  ['lost/box', { name: 'lost/box' }],
  ['special/clip', { name: 'special/clip' }],
  ['"moss"', { name: 'moss' }],
  ['bri', { error: expect.stringContaining('2 textures match') }],
])('the typed name %s resolves', (text, expected) => {
  const entries = ['old/brick', 'old/brick_mossy', 'special/clip2'].map((name) => ({ name, key: name, directory: '' }))
  expect(resolveTypedName({ game: 'nightfire' }, entries, text)).toEqual(expected)
})

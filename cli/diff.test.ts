import { expect, test } from 'vitest'
import { FACE_ENDS, formatCube, formatEntityBlock, SMALL_MAP } from '#shared/testing/map-text.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const LATER = SMALL_MAP.replace(') wall', ') roof')
  .replace('"style" "1"', '"style" "2"')
  .replace(/\{[^{]*"64 0 128"\n\}\n/, '')
const runDiff = (later, ...options) =>
  runOnFiles({ 'a.map': SMALL_MAP, 'b.map': later }, 'diff', 'a.map', 'b.map', ...options)

test('lists each change with its file and line, and exits with 1', () => {
  expect(runDiff(LATER)).toMatchObject({
    status: 1,
    stderr: '',
    stdout: `b.map:4: changed brush: 1 face retextured: wall → roof
b.map:41: changed light: style "1" → "2"
a.map:46: removed light: at 64 0 128
0 added, 1 removed, 2 changed
`,
  })
})

test('gives the same as JSON', () => {
  const { summary, changes } = JSON.parse(runDiff(LATER, '--json').stdout)
  expect(summary).toEqual({ added: 0, removed: 1, changed: 2 })
  expect(changes).toMatchObject([
    {
      object: 'brush',
      after: { line: 4, entity: 0, brush: 0 },
      faces: [{ how: ['retextured'], before: { face: 0, texture: 'wall' }, after: { face: 0, texture: 'roof' } }],
    },
    { classname: 'light', keys: [{ key: 'style', before: '1', after: '2' }] },
    { change: 'removed', before: { line: 46, entity: 3 }, after: null },
  ])
})

test('maps that mean the same exit with 0, and a broken one with 2', () => {
  const same = SMALL_MAP.replaceAll('\n', '\r\n').replaceAll(' 64 ', ' 64.000000 ')
  expect(runDiff(same)).toMatchObject({ status: 0, stdout: '' })
  expect(JSON.parse(runDiff(same, '--json').stdout).changes).toEqual([])
  expect(runDiff('{\n"a" "b\n')).toMatchObject({ status: 2, stderr: 'b.map:2: The value has no closing quote.\n' })
})

test('a map that git has only on one side is compared with nothing', () => {
  expect(runOnFiles({ 'b.map': SMALL_MAP }, 'diff', '/dev/null', 'b.map').stdout).toContain('4 added, 0 removed')
})

test('between Nightfire and another dialect, only what is not the default counts', () => {
  const [valve, nightfire] = ['220', '510'].map((id) => formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[id])))
  const diff = (later) => runOnFiles({ 'a.map': valve, 'b.map': later }, 'diff', 'a.map', 'b.map').stdout
  expect(diff(nightfire)).toBe('')
  expect(diff(nightfire.replace('wld_lightmap', 'wld_glass'))).toContain('changed brush: material of 1 face\n')
})

test('a value that spans lines is printed on one line', () => {
  const files = {
    'a.map': formatEntityBlock('worldspawn'),
    'b.map': formatEntityBlock('worldspawn', '"message" "a\r\nb"\n'),
  }
  expect(runOnFiles(files, 'diff', 'a.map', 'b.map').stdout).toContain('message "a↵b" added')
})

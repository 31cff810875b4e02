import { expect, test } from 'vitest'
import { parseProbes } from './probes.ts'

const HEADER = 'x\ty\tz\tnx\tny\tnz\n'

test('columns are found by name, and other columns and empty lines are ignored', () => {
  const probes = parseProbes('note\tNZ\tny\tnx\tz\ty\tx\r\n\r\nby the door\t2\t0\t0\t3\t2\t1\r\n', 'p.tsv')
  expect(probes).toEqual([{ position: [1, 2, 3], normal: [0, 0, 1] }])
})

test('cells may be quoted', () => {
  const text = `${HEADER}1\t2\t3\t0\t0\t1\n`
  expect(parseProbes(text.replaceAll(/\w+/g, '"$&"'), 'p.tsv')).toEqual(parseProbes(text, 'p.tsv'))
})

test.each([
  ['x,y,z,nx,ny,nz\n', 'The first line must name the columns, separated by tabs'],
  ['', 'p.tsv:1: the table has no header line with x y z nx ny nz'],
  ['x\ty\tz\tnx\n', 'p.tsv:1: the header has no column ny, nz'],
  [`${HEADER}\n1\t2\t3\t0\t0\n`, 'p.tsv:3: column nz has no value'],
  [`${HEADER}1\tNaN\t3\t0\t0\t1\n`, 'p.tsv:2: column y is "NaN", not a number'],
  [`${HEADER}1\t2\t3\t0\t0\t0\n`, 'p.tsv:2: the normal nx ny nz is zero'],
])('the table %j is refused with its line and cause', (text, message) => {
  expect(() => parseProbes(text, 'p.tsv')).toThrow(message)
})

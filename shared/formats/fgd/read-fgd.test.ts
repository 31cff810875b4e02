import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeWarning } from '../../games/entity-class.ts'
import { parseFgdText } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { resolveInheritance } from './inherit.ts'
import { readFgd } from './read-fgd.ts'
import { readSections } from './read-sections.ts'

const GEARCRAFT = String.raw`// A comment with a " quote
@BaseClass = Light [ _light(color255) : "Shine" : "1 2 3 4"  Spawnflags(Flags) = [ 1 : "Dark" : 0  2 : "Models" : 1 ] ]
@BaseClass size(-8 -8 0, 8 8 8) color(1 2 3) = Small [ targetname (target_source) : "Name" ]
@Pointclass Group("Lamps") shape(D6) base(Light)base (Small) iconsprite("sprites/a.spz") = light : "A lamp"
[
  _falloff(Choices) : "Folder (a\b\)" : "" =
  [
    "" : "Usual"
    1: "Linear"
  ]
  spawnflags(flags) = [ 2 : "Props" : 0  2147483648 : "Top" : 1 ]
]
@SolidClass base(light) = func_lamp []
`
const getClassNames = ({ classes }) => classes.map(({ name }) => name)
const getWarnings = ({ warnings }) => warnings.map(describeWarning)

test("reads Gearcraft's dialect, with bases and merged flags", async () => {
  const { classes, warnings } = await parseFgdText(GEARCRAFT)
  expect(warnings).toEqual([])
  const flags = [
    { bit: 1, label: 'Dark', isDefault: false },
    { bit: 2, label: 'Props', isDefault: false },
    { bit: 2147483648, isDefault: true },
  ]
  const keys = [
    { name: '_light', type: 'color255', default: '1 2 3 4' },
    { name: 'spawnflags', default: '2147483648', flags },
    { name: 'targetname', type: 'target_source' },
    { label: 'Folder (a\\b\\)', choices: [{ value: '', label: 'Usual' }, { value: '1' }] },
  ]
  const look = { category: 'Lamps', colour: 0x010203, sprite: 'sprites/a.spz', box: { min: [-8, -8, 0] }, keys }
  expect(classes).toMatchObject([
    { name: 'light', kind: 'point', description: 'A lamp', ...look },
    { name: 'func_lamp', kind: 'solid', ...look },
  ])
})

test('reads what J.A.C.K., Hammer and TrenchBroom add', async () => {
  const { classes, warnings } = await parseFgdText(String.raw`
    @NPCClass flags(Angle) halfgridsnap size(16 16 32) color(1 0.5 0)
      model({{ (spawnflags & 1) == 1 -> { "path": ":a.mdl" }, ":progs/b.mdl" }}) = monster : "One " + "and
two" [
      /* a comment */ solid(boolean) readonly : "Solid" : : "Say \"yes\".\nOr not."
      speed(float) : "Speed" : -1.5
      empty(string) : "Empty" :
      input Kill(void) : "Removes it"
      input(integer)
      spawnflags(flags) : "Options" = [ 0 : "" : 0  4 : "Four" : 1 : "Help" ]
    ]`)
  expect(warnings).toEqual([])
  expect(classes).toMatchObject([
    {
      description: 'One and\ntwo',
      model: 'progs/b.mdl',
      colour: 0xff8000,
      box: { min: [-8, -8, -16], max: [8, 8, 16] },
      keys: [
        { type: 'choices', default: '', help: 'Say "yes".\nOr not.', choices: [{ label: 'No' }, { label: 'Yes' }] },
        { default: '-1.5' },
        { name: 'empty', default: '' },
        { name: 'input' },
        { flags: [{ bit: 4, help: 'Help' }] },
      ],
    },
  ])
})

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['marks of DOS and of joined files', (text) => `\uFEFF${text.trim()}\x1a`],
  ['tabs and hard spaces', (text) => text.replaceAll(' : ', '\t:\u00a0')],
])('%s change nothing', async (_, change) => {
  expect(await parseFgdText(change(GEARCRAFT))).toEqual(await parseFgdText(GEARCRAFT))
})

test('fault 16: an unfamiliar section is skipped with a warning', async () => {
  const fgd = await parseFgdText('@PointClass = a []\n@Main = [ palette: "a@b" ]\n@mapsize(-1, 1)\n@SolidClass = b []')
  expect(getClassNames(fgd)).toEqual(['a', 'b'])
  expect(getWarnings(fgd)).toEqual([
    expect.stringMatching(/^test.fgd:2: .*@Main/),
    expect.stringMatching(/^test.fgd:3: /),
  ])
})

test('fault 17: a colour above 255 is clamped, with its line', async () => {
  const fgd = await parseFgdText('\n@PointClass color(300 0 16) = a []')
  expect(fgd.classes[0].colour).toBe(0xff0010)
  expect(getWarnings(fgd)).toEqual([expect.stringMatching(/^test.fgd:2: .*clamped/)])
})

test.each([
  ['an unclosed quote', 'b(string) : "B', ['a', 'b', 'c']],
  ['a missing colon', 'b(string) "B" : 1', ['a', 'b', 'c']],
  ['an unknown type', 'b(banana) : "B"', ['a', 'b', 'c']],
  ['a flag that is too large', 'b(flags) = [ 4294967296 : "B" ]', ['a', 'b', 'c']],
  ['a missing parenthesis', 'b(choices : "B" = [ 0 : "x" ]', ['a', 'c']],
  ['an unclosed list', 'b(choices) = [ 0 : "x"', ['a', 'c']],
])('fault 18: %s costs at most its key, and names file and line', async (_, line, kept) => {
  const fgd = await parseFgdText(
    `@PointClass = one [\na(string)\n${line}\nc(string) : "C"\n]\n@PointClass = two : "Two" []`,
  )
  expect(getClassNames(fgd)).toEqual(['one', 'two'])
  expect(fgd.classes[0].keys.map(({ name }) => name)).toEqual(kept)
  expect(getWarnings(fgd)).toEqual([expect.stringMatching(/^test.fgd:3: /)])
})

test('bases that are missing, circular or endless are skipped', async () => {
  const fgd = await parseFgdText('@PointClass base(b, c) = a [ x(string) ]\n@PointClass base(a) = b [ y(string) ]')
  expect(fgd.classes[0].keys).toHaveLength(2)
  expect(getWarnings(fgd).join('\n')).toMatch(/:2: a, a base of b, leads back.*\n.*:1: c, a base of a, is not defined/)
  const chain = Array.from({ length: 5000 }, (_, at) => `@PointClass base(c${at + 1}, c${at + 1}) = c${at} []`)
  expect((await parseFgdText(chain.join('\n'))).classes).toHaveLength(5000)
})

test('each include is read once, and there is an end to them', async () => {
  const files = {
    a: '@include "b"\n@include "gone"\n@PointClass base(B) = x []',
    b: '@include "a" @BaseClass = B [k(string)]',
  }
  const open = async (file) => (files[file] ? { file, text: files[file] } : Promise.reject(new Error('it is gone')))
  const fgd = await readFgd(await open('a'), open)
  expect(fgd.classes).toMatchObject([{ keys: [{ name: 'k' }] }])
  expect(getWarnings(fgd)).toEqual(['a:2: Could not include gone: it is gone.'])
  const endless = async (file) => ({ file, text: `@include "${file}x"` })
  expect(getWarnings(await readFgd(await endless('x'), endless))).toEqual([
    expect.stringContaining('at most 256 files'),
  ])
})

test('damage never stops the reader, or costs a class that comes after it', () => {
  const place = fc.nat(GEARCRAFT.length)
  const junk = fc.string({ unit: fc.constantFrom(...'"@()[]{}:=,+\\\n a1\0'.split(''), '\u{1F600}'), maxLength: 4 })
  return forAll(
    [place, fc.nat(12), junk],
    (at, cut, text) => {
      const damaged = `${GEARCRAFT.slice(0, at)}${text}${GEARCRAFT.slice(at + cut)}\n@PointClass = last : "Last" []`
      const { sections } = readSections('a', damaged)
      expect(getClassNames(resolveInheritance(sections.filter(({ kind }) => kind !== 'include')))).toContain('last')
    },
    500,
  )
})

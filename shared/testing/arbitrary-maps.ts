import * as fc from 'fast-check'
import { getBoxSides } from '../geometry/plane.ts'
import { DIALECT_IDS } from './map-text.ts'

const TEXTURES = [
  'wall',
  'a/{fence',
  '{grate',
  '007',
  '*lava1',
  '+0~light',
  '[x]',
  '(a)',
  '}',
  'caf\xe9',
  'exit left',
  '',
]
const KEYS = ['target', 'Target', 'wait', '9mm', 'a key', '_tb_id', 'origin']
const VALUES = ['', '1', '0 0 8', ' two  blanks ', 'C:\\games\\', 'a \\"b\\" c', '{ } // ; #', 'caf\xe9', '\\n']
const COMMENTS = ['// note', '//', '; { "', '# } (', '// caf\xe9 \\']

const storesAxes = (dialect) => dialect !== 'quake' && dialect !== 'quake2'
const arbitraryNumber = fc.constantFrom(
  0,
  0,
  1,
  1,
  -1,
  16,
  0.5,
  -0.25,
  177.043,
  -6.10352e-5,
  2.22045e-16,
  1 / 3,
  393764,
)
const arbitraryNumbers = (length) => fc.array(arbitraryNumber, { minLength: length, maxLength: length })

function arbitraryBrush(dialect) {
  const corner = fc.tuple(...Array(3).fill(fc.constantFrom(0, -64, 16, 1024, 0.125, -177.043)))
  const extras =
    { 510: arbitraryNumbers(3), 220: arbitraryNumbers(0), quake: arbitraryNumbers(0) }[dialect] ??
    fc.oneof(arbitraryNumbers(3), arbitraryNumbers(0))
  const paint = fc.record({
    texture: fc.constantFrom(...TEXTURES),
    material: dialect === '510' ? fc.constantFrom('wld_lightmap', 'wld_glass', '12') : fc.constant(''),
    placement: arbitraryNumbers(storesAxes(dialect) ? 11 : 5),
    extras,
  })
  const detail = dialect === '510' ? fc.boolean() : fc.constant(false)
  return fc.tuple(corner, paint, paint, detail, fc.constantFrom(6, 6, 6, 5, 0)).map(([min, a, b, isDetail, sides]) => ({
    detail: isDetail,
    faces: getBoxSides({ min, max: min.map((value) => value + 32) })
      .slice(0, sides)
      .map((points, index) => {
        const { texture, material, placement, extras: rest } = index % 2 ? a : b
        return { texture, material, numbers: [...points.flat(), ...placement, ...rest] }
      }),
  }))
}

/** A map in the form of `contentOf`. */
function arbitraryContent(dialect) {
  const entity = (classes, brushCounts) =>
    fc
      .tuple(
        fc.constantFrom(...classes),
        fc.array(fc.tuple(fc.constantFrom(...KEYS), fc.constantFrom(...VALUES)), { maxLength: 3 }),
        fc.array(arbitraryBrush(dialect), brushCounts),
      )
      .map(([className, keys, brushes]) => ({
        keys: [['classname', className], ...keys.map((pair) => [...pair])],
        brushes,
      }))
  const others = fc.oneof(entity(['light'], { maxLength: 0 }), entity(['func_door', 'func_group'], { maxLength: 2 }))
  return fc
    .tuple(
      entity(['worldspawn', 'worldspawn', 'func_wall'], { minLength: 1, maxLength: 2 }),
      fc.array(others, { maxLength: 3 }),
    )
    .map(([first, rest]) => [first, ...rest])
}

/** Spells out the content. Every choice of layout is taken from `tape`, and a tape of zeros gives the plainest. */
function formatContent(dialect, content, { lineEnd, sharesLines, tape }) {
  let position = 0
  const pick = (...options) => options[tape[position++ % tape.length] % options.length]
  const blank = () => pick(' ', ' ', ' ', '\t', '  ')
  const comment = () => pick(...COMMENTS)
  const newLine = () =>
    pick('', '', ' ', ` ${comment()}`) + lineEnd + pick('', '', '', lineEnd, comment() + lineEnd) + pick('', '\t', '  ')
  const gap = () => (sharesLines && pick(false, true) ? blank() : newLine())
  const digits = (value) =>
    pick(String(value), String(value), value.toExponential(), value.toPrecision(17), `"${value}"`)
  const list = (values) => values.map(digits).join(blank())
  const name = (text) => (/^$| /.test(text) || pick(false, false, true) ? `"${text}"` : text)

  function face({ texture, material, numbers: values }) {
    const rest = [...values]
    const point = () => `(${pick(' ', '')}${list(rest.splice(0, 3))}${pick(' ', '')})`
    const bracketed = (count) => `[ ${list(rest.splice(0, count))}${pick(' ', '')}]`
    const fields = [[point(), point(), point()].join(sharesLines ? pick(' ', '', newLine()) : blank())]
    fields.push(texture === '' && storesAxes(dialect) ? pick('', '""') : name(texture))
    if (storesAxes(dialect)) fields.push(bracketed(4), bracketed(4))
    fields.push(...(dialect === '510' ? [list(rest.splice(0, 4)), name(material), bracketed(2)] : [list(rest)]))
    return fields.join(blank()) + gap()
  }
  const brush = ({ detail, faces }) =>
    `{${gap()}${detail ? `"BRUSHFLAGS" "DETAIL"${newLine()}` : ''}${faces.map(face).join('')}}${gap()}`
  const word = (text) => (!sharesLines && /^\w+$/.test(text) && pick(false, false, true) ? text : `"${text}"`)
  const keyLine = ([key, value]) => word(key) + blank() + word(value) + (value.endsWith('\\') ? newLine() : gap())
  function entity({ keys, brushes }) {
    const lines = keys.map(keyLine)
    const late = lines.splice(pick(lines.length, lines.length, 1))
    return `{${gap()}${[...lines, ...brushes.map(brush), ...late].join('')}}`
  }
  const start = pick('', '\t', lineEnd, comment() + lineEnd)
  return (
    start + content.map(entity).reduce((text, next) => text + gap() + next) + pick(lineEnd, '', ' // end', newLine())
  )
}

/**
 * `{ dialect, content, text }`, in any of the layouts that tools and people produce. Unless `sharesLines` may be true,
 * each brace, key and face has one line to itself.
 */
export function arbitraryMap({ dialects = DIALECT_IDS, sharesLines = fc.boolean() } = {}) {
  const layout = fc.record({
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    sharesLines,
    tape: fc.array(fc.nat(59), { minLength: 1, maxLength: 40, size: 'max' }),
  })
  return fc.oneof(
    ...dialects.map((dialect) =>
      fc
        .tuple(arbitraryContent(dialect), layout)
        .filter(([content]) => content[0].brushes[0].faces.length > 0)
        .map(([content, choices]) => ({ dialect, content, text: formatContent(dialect, content, choices) })),
    ),
  )
}

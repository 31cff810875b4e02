import { getFaces } from '../../../document/brush.ts'
import { getEntitiesInOrder, getEntityBrushes } from '../../../document/document.ts'
import { formatGroupComments } from '../../../formats/map/group-comments.ts'
import { computePlane } from '../../../geometry/plane.ts'
import { add, subtract } from '../../../geometry/vec3.ts'
import { decodeLatin1, parseMapText, serializeToText } from '../../../testing/map-text.ts'
import { findConflicts, resolveConflict } from '../conflicts.ts'
import { mergeObjects } from '../merge.ts'

/** The document after each edit in turn. An edit is a function from a document to a transaction. */
export const applyEditSequence = (doc, ...edits) =>
  edits.reduce((now, edit) => {
    const result = edit(now)
    if (result.error) throw new Error(result.error)
    return result.doc
  }, doc)

/** Merges three texts, and gives `{ doc, text, conflicts }`. */
export function mergeTexts(base, ours, theirs) {
  const { doc, error } = mergeObjects({
    base: parseMapText(base),
    ours: parseMapText(ours),
    theirs: parseMapText(theirs),
  })
  if (error) throw new Error(error)
  return { doc, text: decodeLatin1(doc.base.bytes), conflicts: findConflicts(doc) }
}

/** The saved text once `side` is kept in every conflict. */
export const resolveAllConflicts = (doc, side) =>
  serializeToText(
    applyEditSequence(doc, ...findConflicts(doc).map((conflict) => (now) => resolveConflict(now, conflict, side))),
  )

const formatRounded = (numbers, digits) => numbers.map((number) => Number(number.toFixed(digits)) + 0).join(' ')

/** All that a map means, as sorted lines: whatever its order, plane points and spelling. It uses no matching. */
export function canonicalizeMap(doc) {
  const faceLine = ({ points, texture, material, extras, projection: { s, t } }) => {
    const { normal, distance } = computePlane(points)
    const placement = [s, t].flatMap(({ axis, shift, scale }) => [...axis, shift, scale])
    return (
      formatRounded(
        [...normal, distance, ...placement, ...(extras ?? [])].map((number) => number + 3.7e-4),
        2,
      ) + ` ${texture} ${material}`
    )
  }
  return getEntitiesInOrder(doc)
    .flatMap((entity) => {
      const keys = [...entity.keys.map(({ key, value }) => `${key}=${value}`), ...formatGroupComments(entity)]
        .sort()
        .join(' ')
      const brushes = getEntityBrushes(doc, entity)
      return [
        keys,
        ...brushes.map(
          (brush) => `${keys} ${brush.detail} ${brush.group} ${getFaces(brush).map(faceLine).sort().join(', ')}`,
        ),
      ]
    })
    .sort()
}

/** As another editor would save it: in another order, renumbered, with other plane points, digits and line ends. */
export function simulateResave(doc, { shuffles = true, lineEnd = '\r\n' } = {}) {
  const mixed = (items) =>
    shuffles
      ? items
          .map((item, at) => [item, Math.sin(at * 12.9898 + 1)])
          .sort((a, b) => a[1] - b[1])
          .map(([item]) => item)
      : items
  const list = (numbers) =>
    numbers.map((number) => (Number.isInteger(number) ? number.toFixed(1) : number.toPrecision(12))).join(' ')
  const face = ({ points: [a, b, c], texture, material, extras, projection: { s, t, rotation } }) => {
    const points = [b, c, add(a, subtract(c, b))].map((point) => `( ${list(point)} )`).join(' ')
    const placement = doc.dialect.storesAxes
      ? [s, t].map(({ axis, shift }) => `[ ${list([...axis, shift])} ]`).join(' ')
      : list([s.shift, t.shift])
    const rest = material
      ? ` ${extras[0]} ${material} [ ${list(extras.slice(1))} ]`
      : extras
        ? ` ${extras.join(' ')}`
        : ''
    return `${points} "${texture}" ${placement} ${list([rotation, s.scale, t.scale])}${rest}`
  }
  const brush = (one, at) => [
    `// brush ${at}`,
    '{',
    ...formatGroupComments(one),
    ...(one.detail ? ['"BRUSHFLAGS" "DETAIL"'] : []),
    ...getFaces(one).map(face).reverse(),
    '}',
  ]
  const [first, ...others] = getEntitiesInOrder(doc)
  return [first, ...mixed(others)]
    .flatMap((entity, at) => [
      `// entity ${at}`,
      '{',
      ...formatGroupComments(entity),
      ...entity.keys
        .toSorted((a, b) => b.key.toLowerCase().localeCompare(a.key.toLowerCase()))
        .map(({ key, value }) => `"${key}" "${value}"`),
      ...mixed(getEntityBrushes(doc, entity)).flatMap(brush),
      '}',
    ])
    .map((line) => line + lineEnd)
    .join('')
}

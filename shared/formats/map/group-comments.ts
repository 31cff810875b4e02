// Nightfire's compiler is not known to merge `func_group`, so its maps keep layers and groups in comment lines, which
// stand right under the opening brace of an object. Worldspawn lists them, and each member names its own:
//
//   // brushfire: layer 1 hidden "Roof"
//   // brushfire: group 2 in 1 "Chimney"
//   // brushfire: in 2
import type { Entity } from '../../document/entity.ts'
import { DEFAULT_LAYER, GROUP_FLAGS, type Group } from '../../document/group.ts'
import type { Scanner } from './scanner.ts'

export type Grouping = Pick<Entity, 'group' | 'groups'>

const COMMENT_PREFIX = '// brushfire: '
const MEMBER = /^in ([1-9]\d{0,8})$/
const DEFINITION = /^(layer|group) (\d{1,9})(?: in (\d{1,9}))?((?: (?:hidden|locked|omitted))*) "((?:[^"]|(?<=\\)")*)"$/
const NO_GROUPING: Grouping = {}

/** Reads such lines from the start of a line. Any other comment, or one that a later version wrote, ends them. */
export function readGroupComments(scanner: Scanner, mayDefine: boolean): Grouping {
  let group: number | undefined
  let groups: Group[] | undefined
  for (;;) {
    const lineStart = scanner.offset
    const text = scanner.readPrefixedComment(COMMENT_PREFIX)
    const member = text !== null && group === undefined && MEMBER.exec(text)
    const definition = text !== null && mayDefine && parseGroupDefinition(text)
    if (member) group = Number(member[1])
    else if (definition) (groups ??= []).push(definition)
    else {
      scanner.offset = lineStart
      return group || groups ? { ...(group && { group }), ...(groups && { groups }) } : NO_GROUPING
    }
  }
}

function parseGroupDefinition(text: string): Group | null {
  const [, kind, id, parent, flags = '', name = ''] = DEFINITION.exec(text) ?? []
  if (kind !== 'layer' && kind !== 'group') return null
  return {
    id: Number(id),
    kind,
    name,
    parent: kind === 'group' && parent ? Number(parent) : DEFAULT_LAYER,
    hidden: flags.includes('hidden'),
    locked: flags.includes('locked'),
    omitted: flags.includes('omitted'),
  }
}

function formatGroupDefinition(group: Group): string {
  const place = group.parent === DEFAULT_LAYER ? [] : ['in', group.parent]
  return [group.kind, group.id, ...place, ...GROUP_FLAGS.filter((flag) => group[flag]), `"${group.name}"`].join(' ')
}

export const formatGroupComments = ({ group, groups }: Grouping): string[] =>
  [...(group ? [`in ${group}`] : []), ...(groups ?? []).map(formatGroupDefinition)].map((text) => COMMENT_PREFIX + text)

export const isSameGrouping = (a: Grouping, b: Grouping): boolean =>
  (a.group ?? DEFAULT_LAYER) === (b.group ?? DEFAULT_LAYER) &&
  (a.groups === b.groups || formatGroupComments(a).join('\n') === formatGroupComments(b).join('\n'))

// The mapper's edits of layers and groups. None of them changes a shape.
import type { MapDocument } from '../../document/document.ts'
import { generateGroupIds, getGroupMembers } from '../../document/group-members.ts'
import { expandToUnits, getSelectionUnits, type GroupScope } from '../../document/group-scope.ts'
import { getGroupAncestors, getGroupId, getGroupTree, getLayers, MAX_GROUP_DEPTH } from '../../document/group-tree.ts'
import { createGroup, DEFAULT_LAYER, type Group, type GroupFlag, type GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { selectObjects, type Selection } from '../../document/selection.ts'
import { createTransaction, type EditError, type EditResult, type Transaction } from '../../document/transaction.ts'
import { validateStorableText } from '../../formats/map/storable.ts'
import type { GroupChange } from './group-patch-builder.ts'
import { createGroupPatch } from './group-patch.ts'

const MAX_NAME_LENGTH = 200

/** "Layer 3", where 1 and 2 are taken. */
function generateGroupName(doc: MapDocument, stem: string): string {
  const taken = new Set(Array.from(getGroupTree(doc).groups.values(), ({ name }) => name))
  let number = 1
  while (taken.has(`${stem} ${number}`)) number++
  return `${stem} ${number}`
}

/** Puts objects into `target`, each with the group that it is one with. A group is never put inside itself. */
export function planMoveToGroup(
  doc: MapDocument,
  objects: Iterable<Id>,
  scope: GroupScope,
  target: GroupId,
): GroupChange {
  const { groups, loose } = getSelectionUnits(doc, objects, scope)
  const around = getGroupAncestors(getGroupTree(doc), target)
  const moving = groups.filter((group) => group.parent !== target && !around.includes(group))
  return {
    put: moving.map((group) => ({ ...group, parent: target })),
    removed: [],
    moves: new Map(loose.map((id) => [id, target])),
  }
}

function planNewGroup(doc: MapDocument, objects: Iterable<Id>, scope: GroupScope, group: Group): GroupChange {
  const change = planMoveToGroup(doc, objects, scope, group.id)
  return { ...change, put: [group, ...change.put] }
}

/** Makes one group of the selection, where its first object is. Groups in it are nested. */
export function groupObjects(doc: MapDocument, { objects }: Selection, scope: GroupScope): EditResult {
  const { groups, loose } = getSelectionUnits(doc, objects, scope)
  if (groups.length + loose.length === 0) return { error: 'Select the objects to group first.' }
  const parent = groups[0]?.parent ?? getGroupId(doc, loose[0]!)
  if (getGroupAncestors(getGroupTree(doc), parent).length >= MAX_GROUP_DEPTH)
    return { error: `Groups nest ${MAX_GROUP_DEPTH} deep at most. Ungroup some first.` }
  const group = createGroup(generateGroupIds(doc).next().value, 'group', generateGroupName(doc, 'Group'), parent)
  const selection = selectObjects(expandToUnits(doc, objects, scope))
  return createTransaction(doc, 'Group', createGroupPatch(doc, planNewGroup(doc, objects, scope, group)), selection)
}

/** Removes layers or groups, none of which may be within another. What they hold goes up a level. */
export function removeGroups(doc: MapDocument, selection: Selection, groups: readonly Group[]): Transaction {
  const { children } = getGroupTree(doc)
  const change: GroupChange = {
    put: groups.flatMap(({ id, parent }) => (children.get(id) ?? []).map((child) => ({ ...child, parent }))),
    removed: groups.map(({ id }) => id),
    moves: new Map(
      groups.flatMap(({ id, parent }) => Array.from(getGroupMembers(doc, id), (member) => [member, parent] as const)),
    ),
  }
  const label = groups[0]?.kind === 'layer' ? 'Remove Layer' : 'Ungroup'
  return createTransaction(doc, label, createGroupPatch(doc, change), selection)
}

/** Takes the outermost level off each selected group. */
export function ungroupObjects(doc: MapDocument, selection: Selection, scope: GroupScope): EditResult {
  const { groups } = getSelectionUnits(doc, selection.objects, { ...scope, ignoreGroups: false })
  return groups.length ? removeGroups(doc, selection, groups) : { error: 'Select a group first.' }
}

/** Adds a last layer, and moves `objects` to it. */
export function addLayer(
  doc: MapDocument,
  selection: Selection,
  objects: Iterable<Id>,
  scope: GroupScope,
): Transaction {
  const layer = createGroup(generateGroupIds(doc).next().value, 'layer', generateGroupName(doc, 'Layer'))
  return createTransaction(doc, 'New Layer', createGroupPatch(doc, planNewGroup(doc, objects, scope, layer)), selection)
}

export function moveToGroup(doc: MapDocument, selection: Selection, scope: GroupScope, target: Group): Transaction {
  const patch = createGroupPatch(doc, planMoveToGroup(doc, selection.objects, scope, target.id))
  return createTransaction(doc, `Move to ${target.name}`, patch, selection)
}

function validateGroupName(doc: MapDocument, { id, kind }: Group, name: string): EditError | null {
  if (id === DEFAULT_LAYER) return { error: 'The default layer keeps its name. Make a new layer instead.' }
  if (!name || name.length > MAX_NAME_LENGTH)
    return { error: `A ${kind} needs a name of 1 to ${MAX_NAME_LENGTH} characters.` }
  // Pasting finds a layer by its name.
  const isTaken = kind === 'layer' && getLayers(doc).some((layer) => layer.id !== id && layer.name === name)
  return isTaken
    ? { error: `There is a layer named ${name} already. Choose another name.` }
    : validateStorableText(doc, name)
}

export function renameGroup(doc: MapDocument, selection: Selection, group: Group, name: string): EditResult {
  const put = name === group.name ? [] : [{ ...group, name }]
  const label = group.kind === 'layer' ? 'Rename Layer' : 'Rename Group'
  return validateGroupName(doc, group, name) ?? createTransaction(doc, label, createGroupPatch(doc, { put }), selection)
}

const FLAG_VERBS = { hidden: ['Show', 'Hide'], locked: ['Unlock', 'Lock'], omitted: ['Include', 'Omit'] } as const

export function setGroupFlag(
  doc: MapDocument,
  selection: Selection,
  groups: Iterable<Group>,
  flag: GroupFlag,
  isOn: boolean,
): Transaction {
  const put = [...groups].filter((group) => group[flag] !== isOn).map((group) => ({ ...group, [flag]: isOn }))
  const label = `${FLAG_VERBS[flag][isOn ? 1 : 0]} ${put.length === 1 ? put[0]!.name : 'All'}`
  return createTransaction(doc, label, createGroupPatch(doc, { put }), selection)
}

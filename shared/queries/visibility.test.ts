import { expect, test } from 'vitest'
import { runToCompletion } from '../base/task.ts'
import { buildDocumentIndexTask } from '../document/document-index.ts'
import { CLOSED_GROUPS } from '../document/group-scope.ts'
import { EMPTY_SELECTION, selectFaces, selectObjects } from '../document/selection.ts'
import { subtractBrushes } from '../edit/brushes/csg.ts'
import { deleteObjects } from '../edit/delete.ts'
import { replaceTexture } from '../edit/faces/replace.ts'
import { addLayer } from '../edit/groups/operations.ts'
import { validateLocks } from '../edit/validate-locks.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText, SMALL_MAP } from '../testing/map-text.ts'
import { computeVisibility, filterSelectable, NO_OVERRIDES, withOverrides } from './visibility.ts'

const formatTexturedCube = (texture) => formatCube(0, FACE_ENDS[510].replace('wall', texture))
const [NODRAW, CLIP] = [formatTexturedCube('special/nodraw'), formatTexturedCube('special/clip')]

const OBJECTS = {
  wall: ['worldspawn', formatCube().replace('wall', 'special/nodraw')],
  nodraw: ['worldspawn', NODRAW],
  flagged: ['worldspawn', formatCube().replaceAll('0 wld_', '32 wld_')],
  sky: ['worldspawn', NODRAW.replace('nodraw', 'sky')],
  clip: ['worldspawn', CLIP],
  hint: ['worldspawn', formatTexturedCube('special/skip').replace('skip', 'hint')],
  detail: ['worldspawn', formatCube().replace('{\n', '{\n"BRUSHFLAGS" "DETAIL"\n')],
  door: ['func_door', formatCube(), CLIP],
  trigger: ['trigger_once', formatCube()],
  light: ['light'],
  torch: ['light_torch_small_walltorch'],
  water: ['func_water', formatTexturedCube('special/trigger')],
  ladder: ['func_ladder', formatCube()],
  prop: ['item_generic'],
  modProp: ['mod_barrel', '"model" "models/barrel.mdl"\n'],
  ammo: ['ammo_p99'],
  relay: ['multi_manager'],
  start: ['info_player_start'],
}

test.each([
  ['entities', 'door trigger light torch water ladder prop modProp ammo relay start'],
  ['lights', 'light torch'],
  ['props', 'prop modProp'],
  ['pickups', 'ammo'],
  ['logic', 'relay'],
  ['undrawn', 'nodraw flagged clip hint trigger light ladder relay start'],
  ['triggers', 'trigger'],
  ['clip', 'clip'],
  ['sky', 'sky'],
  ['detail', 'detail'],
  ['nodraw', 'nodraw flagged'],
  ['hint', 'hint'],
  ['unsealing', 'clip hint detail door trigger light torch water ladder prop modProp ammo relay start'],
])('the filter %s hides: %s', (filter, names) => {
  const overrides = { ...NO_OVERRIDES, filters: new Set([filter]) }
  const hides = (name) =>
    computeVisibility(parseMapText(formatEntityBlock(...OBJECTS[name])), overrides).hidden.size > 0
  expect(Object.keys(OBJECTS).filter(hides).join(' ')).toBe(names)
})

const doc = parseMapText(SMALL_MAP)
const applyOverrides = (change) =>
  withOverrides(computeVisibility(doc, NO_OVERRIDES), doc, { ...NO_OVERRIDES, ...change })

test('an object is shown again only when nothing hides it any more', () => {
  const both = applyOverrides({ hidden: new Set([1, 2]), hiddenByIsolation: new Set([2, 6]) })
  const after = withOverrides(both, doc, { ...both.overrides, hidden: new Set() })
  expect([[...after.hidden], after.toggledIds]).toEqual([[2, 6], [1]])
})

test('a selection loses what is hidden or locked', () => {
  const visibility = applyOverrides({ hidden: new Set([1]), locked: new Set([6]) })
  expect(filterSelectable(visibility, selectObjects([1, 2, 6]))).toEqual(selectObjects([2]))
  expect(filterSelectable(visibility, selectFaces([{ brush: 1, face: 0 }]))).toEqual(EMPTY_SELECTION)
})

test('a search of part of the index passes over the rest', () => {
  const map = parseMapText(formatEntityBlock('worldspawn', formatCube(0), formatCube(16), formatCube(32)))
  const index = runToCompletion(buildDocumentIndexTask(map)).index.withFilter((id) => id !== 1)
  expect(index.findFirstHit({ origin: [-9, 8, 8], direction: [1, 0, 0] }).id).toBe(2)
  expect(subtractBrushes(map, selectObjects([2]), index).changed).not.toContain(1)
})

test('an edit of the whole map says that it changed hidden brushes, and is refused for locked ones', () => {
  const replaced = replaceTexture(doc, EMPTY_SELECTION, 'map', 'wall', 'floor')
  const locked = applyOverrides({ locked: new Set([1, 6]) })
  expect(validateLocks(doc, applyOverrides({ hidden: new Set([1, 2]) }), replaced).warning).toContain('2 hidden')
  expect(validateLocks(doc, locked, replaced)).toHaveProperty('error')
  expect(validateLocks(doc, locked, deleteObjects(doc, selectObjects([6])))).toHaveProperty('error')
  const layered = addLayer(doc, EMPTY_SELECTION, [1, 6], CLOSED_GROUPS)
  expect(validateLocks(doc, locked, layered)).toBe(layered)
})

import { expect, test, vi } from 'vitest'
import { KEYMAP_IDS, settingsSchema } from '#shared/protocol/settings.ts'
import { useApp } from '../platform/app-state.ts'
import { findFlightConflicts, findKeyConflicts, findMouseConflicts } from '../commands/conflicts.ts'
import { groupCommandsByMenu } from '../commands/menus.ts'
import { MOUSE_ACTIONS } from '../commands/mouse-map.ts'
import { PRESETS } from '../commands/presets.ts'
import { COMMANDS, listCommandIds } from '../commands/registry.ts'
import './features.ts'

vi.mock('../platform/host.ts', () => ({}))

test.each(KEYMAP_IDS)('the %s preset binds only commands that exist, and nothing twice', (keymap) => {
  useApp.setState({ settings: settingsSchema.parse({ keymap }) })
  const { keys, mouse, flight } = PRESETS[keymap]
  expect(Object.keys(keys).filter((id) => !(id in COMMANDS))).toEqual([])
  expect(Object.entries(keys).flatMap(([id, bound]) => bound.flatMap((key) => findKeyConflicts(id, key)))).toEqual([])
  expect(Object.keys(MOUSE_ACTIONS).flatMap((action) => findMouseConflicts(mouse, action))).toEqual([])
  expect(Object.keys(flight).flatMap((way) => findFlightConflicts(flight, way))).toEqual([])
})

test('a key that flies is a conflict', () => {
  useApp.setState({ settings: settingsSchema.parse({ keymap: 'trenchbroom' }) })
  expect(findKeyConflicts('edit.drop', 'X')).toEqual(['flying in the 3D view'])
})

test('every command is in a menu, and so on the page of keys', () => {
  expect(
    groupCommandsByMenu()
      .flatMap(([, ids]) => ids)
      .toSorted(),
  ).toEqual(listCommandIds().toSorted())
})

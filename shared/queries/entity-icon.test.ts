import { expect, test } from 'vitest'
import { createEntityMap } from '../testing/entities.ts'
import { getIconKind } from './entity-icon.ts'

test.each([
  ['light', 'light'],
  ['light_spot', 'spotlight'],
  ['light_environment', 'sun'],
  ['env_sound', 'sound'],
  ['trigger_camera', 'camera'],
  ['multi_manager', 'logic'],
  ['info_player_start', null],
  ['item_generic', null],
])('the icon of %s is %s', (className, expected) => {
  const doc = createEntityMap([[className, {}]])
  expect(getIconKind(doc, doc.entities.get(2))).toBe(expected)
})

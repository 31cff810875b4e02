import { expect, test } from 'vitest'
import { GAME_PROFILES } from '../../games/profiles.ts'
import { CHECKS } from './problem-index.ts'

test.each(Object.values(GAME_PROFILES))('the severities of $title name checks that exist', ({ severities }) => {
  expect(Object.keys(severities).filter((id) => !CHECKS.some((check) => check.id === id))).toEqual([])
})

import { expect } from '@playwright/test'
import { formatGameMap } from '#shared/testing/game-maps.ts'
import { getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'

const createBlock = (minY, maxY, minZ, maxZ, keys = {}) => ({
  classname: 'func_wall',
  boxes: [
    [
      [-128, minY, minZ],
      [128, maxY, maxZ],
    ],
  ],
  ...keys,
})
const START = { classname: 'info_player_start', origin: '0 -224 100', angles: '0 90 0' }
const STEPS_MAP = formatGameMap('nightfire', [
  START,
  createBlock(-192, -176, 0, 128, { classname: 'func_door' }),
  createBlock(-160, -64, 0, 16),
  createBlock(-64, 0, 0, 48),
  createBlock(0, 16, 0, 256, { texture: 'special/clip' }),
])
const GAP_MAP = formatGameMap('halfLife', [START, createBlock(-160, -128, 48, 256), createBlock(-64, -48, 0, 256)])
const PATH_COLOUR = [127, 208, 255]

const getPosition = ({ page }) => page.getByLabel('Player position')

/** Each leg ends at an obstacle, so its result does not depend on timing. */
async function walkUntil(mapper, keys, expectedPosition) {
  for (const key of keys) await mapper.page.keyboard.down(key)
  await expect(getPosition(mapper)).toHaveText(expectedPosition)
  await mapper.nextFrame()
  await expect(getPosition(mapper)).toHaveText(expectedPosition)
  for (const key of keys) await mapper.page.keyboard.up(key)
}

test('a walk passes a door, climbs a step, is stopped by a higher one and by a hidden clip, and leaves its path', async ({
  launch,
  directory,
}) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer', STEPS_MAP)
  const side = await mapper.aim('Front')
  const hasPath = async () =>
    (await mapper.pixels(side([0, -130, 52]), 2)).some((colour) => getColourDistance(colour, PATH_COLOUR) < 60)
  await mapper.click(side([0, 8, 256]))
  await mapper.expectSelected('256 × 16 × 256')
  await mapper.press('h', 'Control+a')
  expect(await hasPath()).toBe(false)
  await mapper.menu('View', 'Walk from the Player Start')
  await expect(getPosition(mapper)).toHaveText('0 -224 36')
  await walkUntil(mapper, ['w'], '0 -80 52')
  await mapper.press('Delete', 'PageUp')
  await walkUntil(mapper, ['w', 'Space'], '0 -16 84')
  await mapper.press('Escape')
  await expect(getPosition(mapper)).toBeHidden()
  await mapper.expectSelected('selected')
  expect(await hasPath()).toBe(true)
  expect((await mapper.save()).text).toBe(STEPS_MAP)

  // The camera has stayed at the player's eye.
  await mapper.press('F10')
  await expect(getPosition(mapper)).toHaveText('0 -16 84')
  await mapper.press('Control+F10')
  await walkUntil(mapper, [], '0 -224 36')
  await mapper.press('Escape')
})

test('a player crouches through a gap in the lit view, and another tab ends the walk', async ({
  launch,
  directory,
}) => {
  const mapper = await openWithKeymap(launch, directory, 'TrenchBroom', GAP_MAP)
  await mapper.press('Control+n')
  await expect(mapper.page.getByRole('tab', { name: /Untitled/i })).toBeVisible()
  await mapper.press('Control+Tab', 'F10')
  await expect(getPosition(mapper)).toHaveText('0 -224 36')
  await mapper.press('F5')
  await expect(mapper.page.getByRole('button', { name: /^Lit/ }).first()).toHaveAttribute('aria-pressed', 'true')
  await walkUntil(mapper, ['w'], '0 -176 36')
  await walkUntil(mapper, ['c', 'w'], '0 -80 18')
  await expect(getPosition(mapper)).toHaveText('0 -80 36')
  await mapper.press('Control+Tab')
  await expect(getPosition(mapper)).toBeHidden()
  await mapper.press('Control+Tab')
  await expect(getPosition(mapper)).toBeHidden()
  expect((await mapper.save()).text).toBe(GAP_MAP)
})

test('the player figure says where one fits, and the ruler measures in 2D and 3D', async ({ launch, directory }) => {
  const map = formatGameMap('halfLife', [START, createBlock(0, 64, 64, 96), createBlock(128, 192, 32, 48)])
  const mapper = await openWithKeymap(launch, directory, 'Hammer', map)
  const [eye, front] = [await mapper.aim('3D'), await mapper.aim('Front')]
  await mapper.page.getByRole('button', { name: 'Player Figure Tool' }).click()
  for (const [[x, y], expected] of [
    [eye([0, -32, 0]), 'Can stand'],
    [eye([0, 32, 0]), 'Must crouch · headroom 64'],
    [front([0, 160, 16]), 'Does not fit · headroom 32'],
  ] as const) {
    await mapper.page.mouse.move(x, y)
    await expect(mapper.page.getByTestId('player-fit')).toHaveText(expected)
  }

  await mapper.press('Alt+r')
  const readout = mapper.page.getByTestId('readout')
  await mapper.drag([front([0, 64, 0]), front([0, 128, 48])])
  await expect(readout).toHaveText('Length 80 · run 64 · rise 48 · slope 36.9° (walkable) · a possible crouch jump')
  await mapper.click(eye([32, -32, 0]))
  await mapper.click(eye([32, 0, 80]))
  await expect(readout).toHaveText('Length 86.16 · run 32 · rise 80 · slope 68.2° (too steep) · too high to jump')
  await mapper.press('Escape')
  await expect(readout).toBeHidden()
})

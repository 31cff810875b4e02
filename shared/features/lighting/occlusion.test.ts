import { expect, test } from 'vitest'
import { bakeRoom, createRoom, formatBox } from './testing/test-bake.ts'

/** Without occlusion, each luxel has the byte 200. */
const WORLD = { _dirt: 1, _minlight: 400, _dirtdepth: 64 }
const WALL_NORMAL = [-1, 0, 0]

test('dirt darkens an edge, and a corner more, within _dirtdepth', async () => {
  const bake = await bakeRoom(createRoom('quake', { world: WORLD }))
  const [centre, edge, corner] = [
    [0, 0],
    [112, 0],
    [112, 112],
  ].map(([x, y]) => bake.probe([x, y, -128])[0])
  expect(centre).toBe(200)
  // ericw-tools gives 170 and 149.
  expect(Math.abs(edge - 170)).toBeLessThan(5)
  expect(Math.abs(corner - 149)).toBeLessThan(5)
})

test('sky does not occlude', async () => {
  const probeWallTop = async (ceiling) =>
    (await bakeRoom(createRoom('quake', { world: WORLD, ceiling }))).probe([128, 0, 112], WALL_NORMAL)[0]
  expect(await probeWallTop('sky1')).toBe(200)
  expect(await probeWallTop('wall')).toBeLessThan(190)
})

test.each([
  ['a liquid', {}, '*water'],
  ['a group with _dirt -1', { _dirt: -1 }, 'wall'],
])('%s takes no dirt', async (_, keys, texture) => {
  const entities = [['func_group', keys, formatBox('quake', [-128, -128, -128], [128, 128, -96], texture)]]
  expect((await bakeRoom(createRoom('quake', { world: WORLD, entities }))).probe([112, 112, -96])[0]).toBe(200)
})

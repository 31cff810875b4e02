import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { CollisionWorld } from '#shared/features/movement/collision-world.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { growBox, moveBox } from '#shared/geometry/box.ts'
import { getBoxSides } from '#shared/geometry/plane.ts'
import { add, normalize, rotateAbout, scale, subtract } from '#shared/geometry/vec3.ts'
import { findCollidingBrushes } from '#shared/queries/collision.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { FACE_ENDS } from '#shared/testing/map-text.ts'
import { CEILING_BOUNDS, formatOpenRoom, formatSlab } from '#shared/testing/room-maps.ts'
import { buildIndex, runSeededWalks } from './seeded-walks.ts'

const createVectorArbitrary = (min, max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min, max })))

/** The text of a box with any size and rotation. */
const createObstacleArbitrary = (maxOffset) =>
  fc
    .tuple(
      createVectorArbitrary(-maxOffset, maxOffset),
      createVectorArbitrary(1, 48),
      createVectorArbitrary(0, 3),
      fc.integer({ min: 0, max: 90 }),
    )
    .map(([centre, halfSize, axis, degrees]: never[]) => {
      const unitAxis = normalize(add(axis, [0, 0, 0.5]))
      const formatPoint = (point) => `( ${add(centre, rotateAbout(point, unitAxis, degrees)).join(' ')} )`
      const sides = getBoxSides({ min: scale(halfSize, -1), max: halfSize })
      return `{\n${sides.map((points) => `${points.map(formatPoint).join(' ')} ${FACE_ENDS['220']}\n`).join('')}}\n`
    })

const readWorld = (game, brushes, entities = '') =>
  readMap(new TextEncoder().encode(`// Game: ${game}\n{\n"classname" "worldspawn"\n${brushes}}\n${entities}`))

test('a box trace stops just outside a rotated brush, at its faces, edges and vertices alike', () => {
  const hull = { min: [-16, -16, -36], max: [16, 16, 36] } as const
  const direction = createVectorArbitrary(-9, 9).filter((vector) => vector.some(Boolean))
  return forAll([createObstacleArbitrary(8), direction], (obstacle, vector) => {
    const doc = readWorld('Quake', obstacle)
    const index = buildIndex(doc)
    const start = scale(normalize(vector), 200)
    const { end } = new CollisionWorld(doc, index).trace(hull, start, subtract([0, 0, 0], start))
    const countCollisions = (margin) => findCollidingBrushes(doc, index, growBox(moveBox(hull, end), margin)).length
    // `findCollidingBrushes` shrinks its box by 0.1, and has a tolerance of 0.02.
    expect([0.08, 0.15].map(countCollisions)).toEqual([0, 1])
  })
})

test('seeded walks in a room of rotated brushes never enter a solid or leave the room', async () => {
  const room = formatOpenRoom('220') + formatSlab(CEILING_BOUNDS[0], CEILING_BOUNDS[1], { dialect: '220' })
  const starts = ['90 90 80', '-90 -90 80', '90 -90 -80', '-90 90 -80']
    .map((origin) => `{\n"classname" "info_player_deathmatch"\n"origin" "${origin}"\n}\n`)
    .join('')
  let totalDistance = 0
  await forAll(
    [
      fc.constantFrom('Quake', 'Half-Life'),
      fc.array(createObstacleArbitrary(128), { minLength: 4, maxLength: 12 }),
      fc.nat(),
    ],
    (game, obstacles, seed) => {
      const report = runSeededWalks(readWorld(game, room + obstacles.join(''), starts), String(seed), 2, 4)
      expect(report).toMatchObject({ isSealed: true, failures: [] })
      totalDistance += report.totalDistance
    },
    12,
  )
  expect(totalDistance).toBeGreaterThan(5000)
})

test('seeded walks in the sample map never enter a solid or leave the map', () => {
  const doc = readMap(readFileSync(new URL('../assets/samples/dm_monastery.map', import.meta.url)))
  const report = runSeededWalks(doc, 'sample', 6, 10)
  expect(report).toMatchObject({ walkCount: 6, isSealed: true, failures: [] })
  expect(report.totalDistance).toBeGreaterThan(3000)
})

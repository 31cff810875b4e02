import { expect, test } from 'vitest'
import { getProfile } from '../../games/profiles.ts'
import { formatGameMap } from '../../testing/game-maps.ts'
import { parseMapText } from '../../testing/map-text.ts'
import { computeLightReach } from './light-reach.ts'

async function measureLight(game, keys, compilerArguments = []) {
  const doc = parseMapText(formatGameMap(game, [{ classname: 'light', ...keys }]))
  return computeLightReach(await getProfile(doc).loadLightModel(), compilerArguments, doc, doc.entities.get(2))
}

const toDegrees = (cosine) => Math.round((Math.acos(cosine) * 180) / Math.PI)

test.each([
  ['quake', {}, 300],
  ['quake', { light: '40', wait: '0.5' }, 80],
  ['quake', { light: '-200' }, 200],
  // 300 × (128 / d)² × the range of 0.5 falls below a byte of 33.
  ['quake', { delay: '2' }, 273],
  ['quake', { delay: '3' }, null],
  ['nightfire', { _light: '255 255 255 200', _maxdist: '99' }, 99],
])('in %s a light with %j reaches %s units', async (game, keys, expected) => {
  const { radius } = await measureLight(game, keys)
  expect(radius && Math.round(radius)).toBe(expected)
})

test("the reach follows the compiler's options and an inverse-square light's fade", async () => {
  expect((await measureLight('quake', {}, ['-dist', '2'])).radius).toBe(150)
  const [plain, faded] = await Promise.all(
    ['1', '4'].map((_fade) => measureLight('halfLife', { _light: '200', _fade })),
  )
  expect(plain.radius / faded.radius).toBeCloseTo(2, 2)
})

test.each([
  ['quake', { mangle: '0 -90 0', angle: '60', _softangle: '20' }, [10, 30]],
  ['nightfire', { classname: 'light_spot', _light: '200', angles: '270 0 0', _cone: '30', _cone2: '45' }, [30, 45]],
])('in %s a spotlight with %j has the half angles %j', async (game, keys, expected) => {
  const { cone } = await measureLight(game, keys)
  expect([toDegrees(cone.inner), toDegrees(cone.outer), cone.axis[2]]).toEqual([...expected, -1])
})

test('the sun has no reach', async () => {
  expect(await measureLight('halfLife', { classname: 'light_environment', _light: '200', pitch: '-60' })).toBeNull()
})

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { getFaces } from '#shared/document/brush.ts'
import { getBrushIds, isPointEntity } from '#shared/document/document.ts'
import { getClassname, getProperty } from '#shared/document/entity.ts'
import { buildBrushSolid, getObjectSolid } from '#shared/document/solids.ts'
import { bakeRoom } from '#shared/features/lighting/testing/test-bake.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import { getSignedDistance } from '#shared/geometry/plane.ts'
import type { Solid } from '#shared/geometry/solid.ts'
import { summarizeMap } from '#shared/queries/summary.ts'
import { arePerpendicular } from '#shared/texturing/axes.ts'
import { buildMonasteryBytes } from './monastery/monastery.ts'

const ASSETS = join(import.meta.dirname, '../../assets')
const bytes = readFileSync(join(ASSETS, 'samples/dm_monastery.map'))
const doc = readMap(bytes)
const faces = doc.brushes.values().flatMap(getFaces)

/** Whether `other` lies wholly outside one of the solid's planes. */
function excludes(solid: Solid, other: Solid): boolean {
  const corners = other.getPolygons().flat()
  return solid
    .getPolygons()
    .some((_, face) => corners.every((corner) => getSignedDistance(solid.getPlane(face), corner) > -0.001))
}

test('the sample is what `node scripts/assets/generate.ts` makes', () => {
  expect(bytes.equals(buildMonasteryBytes())).toBe(true)
})

test('the sample is a sound Nightfire map', () => {
  expect(summarizeMap(doc)).toMatchObject({ dialect: '510', invalidBrushes: 0 })
  expect(faces.flatMap(({ points }) => points.flat()).every(Number.isInteger)).toBe(true)
  expect(faces.every(({ projection: { s, t } }) => arePerpendicular(s.axis, t.axis))).toBe(true)
})

test('the sample is lit without a hint, by its direct light alone', async () => {
  const bake = await bakeRoom(doc, { options: { compilerArguments: ['-bounce', '0', '-sky', '0'] } })
  expect(bake.listHints()).toEqual([])
})

test('the sample uses only tool textures and textures that exist', () => {
  const names = [...new Set(faces.map(({ texture }) => texture))]
  expect(
    names.filter(
      (name) => !getToolKind({ game: 'nightfire' }, name) && !existsSync(join(ASSETS, `textures/${name}.png`)),
    ),
  ).toEqual([])
})

test('no point entity of the sample reaches into a brush, other than a light into its lantern', () => {
  const lanterns = doc.entities.values().filter((entity) => getClassname(entity) === 'func_wall')
  const lanternIds = new Set(lanterns.flatMap(({ id }) => getBrushIds(doc, id)))
  const allSolids = doc.brushes.values().map(buildBrushSolid)
  const otherSolids = doc.brushes
    .values()
    .filter(({ id }) => !lanternIds.has(id))
    .map(buildBrushSolid)
  const stuck = doc.entities.values().filter((entity) => {
    if (!isPointEntity(doc, entity)) return false
    const box = getObjectSolid(doc, entity.id)!
    const solids = getClassname(entity) === 'light' ? otherSolids : allSolids
    return solids.some((solid) => !excludes(box, solid) && !excludes(solid, box))
  })
  expect(stuck.map((entity) => getProperty(entity, 'origin'))).toEqual([])
})

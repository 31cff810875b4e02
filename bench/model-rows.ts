import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { range } from 'es-toolkit'
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { isPointEntity } from '#shared/document/document.ts'
import { getVector } from '#shared/document/entity.ts'
import { findPropClass } from '#shared/edit/entities/props.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { buildQuakeModel } from '#shared/formats/testing/quake-model-files.ts'
import { add } from '#shared/geometry/vec3.ts'
import { findFloor } from '#shared/queries/collision.ts'
import { median, openMap, waitForIdle, withEditor } from './editor.ts'
import { timeFrames } from './page-rows.ts'
import type { BenchRows } from './rows.ts'

const PROP_COUNT = 500
const DISTINCT_MODEL_COUNT = 25
const HEADING_COUNT = 4
/** The mouse movement of a full turn. */
const TURN_PIXELS = 1440
const FILE_COUNT = 1000
/** A sphere of 16 × 16 quads has 512 triangles. */
const SEGMENT_COUNT = 16

function buildSphereModel(): Buffer {
  const rowLength = SEGMENT_COUNT + 1
  const vertices = range(rowLength ** 2).map((index) => {
    const longitude = ((index % rowLength) / SEGMENT_COUNT) * 2 * Math.PI
    const latitude = (Math.floor(index / rowLength) / SEGMENT_COUNT) * Math.PI
    const direction = [
      Math.cos(longitude) * Math.sin(latitude),
      Math.sin(longitude) * Math.sin(latitude),
      Math.cos(latitude),
    ]
    return direction.map((value) => Math.round(10 + 10 * value))
  })
  const triangles = range(SEGMENT_COUNT ** 2).flatMap((quad) => {
    const first = quad + Math.floor(quad / SEGMENT_COUNT)
    return [
      [1, first, first + 1, first + rowLength],
      [1, first + 1, first + rowLength + 1, first + rowLength],
    ]
  })
  return buildQuakeModel({ skinColours: [110], vertices, triangles })
}

/** Props on the floors around the map's point entities, which are spread over its rooms. */
function formatProps(path: string): string {
  const doc = readMap(readFileSync(path))
  const { index } = runToCompletion(buildDocumentIndexTask(doc))
  const entities = doc.entities.values().filter((entity) => isPointEntity(doc, entity))
  const origins = entities.flatMap((entity) =>
    range(1, 13).flatMap((step) => {
      const [x, y, z] = add(getVector(entity, 'origin'), [Math.cos(step) * step * 24, Math.sin(step) * step * 24, 0])
      const floor = findFloor(doc, index, [x, y, z], z)
      return floor && floor.ceiling < Infinity ? [`${Math.round(x)} ${Math.round(y)} ${Math.ceil(floor.level)}`] : []
    }),
  )
  return range(PROP_COUNT)
    .map((prop) => {
      const origin = origins[Math.floor((prop * origins.length) / PROP_COUNT)]!
      const model = `progs/prop${prop % DISTINCT_MODEL_COUNT}.mdl`
      return `{\n"classname" "${findPropClass(doc, model).className}"\n"origin" "${origin}"\n"model" "${model}"\n}\n`
    })
    .join('')
}

/** `path` is a disposable copy of a map, and `directory` an empty one for the game's files. */
export function measureModels(path: string, directory: string): Promise<BenchRows> {
  mkdirSync(join(directory, 'progs'), { recursive: true })
  const model = buildSphereModel()
  for (const index of range(FILE_COUNT)) writeFileSync(join(directory, `progs/prop${index}.mdl`), model)
  const propsPath = join(directory, 'props.map')
  writeFileSync(propsPath, readFileSync(path))
  appendFileSync(propsPath, `\n${formatProps(path)}`)

  return withEditor(async ({ page }) => {
    await openMap(page, path)
    await page.evaluate(() => probe.command('library.games'))
    await page.getByRole('textbox', { name: 'Game folder', exact: true }).fill(directory)
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'Done' }).click()
    await waitForIdle(page)
    await openMap(page, propsPath)
    await waitForIdle(page)
    // The two tabs alternate, so that a change in the machine's load affects both.
    const totals = [0, 0]
    for (let heading = 0; heading < HEADING_COUNT; heading++) {
      for (const tab of [0, 1]) {
        await page.locator('.map-tab').nth(tab).click()
        await page.waitForTimeout(500)
        totals[tab]! += await timeFrames(page, TURN_PIXELS / HEADING_COUNT)
      }
    }
    const [without, withProps] = [totals[0]! / HEADING_COUNT, totals[1]! / HEADING_COUNT]

    await page.evaluate(() => probe.command('dock.models'))
    await waitForIdle(page)
    const scrollTimes = await page.getByRole('listbox', { name: 'Models' }).evaluate(async (list) => {
      const times: number[] = []
      for (let frame = 0; frame < 60; frame++) {
        const start = performance.now()
        list.scrollTop += 60
        await new Promise(requestAnimationFrame)
        times.push(performance.now() - start)
      }
      return times
    })
    return {
      'A 3D frame': without,
      'A 3D frame with 500 models': withProps,
      'Added by 500 models, %': (withProps / without - 1) * 100,
      'A frame of scrolling 1,000 models': median(scrollTimes),
    }
  })
}

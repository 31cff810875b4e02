import { toPrintable } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { commitTransaction } from '#shared/edit/commit-transaction.ts'
import { transformObjects } from '#shared/edit/transform.ts'
import { describeOmittedIncludes } from '#shared/formats/map/includes.ts'
import { createDefinitions } from '#shared/games/definitions.ts'
import type { GameId } from '#shared/games/game.ts'
import { createScaling, createTranslation } from '#shared/geometry/affine.ts'
import { composeTransforms, createRotation } from '#shared/geometry/transforms.ts'
import { createAxisVector, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import { formatObjectWarning } from '#shared/queries/object-warnings.ts'
import { loadMap } from './map-file.ts'
import { saveMap } from './save-map.ts'

export interface TransformOptions {
  readonly scale?: Vec3
  readonly rotateZ?: number
  readonly translate?: Vec3
  readonly game?: GameId
  readonly fgd?: string
}

/** The profile's table covers the stock classes, so only a mod's definitions are read. */
async function loadInputMap(input: string, { game, fgd }: TransformOptions): Promise<MapDocument> {
  const doc = { ...(await loadMap(input)), ...(game && { game }) }
  if (fgd === undefined) return doc
  const { loadFgdFile } = await import('./fgd-file.ts')
  return { ...doc, definitions: createDefinitions([], (await loadFgdFile(fgd, true)).classes) }
}

/** `brushfire transform`: scales, turns and moves a whole map about the world's origin, with texture lock. */
export async function runTransform(input: string, output: string, options: TransformOptions): Promise<void> {
  const { scale = [1, 1, 1], rotateZ = 0, translate = ZERO } = options
  const affine = composeTransforms(
    createScaling(scale, ZERO),
    createRotation(ZERO, createAxisVector(2), rotateZ),
    createTranslation(translate),
  )
  const doc = await loadInputMap(input, options)
  const edit = transformObjects(doc, selectObjects(getAllObjectIds(doc)), affine, true, 'Transform')
  const result = commitTransaction({ doc, visibility: null }, edit)
  if ('error' in result) throw new Error(`${input}: ${result.error}`)
  await saveMap(result.doc, output)
  if (result.warning) console.log(result.warning)
  for (const warning of result.objectWarnings ?? []) console.log(toPrintable(formatObjectWarning(result.doc, warning)))
  for (const note of describeOmittedIncludes(doc, 'moved')) console.log(toPrintable(note))
}

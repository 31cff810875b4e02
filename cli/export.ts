import { basename } from 'node:path'
import { runToCompletion } from '#shared/base/task.ts'
import { formatCount, toPrintable } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { requireLight, type BakedLight } from '#shared/features/export/baked-light.ts'
import { loadExportImages } from '#shared/features/export/images.ts'
import { buildLitMeshes } from '#shared/features/export/lit-meshes.ts'
import { describeKeptFiles, requireModelFormat } from '#shared/features/export/model-files.ts'
import {
  buildExportModel,
  collectMaterials,
  countModelFaces,
  requireModelContent,
} from '#shared/features/export/model.ts'
import { writeModel } from '#shared/features/export/write-model.ts'
import { describeOmittedIncludes } from '#shared/formats/map/includes.ts'
import type { GameId } from '#shared/games/game.ts'
import { saveModel } from '../electron/services/export/save-model.ts'
import { assertDifferentFiles, loadMap, withFileErrors } from './map-file.ts'
import { openMapTextures } from './map-textures.ts'
import { prepareOutput } from './output-file.ts'

const EXIT_GUESSED_UVS = 1

export interface ExportOptions {
  readonly scale: number
  readonly keepBuried?: boolean
  readonly lit?: boolean
  readonly game?: GameId
  readonly gameFolder?: string
}

/** The light as the map starts, with all its styles. */
async function bakeLight(file: string, doc: MapDocument, gameFolder: string | undefined): Promise<BakedLight> {
  const { bakeInWorkers } = await import('./light-bake.ts')
  const display = { toggledStyles: [], soloId: null, isStyleZeroOnly: false }
  const light = await bakeInWorkers(file, doc, display, { gameFolder, usesMissingLiquids: false })
  requireLight(light)
  return light
}

/** `brushfire export`. */
export async function runExport(input: string, output: string, options: ExportOptions): Promise<void> {
  const { scale, keepBuried: keepsOccluded = false, lit: isLit = false, gameFolder } = options
  const format = requireModelFormat(output, isLit)
  const loadedDoc = await loadMap(input)
  const doc = { ...loadedDoc, game: options.game ?? loadedDoc.game }
  await assertDifferentFiles(input, output)
  const source = await openMapTextures(input, doc, doc.game, gameFolder)
  const light = isLit ? await bakeLight(input, doc, gameFolder) : undefined
  const nodes = runToCompletion(buildExportModel(doc, { selection: null, scale, keepsOccluded, light }))
  requireModelContent(nodes, format)
  const { pictures, problems, hasGuessedUvs } = await loadExportImages(
    collectMaterials(nodes).map(({ texture }) => texture),
    source,
  )
  const kept = await withFileErrors(output, async () => {
    const request = { format, fileName: basename(output), nodes, images: pictures }
    const files = await writeModel(request, light && runToCompletion(buildLitMeshes(nodes, pictures, light, scale)))
    await prepareOutput(output, format)
    return saveModel(output, files)
  })
  const summary = `Exported ${formatCount(countModelFaces(nodes), 'face')} and ${formatCount(pictures.size, 'texture')}.`
  const notes = [...problems, ...describeKeptFiles(kept), ...describeOmittedIncludes(doc, 'exported')]
  console.log([summary, ...notes].map(toPrintable).join('\n'))
  if (hasGuessedUvs) process.exitCode = EXIT_GUESSED_UVS
}

import { resolve } from 'node:path'
import { toPrintable } from '#shared/base/text-format.ts'
import { findTexturesToPort } from '#shared/features/convert/convert-map.ts'
import { describePort, portInBatches } from '#shared/features/convert/porting.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import { portTextures } from '../electron/services/export/port-textures.ts'
import { loadMap, withFileErrors } from './map-file.ts'
import { openMapTextures } from './map-textures.ts'
import { prepareOutput } from './output-file.ts'

const EXIT_INCOMPLETE = 1

export interface TexturesOptions {
  readonly texturePrefix?: string
  readonly replace?: boolean
  readonly gameFolder?: string
}

/** `brushfire textures`: the files get the names that `convert --to 510` gives the faces. */
export async function runTextures(input: string, directory: string, options: TexturesOptions): Promise<void> {
  const { texturePrefix: prefix = '', replace = false, gameFolder } = options
  const doc = await loadMap(input)
  if (doc.game === TEXTURE_PORT_GAME)
    throw new Error(`${input}: a Nightfire map has no WADs. Name the map that it came from`)
  const used = findTexturesToPort(doc, prefix)
  const source = await openMapTextures(input, doc, doc.game, gameFolder)
  const replacePolicy = replace && ((path: string) => prepareOutput(path, 'png'))
  const results = await withFileErrors(directory, () =>
    portInBatches(used, (batch) =>
      portTextures((requested) => source.readTextures(requested), resolve(directory), batch, replacePolicy),
    ),
  )
  const { summary, problems } = describePort(results)
  const causes = results.some(({ kind }) => kind === 'missing') ? source.catalogue.problems : []
  const advice = results.some(({ kind }) => kind === 'kept')
    ? ['Give --replace to replace the files that were kept.']
    : []
  console.log([summary, ...problems, ...causes, ...advice].map(toPrintable).join('\n'))
  if (problems.length > 0) process.exitCode = EXIT_INCOMPLETE
}

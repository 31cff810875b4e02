import { runToCompletion } from '#shared/base/task.ts'
import { toPrintable } from '#shared/base/text-format.ts'
import { convertMap, serializeConvertedMap } from '#shared/features/convert/convert-map.ts'
import { describeLoss } from '#shared/features/convert/losses.ts'
import { getModelFormat } from '#shared/features/export/model-files.ts'
import { getFormatTitle, getMapFormat, getTargetFormat, isOtherGame } from '#shared/formats/map/map-format.ts'
import type { TargetFormatId } from '#shared/games/dialects.ts'
import type { GameId } from '#shared/games/game.ts'
import { assertDifferentFiles, loadMap } from './map-file.ts'
import { saveMap, writeMapFile } from './save-map.ts'

export interface ConvertOptions {
  readonly to?: TargetFormatId
  readonly game?: GameId
  readonly texturePrefix?: string
}

/** `brushfire convert`. */
export async function runConvert(input: string, output: string, options: ConvertOptions): Promise<void> {
  const { to: target, game, texturePrefix: prefix = '' } = options
  if (game && target !== '220') throw new Error('--game goes with --to 220.')
  if (prefix && target !== '510') throw new Error('--texture-prefix goes with --to 510.')
  if (getModelFormat(output)) {
    throw new Error(`${output}: convert writes maps. For a model, use "brushfire export"`)
  }
  const doc = await loadMap(input)
  if (!target) return saveMap(doc, output)

  await assertDifferentFiles(input, output)
  const from = getMapFormat(doc)
  const to = getTargetFormat(target, game ?? from.game)
  if (prefix && !isOtherGame(from, to)) throw new Error(`${input}: a Nightfire map has its texture folders already`)
  const converted = runToCompletion(convertMap(doc, { from, to, prefix }))
  await writeMapFile(output, () => [runToCompletion(serializeConvertedMap(converted))])
  const ending = converted.losses.length ? ', with these differences:' : '. Nothing was lost.'
  console.log(`Converted from ${getFormatTitle(from)} to ${getFormatTitle(to)}${ending}`)
  for (const loss of converted.losses) console.log(`- ${toPrintable(describeLoss(loss))}`)
}

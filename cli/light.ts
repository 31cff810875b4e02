import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { sumBy } from 'es-toolkit'
import { formatCount, toPrintable } from '#shared/base/text-format.ts'
import { createLocationLookup } from '#shared/features/diff/object-locations.ts'
import { LIGHT_HINT_TITLES, mergeHints } from '#shared/features/lighting/hints.ts'
import { parseProbes, sampleProbes, type LightProbe } from '#shared/features/lighting/probes.ts'
import { describeOmittedIncludes } from '#shared/formats/map/includes.ts'
import type { GameId } from '#shared/games/game.ts'
import { describeNumbers } from '#shared/queries/numbering.ts'
import { formatObjectName } from '#shared/queries/object-names.ts'
import { readWholeFile } from '../electron/services/files/read-file.ts'
import { bakeInWorkers } from './light-bake.ts'
import { loadMap, withFileErrors } from './map-file.ts'

export interface LightCommandOptions {
  readonly game?: GameId
  readonly probes?: string
  readonly json?: boolean
  readonly gameFolder?: string
}

async function readProbes(file: string): Promise<LightProbe[]> {
  const { bytes } = await withFileErrors(file, () => readWholeFile(file))
  return parseProbes(legacyHookDecode(bytes, 'utf-8'), file)
}

/** `brushfire light`. */
export async function runLight(file: string, options: LightCommandOptions): Promise<void> {
  const startTime = performance.now()
  const probes = options.probes === undefined ? null : await readProbes(options.probes)
  const loadedDoc = await loadMap(file)
  const doc = { ...loadedDoc, game: options.game ?? loadedDoc.game }
  const display = { toggledStyles: [], soloId: null, isStyleZeroOnly: true }
  const { store, reports } = await bakeInWorkers(file, doc, display, {
    gameFolder: options.gameFolder,
    usesMissingLiquids: true,
  })
  const milliseconds = Math.round(performance.now() - startTime)
  const colors = probes && sampleProbes(doc, store, probes)
  if (colors && options.json) return console.log(JSON.stringify(colors))

  const getLocation = createLocationLookup(doc)
  const hints = mergeHints(reports).map(({ kind, object, message }) => ({
    code: kind,
    title: LIGHT_HINT_TITLES[kind],
    message,
    object: formatObjectName(doc, object),
    ...getLocation(object),
  }))
  const luxels = sumBy(reports, ({ luxelCount }) => luxelCount)
  const faces = sumBy(reports, ({ faceCount }) => faceCount)
  const notes = [
    ...(reports.every(({ emitterCount }) => emitterCount === 0) ? ['The map has no lights.'] : []),
    ...describeOmittedIncludes(doc, 'lit'),
  ]
  if (options.json) {
    const report = { game: doc.game.toLowerCase(), luxels, faces, milliseconds, hints, notes }
    return console.log(JSON.stringify(report, null, 2))
  }
  const hintLines = hints.map(({ title, message, object, line, entity, brush }) => {
    const numbers = describeNumbers({ entity, brush })
    return `${file}${line ? `:${line}` : ''}: hint: ${title} (${object}: ${numbers}). ${message}`
  })
  const summary = `Lit ${formatCount(luxels, 'luxel')} on ${formatCount(faces, 'face')} in ${milliseconds} ms. ${formatCount(hints.length, 'hint')}.`
  const probeLines = colors?.map((color) => color?.join(' ') ?? 'null') ?? []
  console.log([...hintLines, ...notes, summary, ...probeLines].map(toPrintable).join('\n'))
}

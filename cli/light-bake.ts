import { availableParallelism } from 'node:os'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { MapDocument } from '#shared/document/document.ts'
import { OFFLINE_LUXEL_BUDGET, type LightDisplay, type ShardReport } from '#shared/features/lighting/baker-types.ts'
import { LightmapStore } from '#shared/features/lighting/lightmap-store.ts'
import { MapLights } from '#shared/features/lighting/map-lights.ts'
import { isLiquidTexture } from '#shared/features/lighting/missing-liquids.ts'
import type { LightRules } from '#shared/games/lighting/light-model.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { LightTextures } from './light-textures.ts'
import type { ShardJob, ShardOutput, ShardSettings } from './light-worker.ts'

export interface BakeResult {
  readonly store: LightmapStore
  readonly reports: readonly ShardReport[]
  readonly rules: LightRules
}

/** Each worker holds the whole geometry, so more would only take memory. */
const MAX_WORKER_COUNT = 32
interface BakeOptions {
  readonly gameFolder: string | undefined
  /** Whether a liquid whose texture is missing blocks light, as in the compiler but not in the lit view. */
  readonly usesMissingLiquids: boolean
}

/** It is a `.ts` file among the sources, and a `.js` file in the bundle. */
const WORKER_URL = new URL(`light-worker${extname(import.meta.filename)}`, import.meta.url)

async function readSettings(
  file: string,
  doc: MapDocument,
  { gameFolder, usesMissingLiquids }: BakeOptions,
): Promise<{ rules: LightRules; settings: ShardSettings }> {
  const model = await getProfile(doc).loadLightModel()
  const radFiles = model.usesRadFiles ? await (await import('./map-rad-files.ts')).readMapRadFiles(file, doc) : []
  const options = { compilerArguments: [], radFiles }
  const mapLights = new MapLights(model)
  mapLights.update(doc, options)
  const { rules } = mapLights
  const slabs = new Set(doc.brushes.values().map(({ slab }) => slab))
  const names = [...new Set([...slabs].flatMap(({ textures }) => textures))]
  let textures: LightTextures = { missingLiquids: [], textureColors: new Map() }
  if (gameFolder || rules.usesTextureColors || names.some((name) => isLiquidTexture(doc, name))) {
    const { readLightTextures } = await import('./light-textures.ts')
    const colorGamma = rules.usesTextureColors ? model.textureGamma : null
    textures = await readLightTextures(file, doc, names, colorGamma, gameFolder)
  }
  const { textureColors } = textures
  const missingLiquids = usesMissingLiquids ? textures.missingLiquids : []
  return { rules, settings: { options: { ...options, missingLiquids }, textureColors } }
}

/** Lights `doc`, which is unchanged since it was read from `file`, on all cores and with the compiler's default options. */
export async function bakeInWorkers(
  file: string,
  doc: MapDocument,
  display: LightDisplay,
  bakeOptions: BakeOptions,
): Promise<BakeResult> {
  const { bytes, encoding } = doc.base
  const count = Math.min(availableParallelism(), MAX_WORKER_COUNT)
  const workers = Array.from({ length: count }, (_, index) => {
    const shard = { index, count, hasBackFaces: true, luxelBudget: OFFLINE_LUXEL_BUDGET }
    const job: ShardJob = { bytes, encoding, game: doc.game, display, shard }
    return new Worker(WORKER_URL, { workerData: job })
  })
  const store = new LightmapStore()
  const receiveReport = (worker: Worker): Promise<ShardReport> =>
    new Promise((resolve, reject) => {
      worker.on('error', reject).on('message', ({ lightmaps, message, report }: ShardOutput) => {
        if (message) for (const other of workers) if (other !== worker) other.postMessage(message)
        store.apply(lightmaps)
        if (report) resolve(report)
      })
    })
  async function sendSettings(): Promise<LightRules> {
    const { rules, settings } = await readSettings(file, doc, bakeOptions)
    for (const worker of workers) worker.postMessage(settings)
    return rules
  }
  try {
    const [rules, ...reports] = await Promise.all([sendSettings(), ...workers.map(receiveReport)])
    return { store, reports, rules }
  } finally {
    for (const worker of workers) void worker.terminate()
  }
}

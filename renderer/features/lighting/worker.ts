import { transfer } from 'comlink'
import { noop } from 'es-toolkit'
import type { MapDocument } from '#shared/document/document.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { LightBaker } from '#shared/features/lighting/baker.ts'
import type {
  BakerCamera,
  BakerInput,
  BakerShard,
  BakeStage,
  BakeStep,
  BounceMessage,
  LightDisplay,
  ShardReport,
} from '#shared/features/lighting/baker-types.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { describeLights, type LightDescription } from './describe-lights.ts'

/** All that has changed since the worker's previous step. */
export interface StepRequest extends Partial<Omit<BakerInput, 'doc'>> {
  readonly camera?: BakerCamera
  readonly display?: LightDisplay
  readonly messages: readonly BounceMessage[]
}

/** Bounds the time until the worker notices a change. */
const STEP_MS = 10
/** Bounds the work that is done after the page has stopped calling. */
const MAX_QUEUED_STEPS = 25

/** A dedicated worker serves one bake of one map. */
let baker: LightBaker
let input: BakerInput
const queuedSteps: BakeStep[] = []
let runAheadController = new AbortController()

/** Keeps the baker busy while the page draws a frame, and so cannot call. */
async function runAhead(stage: BakeStage, signal: AbortSignal): Promise<void> {
  while (stage !== 'done' && stage !== 'waiting' && queuedSteps.length < MAX_QUEUED_STEPS) {
    await scheduler.postTask(noop, { priority: 'background' })
    if (signal.aborted) return
    queuedSteps.push(baker.step(STEP_MS))
    stage = queuedSteps.at(-1)!.stage
  }
}

export async function createBaker(doc: MapDocument, shard: BakerShard): Promise<void> {
  const model = getProfile(doc).loadLightModel()
  // Fills the cache for the first update while the model's module is fetched.
  for (const brush of doc.brushes.values()) getBrushSolid(doc, brush)
  baker = new LightBaker(await model, shard)
}

/** Returns the steps since the previous call, at least one. The last has the current stage. */
export function stepBaker(doc: MapDocument, request: StepRequest): BakeStep[] {
  const { camera, display, messages, ...changedInput } = request
  runAheadController.abort()
  if (camera) baker.setCamera(camera)
  if (display) baker.setDisplay(display)
  if (changedInput.revision !== undefined) baker.update((input = { ...input, ...changedInput, doc }))
  for (const message of messages) baker.receive(message)
  const hasChanges = camera || display || changedInput.revision !== undefined || messages.length > 0
  // Finished lightmaps do not wait for another step.
  if (hasChanges || !queuedSteps.some(({ lightmaps }) => lightmaps.records.length > 0))
    queuedSteps.push(baker.step(STEP_MS))
  const steps = queuedSteps.splice(0)
  const { stage } = steps.at(-1)!
  runAheadController = new AbortController()
  runAhead(stage, runAheadController.signal).catch(reportError)
  const buffers = steps.flatMap(({ lightmaps }) => [lightmaps.records.buffer, lightmaps.bytes.buffer])
  return transfer(steps, buffers)
}

export const getBakeReport = (_doc: MapDocument): ShardReport => baker.getReport()

export const describeBakedLights = (doc: MapDocument): LightDescription =>
  describeLights(doc, baker.rules, baker.listEmitters())

import type { MapDocument } from '#shared/document/document.ts'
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
import type { MapSession } from '#shared/session/map-session.ts'
import { createDedicatedWorker, type DedicatedWorker } from '../../editor/workers.ts'
import type { LightDescription } from './describe-lights.ts'

export interface BakeInput extends BakerInput {
  readonly display: LightDisplay
}

/** The page's side of one shard: what its worker was last sent, and what it last answered. */
export class BakeWorker {
  input: BakeInput | undefined
  stage: BakeStage = 'visible'
  progress = 0
  /** From the other shards, for the next step. */
  readonly messages: BounceMessage[] = []
  readonly #shard: BakerShard
  readonly #call: DedicatedWorker<typeof import('./worker.ts')>
  #camera: BakerCamera | undefined

  /** The worker runs until `signal` aborts. */
  constructor(session: MapSession, shard: BakerShard, signal: AbortSignal) {
    this.#shard = shard
    this.#call = createDedicatedWorker('lighting', session, signal)
  }

  /** Starts the worker and sends it the map. Precedes the first `step`. */
  prepare(doc: MapDocument): Promise<void> {
    return this.#call('createBaker', doc, this.#shard)
  }

  hasWork(input: BakeInput, camera: BakerCamera): boolean {
    const isIdle = this.stage === 'done' || this.stage === 'waiting'
    return !isIdle || input !== this.input || camera !== this.#camera || this.messages.length > 0
  }

  /** Sends only what has changed, since the baker compares its input by identity. */
  async step(input: BakeInput, camera: BakerCamera): Promise<readonly BakeStep[]> {
    const changedNames = (['revision', 'options', 'textureColors', 'display'] as const).filter(
      (name) => input[name] !== this.input?.[name],
    )
    const request = {
      ...Object.fromEntries(changedNames.map((name) => [name, input[name]])),
      ...(camera !== this.#camera && { camera }),
      messages: this.messages.splice(0),
    }
    if (input !== this.input) this.stage = 'visible'
    this.input = input
    this.#camera = camera
    const steps = await this.#call('stepBaker', input.doc, request)
    this.stage = steps.at(-1)!.stage
    this.progress = steps.at(-1)!.progress
    return steps
  }

  getReport(): Promise<ShardReport> {
    return this.#call('getBakeReport', this.input!.doc)
  }

  describeLights(): Promise<LightDescription> {
    return this.#call('describeBakedLights', this.input!.doc)
  }
}

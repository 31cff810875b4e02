import { scaleProgress, type Task } from '../../base/task.ts'
import type { BounceSettings } from '../../games/lighting/light-model.ts'
import type { BakerShard, BounceMessage, LightDisplay } from './baker-types.ts'
import { BounceSolver } from './bounce.ts'
import { computeBounceSource } from './compose.ts'
import type { FaceLight } from './face-light.ts'
import type { FaceTable } from './face-table.ts'
import type { BounceFace } from './scene-types.ts'
import type { LightScene } from './scene.ts'
import { SHADOWS_ALL } from './tracer.ts'

type SolverShares = Parameters<BounceSolver['solve']>[0]

/** The part of the progress that collecting takes. */
const COLLECT_PROGRESS = 0.8

/** Runs the bounce solver, which needs the direct light of all shards, whenever that of any has changed. */
export class BounceExchange {
  readonly #scene: LightScene
  readonly #faces: FaceTable
  readonly #shard: BakerShard
  readonly #solver: BounceSolver
  /** The latest of each shard, this one included. */
  readonly #messages = new Map<number, BounceMessage>()
  #unsentMessage: BounceMessage | null = null
  /** The faces of this shard's latest message; `null` if that is out of date for another reason than their revisions. */
  #collected: readonly BounceFace[] | null = null
  /** The versions of the messages that the faces' bounce light is from. */
  #solvedVersions = ''

  constructor(scene: LightScene, faces: FaceTable, shard: BakerShard) {
    this.#scene = scene
    this.#faces = faces
    this.#shard = shard
    this.#solver = new BounceSolver(scene)
  }

  invalidate(): void {
    this.#collected = null
  }

  receive(message: BounceMessage): void {
    this.#messages.set(message.shardIndex, message)
  }

  takeMessage(): BounceMessage | null {
    const message = this.#unsentMessage
    this.#unsentMessage = null
    return message
  }

  /** Returns false if another shard's message for `revision` is missing. */
  *solve(settings: BounceSettings, revision: number, display: LightDisplay): Task<boolean> {
    const isStyleZeroOnly = display.isStyleZeroOnly || !settings.includesStyles
    const sourceDisplay = { ...display, soloId: null, isStyleZeroOnly }
    const { index: shardIndex, count } = this.#shard
    const sampledFaces = this.#faces.findFaces(({ samples }) => Boolean(samples))
    const faces = sampledFaces
      .sort((a, b) => a.face.key - b.face.key)
      .map((face) => this.#toBounceFace(face, sourceDisplay))
    const isCurrent = (old: BounceFace, index: number): boolean =>
      old.samples === faces[index]!.samples && old.revision === faces[index]!.revision
    this.#scene.tracer.receiverId = SHADOWS_ALL
    let message = this.#messages.get(shardIndex)
    if (this.#collected?.length !== faces.length || !this.#collected.every(isCurrent)) {
      const share = yield* scaleProgress(this.#solver.collect(faces, settings), 0, COLLECT_PROGRESS)
      message = { shardIndex, revision, version: (message?.version ?? 0) + 1, share }
      this.#collected = faces
    }
    if (message!.revision !== revision) message = { ...message!, revision }
    if (message !== this.#messages.get(shardIndex)) {
      this.receive(message!)
      if (count > 1) this.#unsentMessage = message!
    }
    for (;;) {
      const messages = Array.from({ length: count }, (_, index) => this.#messages.get(index))
      if (messages.some((other) => other?.revision !== revision)) return false
      const versions = messages.map((other) => other!.version).join()
      if (versions === this.#solvedVersions) return true
      const shares = messages.map((other) => other!.share) as SolverShares
      this.#solvedVersions = ''
      yield* scaleProgress(this.#solver.solve(shares, faces, settings), COLLECT_PROGRESS, 1)
      this.#solvedVersions = versions
    }
  }

  #toBounceFace(face: FaceLight, display: LightDisplay): BounceFace {
    return {
      samples: face.samples!,
      revision: face.revision,
      getOcclusion: () => face.occlusion,
      computeDirectLight: () => computeBounceSource(face, display),
      setBounce: (light) => {
        face.bounce = light
        face.isLightmapStale = true
        this.#faces.dirtyIds.add(face.face.brushId)
      },
    }
  }
}

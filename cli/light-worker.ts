// One shard of a bake, in a worker thread of `bakeInWorkers`.
import { on } from 'node:events'
import { parentPort, workerData } from 'node:worker_threads'
import type { Encoding } from '#shared/base/encodings.ts'
import type {
  BakerInput,
  BakerShard,
  BounceMessage,
  LightDisplay,
  LightmapBatch,
  ShardReport,
} from '#shared/features/lighting/baker-types.ts'
import { LightBaker } from '#shared/features/lighting/baker.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'

/** The first message. The worker reads the map while the main thread looks for these. */
export type ShardSettings = Pick<BakerInput, 'options' | 'textureColors'>

export interface ShardJob {
  readonly bytes: Uint8Array
  readonly encoding: Encoding
  readonly game: GameId
  readonly display: LightDisplay
  readonly shard: BakerShard
}

export interface ShardOutput {
  readonly lightmaps: LightmapBatch
  readonly message: BounceMessage | null
  /** In the last output only. */
  readonly report: ShardReport | null
}

const STEP_MS = 200

const port = parentPort!
const messages = on(port, 'message')
const receiveMessage = async <Message>(): Promise<Message> => (await messages.next()).value![0] as Message
const { bytes, encoding, game, display, shard } = workerData as ShardJob
const baker = new LightBaker(await getGameProfile(game).loadLightModel(), shard)
baker.setDisplay(display)
const doc = { ...readMap(bytes, encoding), game }
baker.update({ ...(await receiveMessage<ShardSettings>()), doc, revision: 1 })
for (;;) {
  const { lightmaps, stage, message } = baker.step(STEP_MS)
  const output: ShardOutput = { lightmaps, message, report: stage === 'done' ? baker.getReport() : null }
  port.postMessage(output, [lightmaps.records.buffer, lightmaps.bytes.buffer])
  if (stage === 'done') break
  if (stage === 'waiting') baker.receive(await receiveMessage())
}

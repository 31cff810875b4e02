import { parentPort, workerData } from 'node:worker_threads'
import { createSeededRandom } from '../random/seeded-random.ts'
import { mutateBytes } from './mutate.ts'
import { READERS } from './readers.ts'

export interface FuzzJob {
  readonly reader: string
  readonly seed: string
  readonly cases: number
  /** The number of the case in hand, which can be read even while that case hangs. */
  readonly progress: Int32Array
}

const { reader, seed, cases, progress } = workerData as FuzzJob
const { samples, read, isExpectedError } = READERS[reader]!
let refused = 0
for (let number = 1; number <= cases; number++) {
  Atomics.store(progress, 0, number)
  const random = createSeededRandom(`${seed} ${reader} ${number}`)
  try {
    await read(mutateBytes(samples[random(samples.length)]!, random))
  } catch (error) {
    if (!isExpectedError(error)) throw error
    refused++
  }
}
parentPort!.postMessage(refused, [])

// npm run fuzz -- [READER...] [--cases N] [--seed TEXT]. Feeds each reader damaged copies of the project's samples.
import { once } from 'node:events'
import { parseArgs } from 'node:util'
import { Worker } from 'node:worker_threads'
import { READERS } from './fuzz/readers.ts'
import type { FuzzJob } from './fuzz/worker.ts'

const TIMEOUT_MS = 10_000
const HEAP_MEGABYTES = 256

const { values, positionals } = parseArgs({
  options: { cases: { type: 'string', default: '200000' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
})
const cases = Number(values.cases)
if (!Number.isInteger(cases) || cases < 1 || positionals.some((name) => !Object.hasOwn(READERS, name))) {
  console.error(`Usage: npm run fuzz -- [${Object.keys(READERS).join('|')}]... [--cases N] [--seed TEXT]`)
  process.exit(2)
}

/** In a thread of its own, so that a hang or a lack of memory can be told and ended. */
async function fuzz(reader: string): Promise<void> {
  const job: FuzzJob = { reader, seed: values.seed, cases, progress: new Int32Array(new SharedArrayBuffer(4)) }
  const worker = new Worker(new URL('fuzz/worker.ts', import.meta.url), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
  })
  let last = -1
  const watch = setInterval(() => {
    const now = Atomics.load(job.progress, 0)
    if (now === last) worker.emit('error', new Error('It hangs.'))
    last = now
  }, TIMEOUT_MS)
  try {
    const [refused] = await once(worker, 'message')
    console.log(`${reader}: ${cases} cases, ${refused} stopped by an error that gives the reason`)
  } catch (error) {
    console.error(`${reader}: case ${Atomics.load(job.progress, 0)} of seed ${values.seed} failed.`, error)
    process.exitCode = 1
  } finally {
    clearInterval(watch)
    await worker.terminate()
  }
}

for (const reader of positionals.length > 0 ? positionals : Object.keys(READERS)) await fuzz(reader)

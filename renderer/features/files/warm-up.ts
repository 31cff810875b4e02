import { once } from 'es-toolkit'
import { DEFAULT_ENCODING } from '#shared/base/encodings.ts'
import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { readMapTask } from '#shared/formats/map/read-map.ts'
import { preloadBuiltInFgds } from '../../assets/definitions.ts'
import { runJob } from '../../platform/jobs.ts'
import sampleUrl from '../../../assets/samples/dm_monastery.map?url'

export const fetchSample = async (): Promise<Uint8Array> => (await fetch(sampleUrl)).bytes()

function* loadSample(signal: AbortSignal): AsyncTask<void> {
  yield* waitFor(preloadBuiltInFgds(signal))
  yield* buildDocumentIndexTask(yield* readMapTask(yield* waitFor(fetchSample()), DEFAULT_ENCODING))
}

/** Reads the sample map and discards it, so that the engine optimizes the reader while the mapper chooses a file. */
export const warmUpReader = once(
  (signal: AbortSignal): void => void runJob(loadSample(signal), { signal }).catch(() => {}),
)

// The entry point of the pool's workers.
import { expose } from 'comlink'
import { WorkerService, type WorkerModule } from '../platform/worker-service.ts'

const LOADERS = import.meta.glob<WorkerModule>('../features/*/worker.ts')

expose(new WorkerService((feature) => LOADERS[`../features/${feature}/worker.ts`]!()))

import { getFileStem } from '#shared/base/file-kinds.ts'
import { formatCount } from '#shared/base/text-format.ts'
import { loadExportImages, type ExportImages } from '#shared/features/export/images.ts'
import { describeKeptFiles, type ModelFormat } from '#shared/features/export/model-files.ts'
import type { ModelOptions } from '#shared/features/export/model.ts'
import { describeOmittedIncludes } from '#shared/formats/map/includes.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { waitForCatalogue } from '../../assets/catalogue.ts'
import { readStarterTexture } from '../../assets/starter.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { createWorkerClient, getCloseSignal } from '../../editor/workers.ts'
import { host } from '../../platform/host.ts'
import { runAsyncJob } from '../../platform/jobs.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { readLightOptions } from '../lighting/light-options.ts'
import { getUsageStore } from '../textures/usage.ts'
import type { ExportReport } from './export-report.ts'

export interface ModelExportOptions extends Pick<ModelOptions, 'scale' | 'keepsOccluded'> {
  readonly format: ModelFormat
  readonly isLit: boolean
}

/** File dialogs append the default extension to a name that has another, such as `room.fbx`. */
const APPENDED_EXTENSION = /\.(?:3ds|blend|bsp|dae|fbx|glb|gltf|map|mdl|obj|ply|smd|stl|usd[acz]?|x3d)\.(?:glb|obj)$/i

const exportWorker = createWorkerClient<typeof import('./worker.ts')>('export')

export async function exportModel(
  session: MapSession,
  subject: 'map' | 'selection',
  { format, isLit, ...geometryOptions }: ModelExportOptions,
): Promise<ExportReport | null> {
  const { doc, selection } = session.getState()
  const file = await chooseFile('save', `${getFileStem(getFileStore(session).getState().name)}.${format}`, format)
  if (!file) return null
  if (APPENDED_EXTENSION.test(file.name))
    throw new Error(`${getFileStem(file.name)}: the name must end in .glb or .obj`)
  const options = { ...geometryOptions, selection: subject === 'map' ? null : selection }
  const problems: string[] = []
  let imageProblems: readonly string[] = []
  const job = { title: `Exporting ${file.name}`, signal: getCloseSignal(session) }
  const model = await runAsyncJob(job, async (signal, onProgress) => {
    async function loadImages(names: string[]): Promise<ExportImages> {
      await waitForCatalogue(session)
      const source = {
        readTextures: (batch: readonly string[]) => host.readTextures(session.id, batch),
        readStarter: readStarterTexture,
      }
      const loaded = await loadExportImages(names, source, () => signal.throwIfAborted())
      imageProblems = loaded.problems
      return loaded.pictures
    }
    const light = isLit ? await readLightOptions(session) : null
    problems.push(...(light?.problems ?? []))
    const lightRequest = light && {
      options: light.options,
      textureNames: [...getUsageStore(session).getState().keys()],
    }
    const call = { session, doc, signal, onProgress }
    return exportWorker.callWithReplica('createModelFiles', [file.name, options, lightRequest, loadImages], call)
  })
  if (!model) return null
  // Outside the job: a write that has started cannot be cancelled.
  problems.push(...imageProblems, ...describeKeptFiles(await host.saveModel(file.handle, model.files)))
  if (subject === 'map') problems.push(...describeOmittedIncludes(doc, 'exported'))
  const counts = `${formatCount(model.faceCount, 'face')} and ${formatCount(model.imageCount, 'texture')}`
  return { summary: `Exported ${counts} to ${file.name}.`, problems }
}

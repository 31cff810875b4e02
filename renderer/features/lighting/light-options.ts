import { isEqual } from 'es-toolkit'
import { createStore, watchStores } from '#shared/base/store.ts'
import { getLightsOption } from '#shared/features/lighting/lights-option.ts'
import type { LightOptions } from '#shared/games/lighting/light-model.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { RadFiles } from '#shared/protocol/compile-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, showNotice } from '../../platform/notices.ts'

const NO_ARGUMENTS: readonly string[] = []

function readSettings(session: MapSession) {
  const { doc } = session.getState()
  const { compile, lightGamma, games } = useApp.getState().settings
  const chain = compile[doc.game]
  const compilerArguments = chain.light?.[compile.profile] ?? NO_ARGUMENTS
  return {
    compilerArguments,
    gamma: getProfile(doc).lightModelNotice ? lightGamma : undefined,
    lightsOption: getLightsOption(doc, compilerArguments),
    // These decide where the host finds `.rad` files.
    chain,
    directories: games[doc.game],
    fileHandle: getFileStore(session).getState().file?.handle,
  }
}

async function readRadFiles(session: MapSession, lightsOption: string | null): Promise<RadFiles> {
  const { doc } = session.getState()
  try {
    const { usesRadFiles } = await getProfile(doc).loadLightModel()
    return usesRadFiles ? await host.readRadFiles(session.id, doc.game, lightsOption) : { texts: [], problems: [] }
  } catch (error) {
    return { texts: [], problems: [getErrorMessage(error)] }
  }
}

/** The options as they are now, with a sentence for each `.rad` file that cannot be read. */
export async function readLightOptions(
  session: MapSession,
): Promise<{ options: LightOptions; problems: readonly string[] }> {
  const { compilerArguments, gamma, lightsOption } = readSettings(session)
  const { texts, problems } = await readRadFiles(session, lightsOption)
  return { options: { compilerArguments, gamma, radFiles: texts }, problems }
}

/** The baker's options for one map: the current compile profile, the gamma setting and the `.rad` files. */
export class LightOptionSource {
  readonly #session: MapSession
  readonly #store = createStore<{ readonly options: LightOptions | null }>({ options: null })
  #requestCount = 0
  #reportedProblems = ''

  constructor(session: MapSession) {
    this.#session = session
  }

  /** `null` until the files have been read. The same object while nothing has changed. */
  getOptions(): LightOptions | null {
    return this.#store.getState().options
  }

  /** Follows the settings until the result is disposed. The files are read again when the window gets the focus. */
  activate(): Disposable {
    const stack = new DisposableStack()
    const refresh = (): void => void this.#refresh()
    addEventListener('focus', refresh)
    stack.defer(() => removeEventListener('focus', refresh))
    stack.use(watchStores(() => readSettings(this.#session), refresh))
    return stack
  }

  async #refresh(): Promise<void> {
    const session = this.#session
    const request = ++this.#requestCount
    const { options, problems } = await readLightOptions(session)
    if (request !== this.#requestCount || session.disposables.disposed) return
    const message = problems.join(' ')
    if (message && message !== this.#reportedProblems) showNotice('warning', message)
    this.#reportedProblems = message
    if (!isEqual(options, this.getOptions())) this.#store.setState({ options })
  }
}

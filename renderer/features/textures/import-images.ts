import pLimit from 'p-limit'
import { formatCount } from '#shared/base/text-format.ts'
import type { Brush } from '#shared/document/brush.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { commitFaces } from '#shared/edit/faces/commit.ts'
import { getImportSize, suggestImportName, validateImportName } from '#shared/formats/images/import-rules.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { getTextureRule } from '#shared/games/tool-textures.ts'
import { getTextureContext, type ImportResult } from '#shared/protocol/asset-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { reloadTexture } from '../../assets/catalogue.ts'
import { runCommand } from '../../commands/registry.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { useApp, waitForSavedSettings } from '../../platform/app-state.ts'
import { awaitDialog } from '../../platform/dialogs.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, showNotice } from '../../platform/notices.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { askQuestion, showMessage } from '../../ui/question-dialog.tsx'
import { showTextureBrowser, UNFILTERED } from './browser-state.ts'
import { setCurrentTexture } from './current-texture.ts'
import { decodeImageFile, hasHoles, resampleImage } from './decode-image.ts'
import { ImportNameDialog, type ImportNameAnswer, type ImportNameProps } from './import-name-dialog.tsx'

/** The face that an image was dropped on, with its brush as it was then. */
interface DropTarget {
  readonly brush: Brush
  readonly face: number
}

interface ImportedTexture {
  readonly name: string
  /** What was stored where, for a notice. */
  readonly summary: string
}

type NamePrompt = Pick<ImportNameProps, 'message' | 'confirmTitle'>

function describeConflict(name: string, { kind, path }: ImportResult): NamePrompt {
  const conflict = `${name} exists already, in ${path}.`
  if (kind === 'exists') return { message: `${conflict} Choose another name, or replace it.`, confirmTitle: 'Replace' }
  if (kind === 'shadowed') return { message: `${conflict} Choose another name.` }
  return {
    message: `${conflict} Choose another name, or override it in all maps of the mod.`,
    confirmTitle: 'Override',
  }
}

/** Stores `image`, and asks for a name until one can be used. Resolves to `null` if the user cancels. */
async function storeImage(session: MapSession, fileName: string, image: ImageBitmap): Promise<ImportedTexture | null> {
  const context = getTextureContext(session.getState().doc)
  const isCutOut = hasHoles(resampleImage(image, getImportSize(context, '', image)))
  let choice: ImportNameAnswer | null = { name: suggestImportName(context, fileName, isCutOut), isConfirmed: false }
  const { tool, contents } = getTextureRule(context, choice.name)
  // A file named skyline.png is not meant to be a sky.
  const isSpecialByAccident = /^[a-z]/.test(choice.name) && (tool !== undefined || contents !== 'solid')
  const nameError = validateImportName(context, choice.name)
  let prompt: NamePrompt | null = nameError ? { message: nameError } : null
  if (!prompt && isSpecialByAccident)
    prompt = {
      message: `The compiler does not treat ${choice.name} as an ordinary texture.`,
      confirmTitle: 'Keep Name',
    }
  let hasConflict = false
  for (;;) {
    if (prompt) {
      const props: ImportNameProps = { game: context.game, fileName, initialName: choice.name, ...prompt }
      choice = await awaitDialog<ImportNameAnswer, ImportNameProps>(ImportNameDialog, props)
      if (!choice) return null
    }
    const { name } = choice
    const size = getImportSize(context, name, image)
    const texture = { name, ...size, bytes: resampleImage(image, size) }
    const result = await host.importTexture(session.id, context, texture, hasConflict && choice.isConfirmed)
    if (result.kind === 'saved') {
      const isResized = size.width !== image.width || size.height !== image.height
      const resizing = isResized
        ? `, resized from ${image.width} × ${image.height} to ${size.width} × ${size.height}`
        : ''
      return { name, summary: `Imported ${name} into ${result.path}${resizing}.` }
    }
    hasConflict = true
    prompt = describeConflict(name, result)
  }
}

async function importImage(session: MapSession, file: File): Promise<ImportedTexture | null> {
  const image = await decodeImageFile(file).catch((error: unknown) => {
    throw new Error(`Could not import ${file.name}: ${getErrorMessage(error)}.`, { cause: error })
  })
  const imported = await storeImage(session, file.name, image).finally(() => image.close())
  if (imported) await reloadTexture(session, imported.name)
  return imported
}

/** Resolves to whether the map can take imported images. If not, it has said why. */
async function checkImportSetup(session: MapSession): Promise<boolean> {
  const { doc } = session.getState()
  if (doc.dialect.extras === 'quake2') {
    await showMessage('Import Image', 'Brushfire does not read or write Quake 2’s textures.')
    return false
  }
  await waitForSavedSettings()
  if (useApp.getState().settings.games[doc.game].modFolder) return true
  const answer = await askQuestion({
    title: 'Import Image',
    message: `Imported images are stored in the mod folder, and ${getProfile(doc).title} has none yet. Choose one, then import again.`,
    answers: ['Set Up Games…', 'Cancel'],
  })
  if (answer === 'Set Up Games…') runCommand('library.games')
  return false
}

const applyToDropTarget = (session: MapSession, { brush, face }: DropTarget, texture: string): Promise<EditResult> =>
  dispatchEdit(session, ({ doc, selection }) =>
    doc.brushes.get(brush.id)?.faceCount === brush.faceCount
      ? commitFaces(doc, selection, 'Apply Texture', [{ brush: brush.id, face, texture }])
      : { error: `Imported ${texture}, but its face has changed since the drop.` },
  )

/** Each import may ask a question, and a dialog replaces the open one. */
const runSerially = pLimit(1)

/** Makes textures of `files`. The first becomes the current one, and is applied to `target`. */
export const importImages = (session: MapSession, files: readonly File[], target?: DropTarget): Promise<void> =>
  runSerially(async () => {
    if (!(await checkImportSetup(session))) return
    const textures: ImportedTexture[] = []
    const errors: string[] = []
    for (const file of files) {
      const imported = await importImage(session, file).catch(
        (error: unknown) => void errors.push(getErrorMessage(error)),
      )
      if (imported) textures.push(imported)
    }
    const [first] = textures
    if (first) {
      setCurrentTexture(session, first.name)
      const result = target ? await applyToDropTarget(session, target, first.name) : showTextureBrowser(UNFILTERED)
      const summary = textures.length === 1 ? first.summary : `Imported ${formatCount(textures.length, 'image')}.`
      if (!result || !('error' in result)) showNotice('info', summary)
    }
    if (errors.length > 0) await showMessage('Import Image', errors.join('\n'))
  })

export async function importChosenImage(session: MapSession): Promise<void> {
  const file = (await checkImportSetup(session)) && (await chooseFile('open', '', 'image'))
  if (!file) return
  const { bytes } = await host.readFile(file.handle)
  await importImages(session, [new File([bytes as Uint8Array<ArrayBuffer>], file.name)])
}

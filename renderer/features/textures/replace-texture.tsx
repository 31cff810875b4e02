import { useMemo, useRef, useState, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { isSelectionEmpty } from '#shared/document/selection.ts'
import { findReplacedFaces, replaceTexture, type ReplaceScope } from '#shared/edit/faces/replace.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { useTextureSize } from '../../assets/sizes.ts'
import { tryDispatchEdit } from '../../editor/dispatch.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { getImmediateError } from '../../platform/edit-queue.ts'
import { showNotice } from '../../platform/notices.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'
import { Select } from '../../ui/select.tsx'
import { useTextureEntries } from './browser-state.ts'
import { isTextureMissing, resolveTypedName } from './entries.ts'
import { TextureNameField } from './texture-name-field.tsx'
import { Thumbnail } from './thumbnail.tsx'
import { getUsageStore } from './usage.ts'

function TexturePreview({ title, name, children }: { title: string; name: string; children: ReactNode }): ReactNode {
  const size = useTextureSize(name)
  const game = useMap(({ doc }) => doc.game)
  const hasNoImage = useSessionStore(
    getCatalogueStore,
    ({ byKey }) => name !== '' && isTextureMissing(game, name, byKey),
  )
  return (
    <div className="replace-side">
      <Thumbnail name={name} size={72} />
      <div>
        <span>{title}</span>
        {children}
        <small>{hasNoImage ? 'No image has this name' : size && `${size.width}×${size.height}`}</small>
      </div>
    </div>
  )
}

export function ReplaceTextureDialog({ from: initialFrom }: { from: string }): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const selection = useMap((state) => state.selection)
  const { locked } = useMap((state) => state.visibility)
  const current = useSessionStore(getToolStore, (state) => state.texture)
  const entries = useTextureEntries()
  const usage = useSessionStore(getUsageStore)
  const used = useMemo(() => entries.filter(({ key }) => usage.has(key)), [entries, usage])
  const [typedFrom, setFrom] = useState(initialFrom)
  const [typedTo, setTo] = useState(current.toLowerCase() === initialFrom.toLowerCase() ? '' : current)
  const [scope, setScope] = useState<ReplaceScope>(isSelectionEmpty(selection) ? 'map' : 'selection')
  const [submitError, setSubmitError] = useState<{ to: string; text: string } | null>(null)
  const [source, target] = [resolveTypedName(doc, used, typedFrom), resolveTypedName(doc, entries, typedTo)]
  // A complete name that the map does not use must not be taken for part of one that it does.
  const isFromComplete = entries.some(({ key }) => key === getTextureKey(typedFrom.trim()))
  const from = 'error' in source || isFromComplete ? typedFrom.trim() : source.name
  const to = 'error' in target ? typedTo.trim() : target.name
  const faces = useMemo(() => findReplacedFaces(doc, selection, scope, from), [doc, selection, scope, from])
  const lockedFaceCount = faces.filter(({ brush }) => locked.has(brush)).length
  const count = faces.length - lockedFaceCount
  const toField = useRef<HTMLInputElement>(null)
  const scopeLabel = scope === 'map' ? 'the map' : 'the selection'

  async function submitReplacement(): Promise<void> {
    if ('error' in target) return setSubmitError({ to, text: target.error })
    const commit = tryDispatchEdit(session, (state) =>
      replaceTexture.asTask(state.doc, state.selection, scope, from, to, state.visibility.locked),
    )
    const text = await getImmediateError(commit)
    if (text) return setSubmitError({ to, text })
    dismissDialog()
    if (!('error' in (await commit)))
      showNotice('info', `Replaced ${from} with ${to} on ${formatCount(count, 'face')}.`)
  }

  return (
    <Modal title="Replace Texture" initialFocus={toField} onDismiss={dismissDialog}>
      <form
        className="dialog-form replace-form"
        onSubmit={(event) => {
          event.preventDefault()
          void submitReplacement()
        }}
      >
        <TexturePreview title="From" name={from}>
          <TextureNameField label="From" value={typedFrom} entries={used} onChange={setFrom} />
        </TexturePreview>
        <TexturePreview title="To" name={to}>
          <TextureNameField ref={toField} label="To" value={typedTo} entries={entries} onChange={setTo} />
        </TexturePreview>
        <div className="settings">
          <span aria-live="polite">
            {faces.length
              ? `${formatCount(count, 'face')} in ${scopeLabel} will change.`
              : `No face in ${scopeLabel} has this texture.`}
            {lockedFaceCount > 0 && ` ${formatCount(lockedFaceCount, 'locked face')} will not.`}
            <small>Shift, scale and rotation stay as they are.</small>
          </span>
          <Select
            label="Replace in"
            value={scope}
            options={[
              ['selection', 'In the selection'],
              ['map', 'In the whole map'],
            ]}
            onChange={setScope}
          />
        </div>
        {submitError?.to === to && (
          <p className="refusal" role="alert">
            {submitError.text}
          </p>
        )}
        <DialogButtons>
          <button className="button primary" disabled={!count || !to || to === from}>
            {lockedFaceCount > 0 ? 'Replace, Skip Locked' : 'Replace'}
          </button>
        </DialogButtons>
      </form>
    </Modal>
  )
}

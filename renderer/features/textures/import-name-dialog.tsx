import { useState, type ReactNode } from 'react'
import { validateImportName } from '#shared/formats/images/import-rules.ts'
import type { GameId } from '#shared/games/game.ts'
import { isSameTexture } from '#shared/games/texture-names.ts'
import { dismissDialog, type AnswerProps } from '../../platform/dialogs.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'

export interface ImportNameProps {
  readonly game: GameId
  readonly fileName: string
  readonly initialName: string
  /** Why `initialName` was not used. */
  readonly message: string
  /** The title of the button that uses `initialName` all the same, if that is possible. */
  readonly confirmTitle?: string
}

export interface ImportNameAnswer {
  readonly name: string
  /** The user pressed the button with `confirmTitle`. */
  readonly isConfirmed: boolean
}

/** Asks for another name for an imported image. Enter never confirms, so it replaces nothing. */
export function ImportNameDialog({
  game,
  fileName,
  initialName,
  message,
  confirmTitle,
  answer,
}: ImportNameProps & AnswerProps<ImportNameAnswer>): ReactNode {
  const [text, setText] = useState(initialName)
  const name = text.trim()
  const isUnchanged = isSameTexture(name, initialName)
  const error = isUnchanged ? null : validateImportName({ game }, name)
  return (
    <Modal title={`Import ${fileName}`} onDismiss={dismissDialog}>
      <p className="dialog-message">{message}</p>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault()
          answer({ name, isConfirmed: false })
        }}
      >
        <input
          aria-label="Texture name"
          autoComplete="off"
          spellCheck={false}
          aria-invalid={error !== null}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {error && (
          <p className="refusal" role="alert">
            {error}
          </p>
        )}
        <DialogButtons>
          <button className="button primary" disabled={isUnchanged || error !== null}>
            Import
          </button>
          {confirmTitle && (
            <button
              type="button"
              className="button"
              disabled={!isUnchanged}
              onClick={() => answer({ name: initialName, isConfirmed: true })}
            >
              {confirmTitle}
            </button>
          )}
        </DialogButtons>
      </form>
    </Modal>
  )
}

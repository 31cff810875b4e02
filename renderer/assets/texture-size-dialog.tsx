import { useState, type ReactNode } from 'react'
import type { TextureSize } from '#shared/base/texture-image.ts'
import { dismissDialog, type AnswerProps } from '../platform/dialogs.ts'
import { evaluateExpression } from '../ui/arithmetic.ts'
import { DialogButtons } from '../ui/dialog-buttons.tsx'
import { Modal } from '../ui/modal.tsx'

const MAX_DIMENSION = 16_384
const FIELDS = ['Width', 'Height'] as const

const isValidDimension = (texels: number): boolean => Number.isInteger(texels) && texels >= 1 && texels <= MAX_DIMENSION

export interface TextureSizeProps {
  readonly texture: string
  /** The size that was typed before. */
  readonly initialSize: TextureSize | undefined
}

export function TextureSizeDialog({
  texture,
  initialSize,
  answer,
}: AnswerProps<TextureSize> & TextureSizeProps): ReactNode {
  const [typed, setTyped] = useState({ Width: `${initialSize?.width ?? ''}`, Height: `${initialSize?.height ?? ''}` })
  const [isRefused, setRefused] = useState(false)
  const size = { width: evaluateExpression(typed.Width), height: evaluateExpression(typed.Height) }
  return (
    <Modal title={`Size of ${texture}`} onDismiss={dismissDialog}>
      <p className="dialog-message">
        Fitting and justifying need the texture’s size, and its image was not found. What you type is kept until you
        quit, and Textures &gt; Set Texture Size corrects it.
      </p>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault()
          if (isValidDimension(size.width) && isValidDimension(size.height)) answer(size)
          else setRefused(true)
        }}
      >
        {FIELDS.map((field) => (
          <label key={field} className="settings">
            {field}
            <input
              inputMode="numeric"
              autoComplete="off"
              placeholder="texels"
              aria-invalid={isRefused && !isValidDimension(evaluateExpression(typed[field]))}
              value={typed[field]}
              onFocus={(event) => event.target.select()}
              onChange={(event) => {
                setTyped({ ...typed, [field]: event.target.value })
                setRefused(false)
              }}
            />
          </label>
        ))}
        {isRefused && (
          <p className="refusal" role="alert">
            Width and height are whole numbers from 1 to {MAX_DIMENSION}.
          </p>
        )}
        <DialogButtons>
          <button className="button primary">OK</button>
        </DialogButtons>
      </form>
    </Modal>
  )
}

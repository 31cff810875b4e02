import { useId, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import { getImmediateError, reportCommitError, type CommitResult } from '../platform/edit-queue.ts'

/** Displayed for each line feed of `value`, which an input element would strip. */
const LINE_BREAK_SYMBOL = '↵'

export interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onKeyDown'> {
  readonly label: string
  /** `null` where the selection has several. */
  readonly value: string | null
  readonly onCommit: (text: string) => CommitResult
  /** For the up and down arrows, while nothing is typed. */
  readonly onArrow?: (sign: number, event: KeyboardEvent) => void
}

/** What is typed counts on Enter or on leaving the field. Esc takes it back. */
export function TextField({ label, value, onCommit, onArrow, ...input }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null)
  const [error, setError] = useState<string | null>(null)
  // Leaving by Enter or Esc blurs the field before it has rendered again.
  const isSettled = useRef(false)
  const [isStepped, setStepped] = useState(false)
  const errorId = useId()

  const errorPrefix = `${label} was not changed. `
  const commit = (): CommitResult => (draft === null || draft === value ? null : onCommit(draft))

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, currentTarget } = event
    if (event.nativeEvent.isComposing) return
    if (onArrow && draft === null && (key === 'ArrowUp' || key === 'ArrowDown')) {
      event.preventDefault()
      setStepped(true)
      onArrow(key === 'ArrowUp' ? 1 : -1, event)
    }
    if (key !== 'Enter' && key !== 'Escape') return
    event.preventDefault()
    if (draft !== null) event.stopPropagation()
    void getImmediateError(key === 'Enter' ? commit() : null, errorPrefix).then((message) => {
      setError(message)
      if (message) return
      isSettled.current = true
      currentTarget.blur()
      isSettled.current = false
    })
  }

  function onBlur(): void {
    if (!isSettled.current) reportCommitError(commit(), errorPrefix)
    setDraft(null)
    setError(null)
    setStepped(false)
  }

  return (
    <span className="field">
      <input
        type="text"
        spellCheck={false}
        autoComplete="off"
        placeholder={value === null ? 'mixed' : undefined}
        {...input}
        aria-label={label}
        aria-invalid={error !== null}
        aria-describedby={error ? errorId : undefined}
        data-done={isStepped && draft === null}
        data-draft={draft !== null}
        value={(draft ?? value ?? '').replaceAll('\n', LINE_BREAK_SYMBOL)}
        onChange={(event) => {
          const text = event.target.value
          setDraft(value?.includes('\n') ? text.replaceAll(LINE_BREAK_SYMBOL, '\n') : text)
          setError(null)
        }}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      {error && (
        <span id={errorId} className="refusal" role="alert">
          {error}
        </span>
      )}
    </span>
  )
}

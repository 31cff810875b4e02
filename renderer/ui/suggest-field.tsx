// oxlint-disable jsx-a11y/prefer-tag-over-role -- A datalist hides what differs from the value, and a pick commits nothing.
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { reportCommitError } from '../platform/edit-queue.ts'
import { TextField, type TextFieldProps } from './text-field.tsx'

const MAX_SUGGESTIONS = 100

interface SuggestFieldProps extends TextFieldProps {
  /** What to offer for the typed text, which is empty until something is typed. */
  readonly suggest: (typed: string) => readonly string[]
  /** Shown when there is nothing at all to offer. */
  readonly whenNone?: string
}

/** The names that hold every word of `typed`. */
export function filterByWords(names: readonly string[], typed: string): string[] {
  const words = typed.toLowerCase().split(' ')
  return names.filter((name) => words.every((word) => name.toLowerCase().includes(word)))
}

/** A text field with a list to pick from, which a click, typing or the down arrow opens. Any other text can be typed. */
export function SuggestField({ suggest, whenNone, ...field }: SuggestFieldProps): ReactNode {
  /** `null` while the list is closed. */
  const [typed, setTyped] = useState<string | null>(null)
  const [active, setActive] = useState(-1)
  // A new field drops what was typed in the old one, which leaving it would commit.
  const [picks, setPicks] = useState(0)
  const id = useId()
  const names = typed === null ? [] : suggest(typed).slice(0, MAX_SUGGESTIONS)

  function show(text: string | null): void {
    setTyped(text)
    setActive(-1)
  }

  function pick(name: string): void {
    show(null)
    setPicks(picks + 1)
    reportCommitError(field.onCommit(name))
  }

  function onKey(event: KeyboardEvent): void {
    const way = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0
    const picked = event.key === 'Enter' ? names[active] : undefined
    if (!way && picked === undefined) return
    event.preventDefault()
    event.stopPropagation()
    if (picked !== undefined) pick(picked)
    else if (typed === null) show('')
    else setActive(Math.max(-1, Math.min(names.length - 1, active + way)))
  }

  return (
    <div className="suggest-field" onKeyDownCapture={onKey} onBlur={() => show(null)}>
      <TextField
        key={picks}
        {...field}
        aria-autocomplete="list"
        aria-controls={names.length ? id : undefined}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        onFocus={(event) => event.target.select()}
        onClick={() => show(typed ?? '')}
        onInput={(event) => show(event.currentTarget.value)}
      />
      {names.length > 0 && (
        <div
          id={id}
          className="menu"
          role="listbox"
          aria-label="Suggestions"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {names.map((name, index) => (
            <div
              key={name}
              id={`${id}-${index}`}
              ref={index === active ? (item) => item?.scrollIntoView({ block: 'nearest' }) : undefined}
              className="menu-item"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={() => pick(name)}
            >
              {name}
            </div>
          ))}
        </div>
      )}
      {typed === '' && names.length === 0 && whenNone && <small className="menu">{whenNone}</small>}
    </div>
  )
}

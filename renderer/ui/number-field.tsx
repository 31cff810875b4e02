import type { MouseEvent as ReactMouseEvent, ReactNode } from 'react'
import { roundFloatError } from '#shared/geometry/tolerances.ts'
import { reportCommitError, type CommitResult } from '../platform/edit-queue.ts'
import { evaluateExpression } from './arithmetic.ts'
import { formatShort } from './format.ts'
import { TextField } from './text-field.tsx'

/** Gives the new value for an old one, so that a step applies to each of several values. */
export type NumberChange = (value: number) => number

interface NumberFieldProps {
  readonly label: string
  /** Shown inside the field. Dragging it scrubs the value. */
  readonly prefix: ReactNode
  /** `null` where the selection has several. */
  readonly value: number | null
  /** Shown for `null`, in place of "mixed". */
  readonly blank?: string
  readonly step: number
  readonly onChange: (change: NumberChange) => CommitResult
  /** Shows a scrub in progress; `null` ends that. */
  readonly onPreview?: (change: NumberChange | null) => void
}

const PIXELS_PER_STEP = 3

function createStepChange(
  step: number,
  stepCount: number,
  keys: { shiftKey: boolean; ctrlKey: boolean },
): NumberChange {
  const amount = stepCount * step * (keys.shiftKey ? 10 : keys.ctrlKey ? 0.1 : 1)
  return (old) => roundFloatError(old + amount)
}

/** The part of a `.number-field` that scrubs its value when dragged. */
export function Scrubber({
  prefix,
  step,
  onChange,
  onPreview,
}: Pick<NumberFieldProps, 'prefix' | 'step' | 'onChange' | 'onPreview'>): ReactNode {
  function scrub(start: ReactMouseEvent): void {
    if (start.button !== 0) return
    const abort = new AbortController()
    const options = { signal: abort.signal, capture: true }
    const countSteps = (event: MouseEvent): number => Math.trunc((event.clientX - start.clientX) / PIXELS_PER_STEP)
    // Zero steps are no change at all: even the identity would give an unset value its default.
    const getChange = (event: MouseEvent): NumberChange | null =>
      countSteps(event) === 0 ? null : createStepChange(step, countSteps(event), event)
    const stop = (event: Event): void => {
      event.preventDefault()
      abort.abort()
      onPreview?.(null)
      const change = event instanceof MouseEvent && getChange(event)
      if (change) reportCommitError(onChange(change))
    }
    addEventListener('mousemove', (event) => onPreview?.(getChange(event)), options)
    addEventListener('mouseup', stop, options)
    addEventListener('keydown', (event) => event.key === 'Escape' && stop(event), options)
  }

  return (
    <span className="scrubber" aria-hidden onMouseDown={scrub}>
      {prefix}
    </span>
  )
}

/** Takes arithmetic. The arrows step it, with Shift by ten steps and with Ctrl by a tenth. */
export function NumberField({
  label,
  prefix,
  value,
  blank = 'mixed',
  step,
  onChange,
  onPreview,
}: NumberFieldProps): ReactNode {
  return (
    <span className="number-field">
      <Scrubber prefix={prefix} step={step} onChange={onChange} onPreview={onPreview} />
      <TextField
        label={label}
        inputMode="decimal"
        placeholder={blank}
        value={value === null ? null : formatShort(value, Math.abs(value) < 1 ? 6 : 3)}
        onFocus={(event) => event.target.select()}
        onArrow={(sign, event) => reportCommitError(onChange(createStepChange(step, sign, event)))}
        onCommit={(text) => {
          const typed = evaluateExpression(text)
          return Number.isNaN(typed) ? 'Type a number, or a sum such as 128/3.' : onChange(() => typed)
        }}
      />
    </span>
  )
}

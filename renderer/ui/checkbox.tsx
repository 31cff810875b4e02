import type { ReactNode } from 'react'

interface CheckboxProps {
  readonly label: string
  readonly title?: string
  /** `null` where the selection has both. */
  readonly checked: boolean | null
  readonly onChange: (checked: boolean) => void
}

export function Checkbox({ label, title, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox" title={title}>
      <input
        type="checkbox"
        checked={checked === true}
        ref={(input) => {
          if (input) input.indeterminate = checked === null
        }}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  )
}

import type { ReactNode } from 'react'

interface SelectProps<Value extends string> {
  readonly label: string
  readonly value: Value
  /** Each value with its title. */
  readonly options: readonly (readonly [Value, string])[]
  readonly onChange: (value: Value) => void
}

export function Select<const Value extends string>({ label, value, options, onChange }: SelectProps<Value>): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      {options.map(([option, title]) => (
        <option key={option} value={option}>
          {title}
        </option>
      ))}
    </select>
  )
}

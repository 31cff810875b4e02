import type { ReactNode } from 'react'
import { SETTING_RANGES, type Settings } from '#shared/protocol/settings.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { NumberField } from '../../ui/number-field.tsx'
import { Select } from '../../ui/select.tsx'

type SettingKey<Value> = { [Name in keyof Settings]: Settings[Name] extends Value ? Name : never }[keyof Settings]

interface SettingRowProps {
  readonly label: string
  readonly note?: string
}

export function SettingRow({ label, note, children }: SettingRowProps & { children: ReactNode }): ReactNode {
  return (
    <div className="setting">
      <span>
        {label} {note && <small>{note}</small>}
      </span>
      {children}
    </div>
  )
}

export function NumberSetting({
  name,
  unit,
  step,
  ...row
}: SettingRowProps & { name: keyof typeof SETTING_RANGES; unit: string; step: number }): ReactNode {
  const value = useApp(({ settings }) => settings[name])
  const [min, max] = SETTING_RANGES[name]
  return (
    <SettingRow {...row}>
      <NumberField
        label={row.label}
        prefix={unit}
        value={value}
        step={step}
        onChange={(change) => {
          const next = Number.isInteger(step) ? Math.round(change(value)) : change(value)
          if (!(next >= min && next <= max)) return `Type a number from ${min} to ${max}.`
          updateSettings({ [name]: next })
          return null
        }}
      />
    </SettingRow>
  )
}

export function ChoiceSetting<Name extends SettingKey<string>>({
  name,
  options,
  ...row
}: SettingRowProps & { name: Name; options: readonly (readonly [Settings[Name], string])[] }): ReactNode {
  const value = useApp(({ settings }) => settings[name])
  return (
    <SettingRow {...row}>
      <Select label={row.label} value={value} options={options} onChange={(next) => updateSettings({ [name]: next })} />
    </SettingRow>
  )
}

export function SwitchSetting({ name, ...row }: SettingRowProps & { name: SettingKey<boolean> }): ReactNode {
  const value = useApp(({ settings }) => settings[name])
  return (
    <SettingRow {...row}>
      <input
        type="checkbox"
        aria-label={row.label}
        checked={value}
        onChange={({ target }) => updateSettings({ [name]: target.checked })}
      />
    </SettingRow>
  )
}

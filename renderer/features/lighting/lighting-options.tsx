import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { joinOptions } from '#shared/features/compile/option-text.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { useApp } from '../../platform/app-state.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { Select } from '../../ui/select.tsx'
import { updateCompileSettings } from '../compile/compile-state.ts'
import { NumberSetting, SettingRow } from '../preferences/setting-rows.tsx'
import { toggleStyles } from './commands.ts'
import { getLightingStore } from './lighting-state.ts'

function SwitchableLights(): ReactNode {
  const session = useSession()
  const styles = useSessionStore(getLightingStore, (state) => state.switchableStyles)
  const toggledStyles = useSessionStore(getLightingStore, (state) => state.toggledStyles)
  if (styles.length === 0) return null
  return (
    <fieldset>
      <legend>Switchable lights</legend>
      {styles.map(({ style, startsOff, entityIds }) => (
        <Checkbox
          key={`${typeof style} ${style}`}
          label={typeof style === 'number' ? `Style ${style}` : style}
          title={`${formatCount(entityIds.length, 'light')}, ${startsOff ? 'off' : 'on'} when the map starts`}
          checked={startsOff === toggledStyles.includes(style)}
          onChange={() => toggleStyles(session, [style])}
        />
      ))}
    </fieldset>
  )
}

export function LightingOptions(): ReactNode {
  const { id: game, lightModelNotice } = useMap(({ doc }) => getProfile(doc))
  const compile = useApp(({ settings }) => settings.compile)
  const lightOnly = useWorkspace((state) => state.lightOnly)
  const showFog = useWorkspace((state) => state.showFog)
  return (
    <>
      <Checkbox
        label="Light only"
        checked={lightOnly}
        onChange={(checked) => useWorkspace.setState({ lightOnly: checked })}
      />
      <Checkbox label="Fog" checked={showFog} onChange={(checked) => useWorkspace.setState({ showFog: checked })} />
      <SettingRow
        label="Compile profile"
        note={joinOptions(compile[game].light?.[compile.profile] ?? []) || 'Default options'}
      >
        <Select
          label="Compile profile"
          value={compile.profile}
          options={[
            ['fast', 'Fast'],
            ['final', 'Final'],
          ]}
          onChange={(profile) => updateCompileSettings({ profile })}
        />
      </SettingRow>
      {lightModelNotice && (
        <NumberSetting name="lightGamma" label="Gamma" note={lightModelNotice} unit="γ" step={0.1} />
      )}
      <SwitchableLights />
    </>
  )
}

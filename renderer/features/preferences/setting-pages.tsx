import type { ReactNode } from 'react'
import { ENCODINGS } from '#shared/base/encodings.ts'
import { useApp } from '../../platform/app-state.ts'
import { ChoiceSetting, NumberSetting, SettingRow, SwitchSetting } from './setting-rows.tsx'

export function GeneralPage(): ReactNode {
  return (
    <>
      <ChoiceSetting
        name="theme"
        label="Theme"
        options={[
          ['dark', 'Dark'],
          ['light', 'Light'],
        ]}
      />
      <NumberSetting
        name="textureScale"
        label="Texture scale"
        note="Of new faces in Nightfire maps"
        unit="×"
        step={0.05}
      />
      <ChoiceSetting
        name="textureFilter"
        label="Texture filter"
        note="Nearest shows each texel as a square"
        options={[
          ['smooth', 'Smooth'],
          ['nearest', 'Nearest'],
        ]}
      />
      <NumberSetting
        name="lightGamma"
        label="Nightfire light gamma"
        note="For the lit view. The compiler’s own value is uncertain"
        unit="γ"
        step={0.1}
      />
      <ChoiceSetting
        name="encoding"
        label="Text encoding"
        note="Of maps that you open from now on"
        options={ENCODINGS.map((encoding) => [encoding, encoding])}
      />
    </>
  )
}

export function NavigationPage(): ReactNode {
  return (
    <>
      <NumberSetting
        name="fieldOfView"
        label="Field of view"
        note="Across a 4:3 view; a wider one shows more"
        unit="°"
        step={1}
      />
      <NumberSetting name="flightSpeed" label="Flight speed" note="In units a second" unit="u" step={20} />
      <NumberSetting
        name="lookSpeed"
        label="Look speed"
        note="Of looking and orbiting with the mouse"
        unit="×"
        step={0.1}
      />
      <NumberSetting
        name="wheelSpeed"
        label="Wheel speed"
        note="Of zooming, and of flying by the wheel"
        unit="×"
        step={0.1}
      />
      <SwitchSetting name="invertLook" label="Invert looking" note="Pushing the mouse away looks down" />
      <SwitchSetting name="invertPan" label="Invert panning" note="The camera follows the mouse, not the map" />
      <SwitchSetting name="invertWheel" label="Invert the wheel" note="Turning it away zooms out" />
      <SwitchSetting name="showCamera" label="Show the 3D camera" note="As a marker in the 2D views" />
    </>
  )
}

export function SavingPage(): ReactNode {
  const dataDirectory = useApp((state) => state.dataDirectory)
  return (
    <>
      <SettingRow label="Autosave" note="A crash loses at most two seconds of work">
        <span>Always on</span>
      </SettingRow>
      <NumberSetting
        name="keptSaves"
        label="Earlier saves to keep"
        note="For each map, besides hourly and daily ones"
        unit="#"
        step={1}
      />
      <label className="one-field">
        Data folder
        <input readOnly value={dataDirectory} onFocus={({ target }) => target.select()} />
      </label>
      <small>
        It holds autosaves, earlier saves and these settings. To use another, set BRUSHFIRE_HOME before starting.
      </small>
    </>
  )
}

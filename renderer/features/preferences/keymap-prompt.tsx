import type { ReactNode } from 'react'
import { KEYMAP_IDS } from '#shared/protocol/settings.ts'
import { PRESETS } from '../../commands/presets.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'

/** Shown until it is answered. It blocks nothing: Hammer's keys work meanwhile. */
export function KeymapPrompt(): ReactNode {
  const isChosen = useApp((state) => state.settings.keymap !== null)
  if (isChosen) return null
  return (
    <div className="keymap-offer">
      <span>
        Keys <span>and mouse</span> as in
      </span>
      {KEYMAP_IDS.map((keymap) => (
        <button key={keymap} className="button" onClick={() => updateSettings({ keymap })}>
          {PRESETS[keymap].title}
        </button>
      ))}
    </div>
  )
}

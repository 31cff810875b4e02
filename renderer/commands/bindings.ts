import type { KeymapId, Settings } from '#shared/protocol/settings.ts'
import type { FlightKeys } from './flight-keys.ts'
import { MODIFIERS, MOUSE_ACTIONS, type MouseMap } from './mouse-map.ts'
import { PRESETS, type KeyBindings } from './presets.ts'

export const getKeymapId = ({ keymap }: Settings): KeymapId => keymap ?? 'hammer'

const getKeymapPreset = (settings: Settings): (typeof PRESETS)[KeymapId] => PRESETS[getKeymapId(settings)]

/** The preset's keys, with the mapper's own over them. */
export const getKeyBindings = (settings: Settings): KeyBindings => ({
  ...getKeymapPreset(settings).keys,
  ...settings.rebindings[getKeymapId(settings)].keys,
})

export const getFlightKeys = (settings: Settings): FlightKeys => ({
  ...getKeymapPreset(settings).flight,
  ...settings.rebindings[getKeymapId(settings)].flight,
})

export function getMouseMap(settings: Settings): MouseMap {
  const own = Object.entries(settings.rebindings[getKeymapId(settings)].mouse).filter(
    ([action, keys]) => action in MOUSE_ACTIONS && MODIFIERS.some((known) => known === keys),
  )
  return { ...getKeymapPreset(settings).mouse, ...Object.fromEntries(own) }
}

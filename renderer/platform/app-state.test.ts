import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { SETTINGS_DECLINED } from '#shared/protocol/compile-settings.ts'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { updateSettings, useApp } from './app-state.ts'
import { host } from './host.ts'
import { useNotices } from './notices.ts'

vi.mock('./host.ts', () => ({ host: { start: vi.fn(), saveSettings: vi.fn() } }))

test.each([
  [SETTINGS_DECLINED, 'wine'],
  ['the disk is full', '/opt/wine'],
])('after "%s", the page has wine=%s and shows the error', async (cause, expected) => {
  const settings = settingsSchema.parse({})
  useApp.setState({ settings })
  host.start.mockResolvedValue({ settings })
  host.saveSettings.mockRejectedValue(new Error(`Could not save the settings: ${cause}.`))
  updateSettings({ compile: { ...settings.compile, wine: '/opt/wine' } })
  await setImmediate()
  expect(useApp.getState().settings.compile.wine).toBe(expected)
  expect(JSON.stringify(useNotices.getState())).toContain(cause)
})

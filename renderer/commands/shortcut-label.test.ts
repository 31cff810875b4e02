import { expect, test, vi } from 'vitest'
import { useApp } from '../platform/app-state.ts'
import { formatShortcut } from './shortcut-label.ts'

vi.mock('../platform/host.ts', () => ({}))

test.each([
  ['macos', 'Ctrl+Shift+S', '⌘⇧S'],
  ['macos', 'Ctrl+H', '⌃H'],
  ['macos', 'Ctrl+M', '⌃M'],
  ['windows', 'Ctrl+H', 'Ctrl+H'],
])('on %s, %s is shown as %s', (platform, shortcut, expected) => {
  useApp.setState({ platform })
  expect(formatShortcut(shortcut)).toBe(expected)
})

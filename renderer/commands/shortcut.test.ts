import { beforeEach, expect, test, vi } from 'vitest'
import { getEventShortcut, NO_SHORTCUT } from './shortcut.ts'

class TextInput {
  type = 'text'
}

beforeEach(() => {
  vi.stubGlobal('HTMLInputElement', TextInput)
  vi.stubGlobal('HTMLTextAreaElement', TextInput)
})

test.each([
  ['English', { key: 's', code: 'KeyS', ctrlKey: true }, 'Ctrl+S'],
  ['macOS', { key: 'z', code: 'KeyZ', metaKey: true, shiftKey: true }, 'Ctrl+Shift+Z'],
  ['macOS with Option', { key: 'µ', code: 'KeyM', altKey: true }, 'Alt+M'],
  ['German', { key: 'z', code: 'KeyY', ctrlKey: true }, 'Ctrl+Z'],
  ['German with AltGr', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, '['],
  ['Windows with AltGr', { key: 'í', code: 'KeyI', altGraph: true }, 'Ctrl+Alt+I'],
  ['AltGr with Shift', { key: '◊', code: 'KeyV', altGraph: true, shiftKey: true }, 'Ctrl+Alt+Shift+V'],
  ['AltGr that types ASCII on a letter key', { key: '@', code: 'KeyV', altGraph: true }, 'Ctrl+Alt+V'],
  ['AltGr that types a dead key', { key: 'Dead', code: 'KeyA', altGraph: true }, 'Ctrl+Alt+A'],
  ['AltGr with a digit', { key: '²', code: 'Digit2', altGraph: true }, 'Ctrl+Alt+2'],
  ['a bracket that needs AltGr', { key: ']', code: 'Digit9', altGraph: true }, ']'],
  ['other punctuation that needs AltGr', { key: '~', code: 'BracketRight', altGraph: true }, '~'],
  ['AltGr in a text field', { key: 'ł', code: 'KeyK', altGraph: true, target: new TextInput() }, NO_SHORTCUT],
  ['Option reported as AltGraph', { key: 'µ', code: 'KeyM', altKey: true, altGraph: true }, 'Alt+M'],
  ['Hide on macOS', { key: 'h', code: 'KeyH', metaKey: true }, NO_SHORTCUT],
  ['Hide Others on macOS', { key: '˙', code: 'KeyH', metaKey: true, altKey: true }, NO_SHORTCUT],
  ['Minimize on macOS', { key: 'm', code: 'KeyM', metaKey: true }, NO_SHORTCUT],
  ['Control on macOS', { key: 'h', code: 'KeyH', ctrlKey: true }, 'Ctrl+H'],
  ['French digits', { key: '&', code: 'Digit1' }, '1'],
  ['Russian', { key: 'Ы', code: 'KeyS', shiftKey: true }, 'Shift+S'],
  ['Russian brackets', { key: 'х', code: 'BracketLeft' }, '['],
  ['Greek', { key: ';', code: 'KeyQ' }, 'Q'],
  ['an input method', { key: 'Process', code: 'KeyV' }, 'V'],
  ['named keys', { key: 'ArrowLeft', code: 'ArrowLeft', altKey: true }, 'Alt+Left'],
  ['the space bar', { key: ' ', code: 'Space', ctrlKey: true }, 'Ctrl+Space'],
])('%s', (_, event, shortcut) => {
  const getModifierState = (modifier) => modifier === 'AltGraph' && event.altGraph === true
  expect(getEventShortcut({ ...event, getModifierState })).toBe(shortcut)
})

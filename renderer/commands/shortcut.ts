import { isTextField } from '../ui/focus.ts'
import { getModifierNames } from './mouse-map.ts'

const SYMBOLS_BY_CODE: Readonly<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Minus: '-',
  Equal: '=',
  Semicolon: ';',
  Quote: "'",
  Backquote: '`',
}

/** What an English keyboard has on the key with this code. */
export const formatKeyCode = (code: string): string => SYMBOLS_BY_CODE[code] ?? code.replace(/^(?:Key|Digit|Arrow)/, '')

interface KeyPress extends Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'target'
> {
  getModifierState(modifier: 'AltGraph'): boolean
}

/** With Command, macOS has these for Hide, Hide Others, Minimize and Quit. There they are pressed with Control. */
export const MACOS_RESERVED_SHORTCUTS: ReadonlySet<string> = new Set(['Ctrl+H', 'Ctrl+Alt+H', 'Ctrl+M', 'Ctrl+Q'])

/** What `getEventShortcut` returns for a key press that belongs to the system or to a text field. No command has it. */
export const NO_SHORTCUT = ''

/** Windows reports Ctrl+Alt as AltGraph, with neither modifier, if the layout has a character for the combination. */
export const isAltGraphPressed = (event: KeyPress): boolean => !event.altKey && event.getModifierState('AltGraph')

/**
 * Such as `Ctrl+Shift+S`. The key counts by its own letter or sign or, where that is not Latin, by the one that its
 * place has on an English keyboard. Digits always count by place, since some layouts need Shift for them.
 */
export function getEventShortcut(event: KeyPress): string {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event
  // Some layouts need AltGr, Option or Shift for these.
  if (/^[[\]+]$/.test(key)) return key
  const isLatin =
    /^[!-~]$/.test(key) && !code.startsWith('Digit') && (/[a-z]/i.test(key) || !code.startsWith('Key') || key === ',')
  const isNamed = key.length > 1 && !/^(?:Dead|Process|Unidentified)$/.test(key)
  const name = isNamed
    ? key.replace(/^Arrow/, '').replace('Escape', 'Esc')
    : isLatin
      ? key.toUpperCase()
      : formatKeyCode(code)
  // If the name is the punctuation that AltGr produced, AltGr is part of the key and not a modifier.
  const isCtrlAlt = isAltGraphPressed(event) && !(isLatin && /[^a-z]/i.test(key))
  if (isCtrlAlt && !isNamed && isTextField(event.target)) return NO_SHORTCUT
  const modifiers = { ctrl: ctrlKey || metaKey || isCtrlAlt, alt: altKey || isCtrlAlt, shift: shiftKey }
  const shortcut = [...getModifierNames(modifiers), name].join('+')
  return metaKey && !ctrlKey && MACOS_RESERVED_SHORTCUTS.has(shortcut) ? NO_SHORTCUT : shortcut
}

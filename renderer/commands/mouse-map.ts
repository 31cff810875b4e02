/** Where a drag in the select tool begins. Actions that begin in different places may share their keys. */
type DragOrigin = 'selection' | 'elsewhere' | 'under way'

export const MOUSE_ACTIONS = {
  clone: ['Clone the selection', 'selection'],
  pushFace: ['Move a face of the selection', 'selection'],
  splitFace: ['Extrude or split a face', 'selection'],
  marquee: ['Select by marquee', 'elsewhere'],
  paint: ['Select by painting', 'elsewhere'],
  draw: ['Draw a shape, with nothing selected', 'elsewhere'],
  axisLock: ['Keep a move to one axis', 'under way'],
} as const satisfies Record<string, readonly [title: string, DragOrigin]>

export type MouseAction = keyof typeof MOUSE_ACTIONS

export const MODIFIERS = ['none', 'Ctrl', 'Shift', 'Alt', 'Ctrl+Shift', 'Ctrl+Alt', 'Alt+Shift', 'off'] as const

/** The keys that are held for each action of the left button. */
export type MouseMap = Readonly<Record<MouseAction, (typeof MODIFIERS)[number]>> & {
  /** Whether a click on the selection in a 2D view goes on to the next kind of handles, as in Hammer. */
  readonly clickCyclesHandles: boolean
}

interface ModifierKeys {
  readonly ctrl: boolean
  readonly shift: boolean
  readonly alt: boolean
}

export const getModifierNames = ({ ctrl, alt, shift }: ModifierKeys): string[] =>
  [ctrl && 'Ctrl', alt && 'Alt', shift && 'Shift'].filter((name) => typeof name === 'string')

/** Whether just the action's keys are held. */
export const matchesModifiers = (mouse: MouseMap, action: MouseAction, keys: ModifierKeys): boolean =>
  (getModifierNames(keys).join('+') || 'none') === mouse[action]

/** Whether the action's keys are among those held. */
export const includesModifiers = (mouse: MouseMap, action: MouseAction, keys: ModifierKeys): boolean =>
  mouse[action].split('+').every((name) => getModifierNames(keys).includes(name))

import { createGlobalStore } from '../platform/stores.ts'
import type { Point } from './view.ts'

export interface ContextMenu {
  readonly source: '3d' | '2d' | 'uv'
  /** What it was opened on, which gets the keys back. */
  readonly owner: HTMLElement
  /** From the owner's top left corner. */
  readonly at: Point
}

/** The open menu of a view or of the UV editor. */
export const useContextMenu = createGlobalStore<{ readonly menu: ContextMenu | null }>({ menu: null })

export const showContextMenu = (menu: ContextMenu | null): void => useContextMenu.setState({ menu })

export const hasContextMenu = (): boolean => useContextMenu.getState().menu !== null

import { createContext, use, useMemo } from 'react'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { useSessionStore, useMap } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { createGlobalStore } from '../../platform/stores.ts'
import { appendUsedEntries, listLibraryEntries, type TextureEntry } from './entries.ts'
import { getUsageStore } from './usage.ts'

export type TextureFilter = 'all' | 'used' | 'missing' | 'recent' | 'favourites'

interface BrowserState {
  readonly query: string
  /** Empty for all of them. */
  readonly directory: string
  readonly filter: TextureFilter
  /** The least width of a thumbnail. They grow to fill their row. */
  readonly tileSize: number
  /** As `tileSize`, in the full-window browser. */
  readonly fullWindowTileSize: number
  readonly showsProblems: boolean
  /** The search field takes the focus, and clears this. */
  readonly isFocusRequested: boolean
}

export const UNFILTERED = { query: '', directory: '', filter: 'all' } as const

/** Outlives the browser, which exists only while its tab is shown. */
export const useTextureBrowser = createGlobalStore<BrowserState>({
  ...UNFILTERED,
  tileSize: 80,
  fullWindowTileSize: 128,
  showsProblems: false,
  isFocusRequested: false,
})

/** Whether the browser fills the window, as opposed to the inspector's tab. */
export const FullWindowContext = createContext(false)

export function useTileSize(): [tileSize: number, setTileSize: (tileSize: number) => void] {
  const field = use(FullWindowContext) ? 'fullWindowTileSize' : 'tileSize'
  return [useTextureBrowser((state) => state[field]), (tileSize) => useTextureBrowser.setState({ [field]: tileSize })]
}

export function showTextureBrowser(change: Partial<BrowserState>): void {
  useTextureBrowser.setState(change)
  useWorkspace.setState({ inspectorTab: 'textures' })
}

/** Every texture that the active map could use or does use. */
export function useTextureEntries(): readonly TextureEntry[] {
  const catalogue = useSessionStore(getCatalogueStore, (state) => state.catalogue)
  const usage = useSessionStore(getUsageStore)
  const library = useMemo(() => listLibraryEntries(catalogue), [catalogue])
  const game = useMap(({ doc }) => doc.game)
  return useMemo(() => appendUsedEntries(game, library, usage), [game, library, usage])
}

import { createGlobalStore } from '../../platform/stores.ts'
import type { ManualLocation } from './pages.ts'

interface ManualState {
  readonly location: ManualLocation
  /** How far the page has been scrolled, or `null` right after navigation. */
  readonly scrollTop: number | null
}

/** Outlives the dialog, so that the manual reopens at the same position. */
export const useManualState = createGlobalStore<ManualState>({
  location: { path: 'docs/first-map.md', heading: '' },
  scrollTop: null,
})

export const navigateManual = (location: ManualLocation): void => useManualState.setState({ location, scrollTop: null })

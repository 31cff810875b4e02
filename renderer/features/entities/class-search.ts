import { flushSync } from 'react-dom'
import { useWorkspace } from '../../editor/workspace.ts'

export const CLASS_SEARCH_ID = 'class-search'

/** Shows the browser, ready for typing. */
export function showClassBrowser(): void {
  flushSync(() => useWorkspace.setState({ inspectorTab: 'classes' }))
  document.querySelector<HTMLInputElement>(`.inspector .${CLASS_SEARCH_ID}`)?.select()
}

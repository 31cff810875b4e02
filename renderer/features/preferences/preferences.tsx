import { Tabs } from '@base-ui/react/tabs'
import { useRef, type ReactNode } from 'react'
import { dismissDialog } from '../../platform/dialogs.ts'
import { Modal } from '../../ui/modal.tsx'
import { ColoursPage } from './colours-page.tsx'
import { GamesPage } from './games-page.tsx'
import { KeysPage } from './keys-page.tsx'
import { GeneralPage, NavigationPage, SavingPage } from './setting-pages.tsx'

const PAGES = [
  ['general', 'General', GeneralPage],
  ['games', 'Games', GamesPage],
  ['keys', 'Keys and Mouse', KeysPage],
  ['navigation', 'Navigation', NavigationPage],
  ['colours', 'Colours', ColoursPage],
  ['saving', 'Saving', SavingPage],
] as const

export type PreferencesPage = (typeof PAGES)[number][0]

export function Preferences({ page }: { page: PreferencesPage }): ReactNode {
  const root = useRef<HTMLDivElement>(null)
  const getInitialFocus = (): HTMLElement | null =>
    root.current!.querySelector(page === 'keys' ? 'input' : '[role=tab][aria-selected=true]')
  return (
    <Modal title="Preferences" className="preferences" initialFocus={getInitialFocus} onDismiss={dismissDialog}>
      <Tabs.Root ref={root} className="preference-pages" defaultValue={page} orientation="vertical">
        <Tabs.List className="page-list" aria-label="Pages" activateOnFocus>
          {PAGES.map(([name, title]) => (
            <Tabs.Tab key={name} value={name}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {PAGES.map(([name, , Page]) => (
          <Tabs.Panel key={name} value={name} className="preference-page" tabIndex={-1}>
            <Page />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
      <div className="dialog-buttons">
        <small>Changes take effect at once.</small>
        <button className="button primary" onClick={dismissDialog}>
          Done
        </button>
      </div>
    </Modal>
  )
}

import { X } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { version } from '../../../package.json'
import { dismissDialog } from '../../platform/dialogs.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { Modal } from '../../ui/modal.tsx'
import { ManualPage } from './manual-page.tsx'
import { navigateManual, useManualState } from './manual-state.ts'
import { CONTENTS, PAGES } from './pages.ts'
import './manual.css'

function TableOfContents(): ReactNode {
  const current = useManualState(({ location }) => location.path)
  const [search, setSearch] = useState('')
  const words = search.toLowerCase().split(/\s+/)
  const found = CONTENTS.filter(({ path }) => words.every((word) => PAGES.get(path)?.toLowerCase().includes(word)))
  return (
    <nav aria-label="Contents">
      <input
        aria-label="Search the manual"
        placeholder="Search the manual"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div>
        {found.map(({ title, path }) => (
          <button
            key={path}
            aria-current={path === current && 'page'}
            onClick={() => navigateManual({ path, heading: '' })}
          >
            {title}
          </button>
        ))}
        {found.length === 0 && <p className="empty-state">No page has all these words. Try fewer.</p>}
      </div>
    </nav>
  )
}

export default function Manual(): ReactNode {
  const page = useRef<HTMLElement>(null)
  return (
    <Modal title={`Brushfire ${version} Manual`} className="manual" initialFocus={page} onDismiss={dismissDialog}>
      <IconButton icon={X} title="Close the Manual" onClick={dismissDialog} />
      <TableOfContents />
      <ManualPage ref={page} />
    </Modal>
  )
}

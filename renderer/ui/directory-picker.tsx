import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { DirectoryListing } from '#shared/protocol/host-api.ts'
import { host } from '../platform/host.ts'
import { getErrorMessage } from '../platform/notices.ts'
import { DialogButtons } from './dialog-buttons.tsx'
import { DirectoryView } from './directory-view.tsx'
import { Modal } from './modal.tsx'

interface DirectoryPickerProps {
  readonly title: string
  readonly start: string | null
  /** With this, a file of that kind is chosen in place of a folder. */
  readonly extension?: 'fgd'
  /** `null` if it was cancelled. */
  readonly onResult: (path: string | null) => void
}

/** Stands in for the system's folder dialog, which a browser cannot give a path from. */
export function DirectoryPicker({ title, start, extension, onResult }: DirectoryPickerProps): ReactNode {
  const [listing, setListing] = useState<DirectoryListing | null>(null)
  const [typed, setTyped] = useState('')
  const [problem, setProblem] = useState<string | null>(null)
  const field = useRef<HTMLInputElement>(null)

  function attempt(work: Promise<unknown>): void {
    setProblem(null)
    work.catch((error: unknown) => setProblem(getErrorMessage(error)))
  }

  useEffect(() => {
    host
      .listDirectory(extension && start ? start.replace(/[^\\/]*$/, '') : start, extension)
      .catch(() => host.listDirectory(null, extension))
      .then(setListing, (error: unknown) => setProblem(getErrorMessage(error)))
  }, [start, extension])

  async function choose(name: string): Promise<void> {
    const { path } = listing ?? (await host.listDirectory(null))
    const picked = await host.pickPath(path, name.trim() || '.')
    if (picked.kind === 'folder')
      return extension ? setListing(await host.listDirectory(picked.path, extension)) : onResult(picked.path)
    const { file } = picked
    const found =
      extension &&
      (await host.listDirectory(file.directory, extension)).entries.find((entry) => entry.name === file.name)
    if (found) onResult(found.path)
    else setProblem(`There is no ${extension ? 'FGD' : 'folder'} named ${file.name} in ${file.directory}.`)
  }

  return (
    <Modal title={title} className="picker" initialFocus={field} onDismiss={() => onResult(null)}>
      <DirectoryView
        listing={listing}
        files="FGDs"
        selected={typed}
        onDirectory={(path) => attempt(host.listDirectory(path, extension).then(setListing))}
        onFile={extension && ((name, confirmed) => (confirmed ? attempt(choose(name)) : setTyped(name)))}
      />
      <form
        onSubmit={(event) => {
          event.preventDefault()
          attempt(choose(typed))
        }}
      >
        <input
          ref={field}
          aria-label={extension ? 'File name' : 'Folder name'}
          placeholder={extension ? 'File name or path' : 'This folder, or type a name or path'}
          spellCheck={false}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {problem && (
          <p className="refusal" role="alert">
            {problem}
          </p>
        )}
        <DialogButtons onCancel={() => onResult(null)}>
          <button className="button primary">{extension ? 'Choose File' : 'Choose Folder'}</button>
        </DialogButtons>
      </form>
    </Modal>
  )
}

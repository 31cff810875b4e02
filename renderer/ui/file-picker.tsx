import { useEffect, useRef, useState, type ReactNode } from 'react'
import { FILE_KINDS, isFileOfKind, type FileKind } from '#shared/base/file-kinds.ts'
import type { DirectoryListing, FileRef } from '#shared/protocol/host-api.ts'
import { dismissDialog, type AnswerProps } from '../platform/dialogs.ts'
import { host } from '../platform/host.ts'
import { getErrorMessage } from '../platform/notices.ts'
import { DialogButtons } from './dialog-buttons.tsx'
import { DirectoryView } from './directory-view.tsx'
import { Modal } from './modal.tsx'

export interface FilePickerProps {
  readonly purpose: 'open' | 'save'
  readonly suggestedName: string
  readonly fileKind: FileKind
}

/** Stands in for the system's file dialog, which a browser cannot give a path from. */
export function FilePicker({
  purpose,
  suggestedName,
  fileKind,
  answer,
}: FilePickerProps & AnswerProps<FileRef>): ReactNode {
  const [listing, setListing] = useState<DirectoryListing | null>(null)
  const [name, setName] = useState(suggestedName)
  const [problem, setProblem] = useState<string | null>(null)
  const [toReplace, setToReplace] = useState<FileRef | null>(null)
  const field = useRef<HTMLInputElement>(null)
  const { singular, plural, extensions } = FILE_KINDS[fileKind]
  const verb = purpose === 'open' ? 'Open' : 'Save'

  function attempt(work: Promise<unknown>): void {
    setProblem(null)
    setToReplace(null)
    work.catch((error: unknown) => setProblem(getErrorMessage(error)))
  }

  useEffect(() => {
    host.listDirectory(null, fileKind).then(setListing, (error: unknown) => setProblem(getErrorMessage(error)))
  }, [fileKind])

  async function choose(typed: string): Promise<void> {
    const directory = (listing ?? (await host.listDirectory(null, fileKind))).path
    let picked = await host.pickPath(directory, typed)
    if (picked.kind === 'file' && !picked.exists && !isFileOfKind(picked.file.name, fileKind)) {
      picked = await host.pickPath(picked.file.directory, `${picked.file.name}.${extensions[0]}`)
    }
    if (picked.kind === 'folder') {
      setListing(await host.listDirectory(picked.path, fileKind))
      setName(suggestedName)
    } else if (purpose === 'open' && !picked.exists)
      setProblem(`There is no ${picked.file.name} in ${picked.file.directory}.`)
    else if (purpose === 'save' && picked.exists) setToReplace(picked.file)
    else answer(picked.file)
  }

  return (
    <Modal title={`${verb} ${singular}`} className="picker" initialFocus={field} onDismiss={dismissDialog}>
      <DirectoryView
        listing={listing}
        files={plural}
        selected={name}
        onDirectory={(path) => attempt(host.listDirectory(path, fileKind).then(setListing))}
        onFile={(file, confirmed) => {
          setName(file)
          attempt(confirmed ? choose(file) : Promise.resolve())
        }}
      />
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (toReplace) answer(toReplace)
          else if (name.trim()) attempt(choose(name))
        }}
      >
        <input
          ref={field}
          aria-label="File name"
          placeholder="File name or path"
          spellCheck={false}
          autoComplete="off"
          value={name}
          onFocus={(event) => event.target.select()}
          onChange={(event) => {
            setName(event.target.value)
            attempt(Promise.resolve())
          }}
        />
        {(problem ?? toReplace) && (
          <p className="refusal" role="alert">
            {problem ?? `${toReplace!.name} exists already. Replace it?`}
          </p>
        )}
        <DialogButtons>
          <button className="button primary">{toReplace ? 'Replace' : verb}</button>
        </DialogButtons>
      </form>
    </Modal>
  )
}

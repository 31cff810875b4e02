import { ArrowUp, File, Folder } from 'lucide-react'
import type { ReactNode } from 'react'
import type { DirectoryListing } from '#shared/protocol/host-api.ts'
import { IconButton } from './icon-button.tsx'

interface DirectoryViewProps {
  readonly listing: DirectoryListing | null
  readonly selected?: string
  /** What the files are called. */
  readonly files?: string
  readonly onDirectory: (path: string) => void
  /** A second click confirms the file. Without this, only folders are listed. */
  readonly onFile?: (name: string, confirmed: boolean) => void
}

export function DirectoryView({
  listing,
  selected,
  files = 'maps',
  onDirectory,
  onFile,
}: DirectoryViewProps): ReactNode {
  const entries = listing?.entries.filter(({ isDirectory }) => isDirectory || onFile)
  return (
    <>
      <div className="picker-path">
        <IconButton
          icon={ArrowUp}
          title="Parent Folder"
          disabled={!listing?.parent}
          onClick={() => onDirectory(listing!.parent!)}
        />
        <span title={listing?.path}>{listing?.path}</span>
      </div>
      <ul className="picker-list" aria-label={onFile ? `Folders and ${files}` : 'Folders'}>
        {entries?.map(({ name, path, isDirectory }) => (
          <li key={path}>
            <button
              type="button"
              aria-current={name === selected}
              // The second click of a double click would land on whatever the opened folder has in that place.
              onClick={({ detail }) =>
                isDirectory ? detail < 2 && onDirectory(path) : onFile?.(name, detail === 0 || name === selected)
              }
            >
              {isDirectory ? <Folder aria-hidden /> : <File aria-hidden />} {name}
            </button>
          </li>
        ))}
        {entries?.length === 0 && (
          <li className="empty-state">This folder holds no {onFile && `${files} or `}folders.</li>
        )}
      </ul>
    </>
  )
}

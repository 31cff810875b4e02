import { useEffect, useState, type ReactNode } from 'react'
import type { BookmarkAndPrefabApi } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, reportRejection } from '../../platform/notices.ts'
import { DirectoryPicker } from '../../ui/directory-picker.tsx'
import { filterByWords } from '../../ui/suggest-field.tsx'
import { PrefabTile } from './prefab-tile.tsx'

type PrefabListing = Awaited<ReturnType<BookmarkAndPrefabApi['listPrefabs']>> & { readonly problem?: string }

const POLL_INTERVAL_MS = 1500
const PICKER_TITLE = 'Choose the prefab folder'

/** Polls the prefab directory while the panel is mounted. */
function usePrefabListing(): PrefabListing | null {
  const [listing, setListing] = useState<PrefabListing | null>(null)
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | null | undefined
    async function poll(): Promise<void> {
      const found = await host
        .listPrefabs()
        .catch((error: unknown) => ({ directory: '', prefabs: [], problem: getErrorMessage(error) }))
      if (timer === null) return
      setListing((old) => (JSON.stringify(old) === JSON.stringify(found) ? old : found))
      timer = setTimeout(() => void poll(), POLL_INTERVAL_MS)
    }
    void poll()
    return () => {
      clearTimeout(timer ?? undefined)
      timer = null
    }
  }, [])
  return listing
}

export function PrefabsPanel(): ReactNode {
  const listing = usePrefabListing()
  const [query, setQuery] = useState('')
  const [isPicking, setPicking] = useState(false)
  if (!listing) return null
  const { directory, prefabs, problem } = listing
  const found = new Set(
    filterByWords(
      prefabs.map(({ path }) => path),
      query,
    ),
  )
  const folders = Map.groupBy(
    prefabs.filter(({ path }) => found.has(path)),
    ({ path }) => path.replace(/\/?[^/]*$/, ''),
  )

  function choose(prefabFolder: string | null): void {
    setPicking(false)
    if (prefabFolder) updateSettings({ prefabFolder })
  }

  return (
    <div className="prefabs-panel">
      <header>
        <input
          aria-label="Search prefabs"
          placeholder="Search prefabs"
          spellCheck={false}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <CommandButton id="prefab.save" />
        <small title={directory}>{directory}</small>
        <button
          className="button"
          onClick={() =>
            useApp.getState().nativeDialogs
              ? reportRejection(host.chooseDirectory(PICKER_TITLE, directory).then(choose))
              : setPicking(true)
          }
        >
          Choose Folder…
        </button>
      </header>
      {found.size === 0 && (
        <p className="empty-state">
          {problem ??
            (prefabs.length
              ? 'No prefab has that name.'
              : 'No prefabs yet. Select something and use Organise › Save as Prefab, or put .map files in this folder.')}
        </p>
      )}
      <div className="prefab-folders">
        {Array.from(folders)
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([name, own]) => (
            <section key={name} aria-label={name || 'Prefabs'}>
              {folders.size > 1 && <h3>{name || '\u00A0'}</h3>}
              {own.map(({ path, revision }) => (
                <PrefabTile key={`${directory} ${path} ${revision}`} path={path} />
              ))}
            </section>
          ))}
      </div>
      {isPicking && <DirectoryPicker title={PICKER_TITLE} start={directory} onResult={choose} />}
    </div>
  )
}

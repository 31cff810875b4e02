import { FolderCog } from 'lucide-react'
import { use, useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { runCommand } from '../../commands/registry.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useApp } from '../../platform/app-state.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { Select } from '../../ui/select.tsx'
import {
  FullWindowContext,
  UNFILTERED,
  useTextureBrowser,
  useTextureEntries,
  type TextureFilter,
} from './browser-state.ts'
import { listTextureDirectories, pickEntries, searchEntries, type TextureEntry } from './entries.ts'
import { LibraryWarnings } from './library-warnings.tsx'
import { TEXTURE_ACTIONS, useRunTextureAction } from './texture-actions.ts'
import { TextureDetails } from './texture-details.tsx'
import { TextureGrid } from './texture-grid.tsx'
import { TextureSetBar } from './texture-set-bar.tsx'
import { getUsageStore, useTextureProblems } from './usage.ts'

const FILTERS: Readonly<Record<TextureFilter, { title: string; whenEmpty: string }>> = {
  all: { title: 'All', whenEmpty: 'There are no textures.' },
  used: { title: 'Used', whenEmpty: 'The map has no faces yet.' },
  recent: { title: 'Recent', whenEmpty: 'Textures that you choose are listed here.' },
  favourites: { title: 'Favourites', whenEmpty: 'Right-click a texture, or press F on it, to make it a favourite.' },
  missing: { title: 'Missing', whenEmpty: 'Every texture of the map was found.' },
}

/** Keeps its order while the list is shown, so that trying one after another does not move them under the pointer. */
function useStableRecent(filter: TextureFilter): readonly string[] {
  const recent = useApp((state) => state.settings.recentTextures)
  const [stable, setStable] = useState(recent)
  if (stable !== recent && (filter !== 'recent' || !recent.every((name) => stable.includes(name)))) setStable(recent)
  return stable
}

function useFilteredEntries(filter: TextureFilter): readonly TextureEntry[] {
  const entries = useTextureEntries()
  const usage = useSessionStore(getUsageStore)
  const favourites = useApp((state) => state.settings.favouriteTextures)
  const recent = useStableRecent(filter)
  const names = filter === 'recent' ? recent : filter === 'favourites' ? favourites : null
  return useMemo(() => {
    if (names) return pickEntries(entries, names)
    if (filter === 'used') return entries.filter(({ key }) => usage.has(key))
    return filter === 'missing' ? entries.filter(({ origin }) => origin === 'missing') : entries
  }, [entries, usage, filter, names])
}

function FilterButtons({ chosen }: { chosen: TextureFilter }): ReactNode {
  const { missing } = useTextureProblems()
  const offered = (Object.keys(FILTERS) as TextureFilter[]).filter((id) => id !== 'missing' || missing || id === chosen)
  return (
    <fieldset className="texture-filters" aria-label="Show">
      {offered.map((filter) => (
        <button key={filter} aria-pressed={filter === chosen} onClick={() => useTextureBrowser.setState({ filter })}>
          {FILTERS[filter].title}
        </button>
      ))}
    </fieldset>
  )
}

export function TextureBrowser(): ReactNode {
  const runAction = useRunTextureAction()
  const isFullWindow = use(FullWindowContext)
  const { query, directory: requestedDirectory, filter, isFocusRequested } = useTextureBrowser()
  const isOpening = useSessionStore(getCatalogueStore, (state) => state.isOpening)
  const filtered = useFilteredEntries(filter)
  const directories = useMemo(() => listTextureDirectories(filtered), [filtered])
  const directory = directories.some(({ path }) => path === requestedDirectory) ? requestedDirectory : ''
  const shown = useMemo(() => searchEntries(filtered, query, directory), [filtered, query, directory])

  // The cursor starts on the current texture, and returns to it whenever that changes.
  const current = useSessionStore(getToolStore, (state) => state.texture)
  const [cursor, setCursor] = useState({ current, key: current.toLowerCase() })
  if (cursor.current !== current) setCursor({ current, key: current.toLowerCase() })
  const cursorIndex = useMemo(() => shown.findIndex(({ key }) => key === cursor.key), [shown, cursor.key])
  const active = Math.max(cursorIndex, 0)
  const activeEntry = isOpening ? undefined : shown[active]

  const root = useRef<HTMLDivElement>(null)
  const field = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (!isFocusRequested) return
    // A menu or the palette that ran the command first gives the focus back to where it was.
    const timer = setTimeout(() => {
      field.current!.focus()
      field.current!.select()
      useTextureBrowser.setState({ isFocusRequested: false })
    })
    return () => clearTimeout(timer)
  }, [isFocusRequested])

  function handleSearchKey(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, shiftKey, currentTarget, nativeEvent } = event
    if (nativeEvent.isComposing || !['Escape', 'Enter', 'ArrowDown'].includes(key)) return
    // Without a query to clear, Esc closes the full-window browser.
    if (key === 'Escape' && isFullWindow && !query) return
    event.preventDefault()
    event.stopPropagation()
    if (key === 'Escape') return query ? useTextureBrowser.setState({ query: '' }) : currentTarget.blur()
    if (key === 'Enter' && activeEntry) runAction(TEXTURE_ACTIONS[shiftKey ? 'current' : 'apply'], activeEntry.name)
    root.current!.querySelector<HTMLElement>('[role=listbox]')?.focus()
  }

  return (
    <div ref={root} className="texture-browser">
      <div className="texture-search">
        <input
          ref={field}
          type="search"
          aria-label="Search textures"
          placeholder="Search"
          spellCheck={false}
          data-draft={false}
          value={query}
          onFocus={(event) => isFullWindow && event.target.select()}
          onChange={(event) => useTextureBrowser.setState({ query: event.target.value })}
          onKeyDown={handleSearchKey}
        />
        <Select
          label="Folder"
          value={directory}
          options={[
            ['', `All folders (${filtered.length})`],
            ...directories.map(({ path, count }) => [path, `${path} (${count})`] as const),
          ]}
          onChange={(path) => useTextureBrowser.setState({ directory: path })}
        />
        <CommandButton id="library.import" />
        <CommandButton id="library.fullWindow" />
        <IconButton icon={FolderCog} title="Game Folders…" onClick={() => runCommand('library.games')} />
      </div>
      <FilterButtons chosen={filter} />
      {!isFullWindow && <TextureSetBar />}
      <LibraryWarnings />
      {activeEntry ? (
        <>
          <TextureGrid entries={shown} active={active} onActivate={({ key }) => setCursor({ current, key })} />
          <TextureDetails entry={activeEntry} />
        </>
      ) : isOpening ? (
        <p className="empty-state">Looking for textures…</p>
      ) : (
        <div className="empty-state">
          <p>{filtered.length ? `No name here holds “${query.trim()}”.` : FILTERS[filter].whenEmpty}</p>
          <button className="button" onClick={() => useTextureBrowser.setState(UNFILTERED)}>
            Show All
          </button>
        </div>
      )}
    </div>
  )
}

import { useMemo, useState, type ReactNode } from 'react'
import { getModelReference } from '#shared/queries/model-reference.ts'
import { getEntityFileStore } from '../../assets/entity-files.ts'
import { runCommand } from '../../commands/registry.ts'
import { useMap, useSessionStore } from '../../editor/sessions.ts'
import { Select } from '../../ui/select.tsx'
import { filterByWords } from '../../ui/suggest-field.tsx'
import { findSelectedProps } from './actions.ts'
import { ModelGrid } from './model-grid.tsx'

/** Each directory of `paths`, and each of its ancestors, with the number of files in or below it. */
function countByDirectory(paths: readonly string[]): [string, number][] {
  const counts = new Map<string, number>()
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) {
      const directory = path.slice(0, index + 1).toLowerCase()
      counts.set(directory, (counts.get(directory) ?? 0) + 1)
    }
  }
  return [...counts].sort(([a], [b]) => a.localeCompare(b))
}

export function ModelBrowser(): ReactNode {
  const { studio, sprite, problems } = useSessionStore(getEntityFileStore)
  const paths = useMemo(() => [...studio, ...sprite], [studio, sprite])
  const directories = useMemo(() => countByDirectory(paths), [paths])
  const [query, setQuery] = useState('')
  const [requestedDirectory, setDirectory] = useState('')
  const directory = directories.some(([name]) => name === requestedDirectory) ? requestedDirectory : ''
  const matches = useMemo(
    () => filterByWords(paths, query).filter((path) => path.toLowerCase().startsWith(directory)),
    [paths, query, directory],
  )
  // `null` unless a prop is selected. The cursor moves to its model whenever that changes.
  const selectedPath = useMap((state) => {
    const [prop] = findSelectedProps(state)
    return prop ? (getModelReference(state.doc, prop)?.path.toLowerCase() ?? '') : null
  })
  const [activePath, setActivePath] = useState<string | null>(null)
  const [followedPath, setFollowedPath] = useState<string | null>(null)
  if (followedPath !== selectedPath) {
    setFollowedPath(selectedPath)
    setActivePath(paths.find((path) => path.toLowerCase() === selectedPath) ?? activePath)
  }

  if (paths.length === 0) {
    return (
      <div className="empty-state">
        <p>{problems[0] ?? 'No models or sprites were found. Choose the game’s folder.'}</p>
        <button className="button" onClick={() => runCommand('library.games')}>
          Set Up Games…
        </button>
      </div>
    )
  }
  return (
    <div className="model-browser">
      <header>
        <input
          type="search"
          aria-label="Search models"
          placeholder="Search"
          spellCheck={false}
          data-draft={false}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Select
          label="Model folder"
          value={directory}
          options={[
            ['', `All folders (${paths.length})`],
            ...directories.map(([name, count]) => [name, `${name.slice(0, -1)} (${count})`] as const),
          ]}
          onChange={setDirectory}
        />
        <small>
          {problems[0] ??
            `Drag a model into a view to place it.${selectedPath === null ? '' : ' A click gives it to the selection.'}`}
        </small>
      </header>
      {matches.length ? (
        <ModelGrid paths={matches} activePath={activePath} onActivate={setActivePath} />
      ) : (
        <p className="empty-state">No name here holds “{query.trim()}”.</p>
      )}
    </div>
  )
}

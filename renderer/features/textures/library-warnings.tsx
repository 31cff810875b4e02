import { ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { allowWadDirectory, getCatalogueStore } from '../../assets/catalogue.ts'
import { runCommand } from '../../commands/registry.ts'
import { useMap, useSessionStore } from '../../editor/sessions.ts'
import { useTextureBrowser } from './browser-state.ts'
import { useTextureProblems } from './usage.ts'

const MAX_LISTED_PROBLEMS = 50
const MAX_LISTED_DIRECTORIES = 3

export function AssetProblemList({ problems }: { problems: readonly string[] }): ReactNode {
  return (
    <ul className="problem-list" aria-label="Problems">
      {problems.slice(0, MAX_LISTED_PROBLEMS).map((problem, index) => (
        <li key={index}>{problem}</li>
      ))}
      {problems.length > MAX_LISTED_PROBLEMS && <li>And {problems.length - MAX_LISTED_PROBLEMS} more.</li>}
    </ul>
  )
}

/** Offers to allow the directories that hold WADs of the map's key. */
export function BlockedDirectoryList(): ReactNode {
  const directories = useSessionStore(getCatalogueStore, ({ catalogue }) => catalogue.blockedDirectories)
  return directories.slice(0, MAX_LISTED_DIRECTORIES).map((directory) => (
    <p key={directory} className="directory-offer">
      <span>The map names WADs in {directory}, outside its own and the games’ folders.</span>
      <button className="button" aria-label={`Allow ${directory}`} onClick={() => allowWadDirectory(directory)}>
        Allow
      </button>
    </p>
  ))
}

/** Says what is wrong with the game's files, or that there are none. */
export function LibraryWarnings(): ReactNode {
  const { problems } = useTextureProblems()
  const isEmpty = useSessionStore(
    getCatalogueStore,
    ({ catalogue, isOpening }) => !isOpening && catalogue.textures.length === 0,
  )
  const isQuake2 = useMap(({ doc }) => doc.dialect.extras === 'quake2')
  const isOpen = useTextureBrowser((state) => state.showsProblems)
  if (isQuake2) return <p className="library-notes">Brushfire does not read Quake 2’s textures.</p>
  if (!isEmpty && problems.length === 0) return null
  return (
    <section className="library-notes" aria-label="Game files">
      {problems.length ? (
        <button data-warning onClick={() => useTextureBrowser.setState({ showsProblems: !isOpen })}>
          {isOpen ? <ChevronDown aria-label="Hide" /> : <ChevronRight aria-label="Show" />}
          {formatCount(problems.length, 'problem')}
        </button>
      ) : (
        <span>No game textures yet</span>
      )}
      <button className="button" onClick={() => runCommand('library.games')}>
        Set Up Games…
      </button>
      <BlockedDirectoryList />
      {isOpen && problems.length > 0 && <AssetProblemList problems={problems} />}
    </section>
  )
}

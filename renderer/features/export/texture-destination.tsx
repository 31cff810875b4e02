import { useMemo, useState, type ReactNode } from 'react'
import { getFileStem } from '#shared/base/file-kinds.ts'
import { validatePrefix } from '#shared/base/sanitize-path.ts'
import { findTexturesToPort } from '#shared/features/convert/convert-map.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { defineSessionStore } from '#shared/session/map-session.ts'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import { DirectoryPicker } from '../../ui/directory-picker.tsx'

/** Where a ported map's textures go. */
interface TextureDestination {
  readonly prefix: string
  readonly directory: string | null
}

/** The last prefix that was typed, so that the map's faces and its textures get the same. */
const getPrefixStore = defineSessionStore((): string | null => null)

export function useDestination(): [TextureDestination, (change: Partial<TextureDestination>) => void] {
  const session = useSession()
  const [destination, setDestination] = useState((): TextureDestination => {
    const { modFolder, gameFolder } = useApp.getState().settings.games[TEXTURE_PORT_GAME]
    const prefix =
      getPrefixStore(session).getState() ??
      getFileStem(getFileStore(session).getState().name)
        .replaceAll(/[^\w-]+/g, '_')
        .toLowerCase()
    return { prefix, directory: modFolder ?? gameFolder }
  })
  function change(part: Partial<TextureDestination>): void {
    if (part.prefix !== undefined) getPrefixStore(session).setState(part.prefix)
    setDestination({ ...destination, ...part })
  }
  return [destination, change]
}

/** How many of the textures that the map uses are in its WADs, and why they cannot be written, if so. */
export function useWadTextures(): { found: number; used: number; obstacle: string | null } {
  const doc = useMap((state) => state.doc)
  const { byKey, isOpening } = useSessionStore(getCatalogueStore)
  const names = useMemo(() => findTexturesToPort(doc, '').map(({ name }) => name), [doc])
  const found = names.filter((name) => byKey.has(getTextureKey(name))).length
  const obstacle = isOpening
    ? 'Looking for the WADs…'
    : found === 0
      ? 'None of the map’s textures is in a WAD. Put its WADs beside it, or see Entity › Set Up Games.'
      : null
  return { found, used: names.length, obstacle }
}

export function PrefixField({ prefix, onChange }: { prefix: string; onChange: (prefix: string) => void }): ReactNode {
  const problem = validatePrefix(prefix)
  return (
    <>
      <span>Texture folder</span>
      <input
        type="text"
        aria-label="Texture folder"
        aria-invalid={problem !== null}
        placeholder="None"
        spellCheck={false}
        autoComplete="off"
        value={prefix}
        onChange={(event) => onChange(event.target.value)}
      />
      {problem && (
        <p className="refusal" role="alert">
          {problem}
        </p>
      )}
    </>
  )
}

const TITLE = 'Choose the Folder of Nightfire or of a Mod'

export function DirectoryField({
  directory,
  onChange,
}: {
  directory: string | null
  onChange: (path: string) => void
}): ReactNode {
  const [isPicking, setPicking] = useState(false)
  function answer(path: string | null): void {
    setPicking(false)
    if (path) onChange(path)
  }
  const choose = (): void =>
    useApp.getState().nativeDialogs
      ? reportRejection(host.chooseDirectory(TITLE, directory).then(answer))
      : setPicking(true)
  return (
    <>
      <span>Game or mod</span>
      <div className="exchange-path">
        <span title={directory ?? undefined}>{directory ?? 'No folder is chosen'}</span>
        <button type="button" className="button" onClick={choose}>
          Choose…
        </button>
      </div>
      {isPicking && <DirectoryPicker title={TITLE} start={directory} onResult={answer} />}
    </>
  )
}

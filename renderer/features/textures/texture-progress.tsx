import { ImageOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { getLoadingStore } from '../../assets/progress.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { showTextureBrowser, UNFILTERED } from './browser-state.ts'
import { useTextureProblems } from './usage.ts'

/** For the status bar: how far the map's images have loaded, and afterwards their problems. */
export function TextureProgress(): ReactNode {
  const { done, total } = useSessionStore(getLoadingStore)
  const { missing, problems } = useTextureProblems()
  if (total) {
    return (
      <span className="texture-progress">
        Textures <progress aria-label="Loading textures" value={done} max={total} />
      </span>
    )
  }
  if (missing + problems.length === 0) return null
  return (
    <button
      className="texture-trouble"
      onClick={() => showTextureBrowser({ ...UNFILTERED, filter: missing ? 'missing' : 'all', showsProblems: true })}
    >
      <ImageOff aria-hidden />
      {missing ? formatCount(missing, 'missing texture') : formatCount(problems.length, 'texture problem')}
    </button>
  )
}

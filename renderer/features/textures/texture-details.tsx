import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { useTileSize } from './browser-state.ts'
import type { TextureEntry } from './entries.ts'
import { TEXTURE_ACTIONS, useIsFavourite, useRunTextureAction } from './texture-actions.ts'
import { getUsageStore } from './usage.ts'

const ORIGINS = {
  starter: 'Comes with Brushfire, not with the game',
  tool: 'A tool texture',
  missing: 'No image was found',
}

function describeOrigin({ origin }: TextureEntry): string {
  if (typeof origin === 'string') return ORIGINS[origin]
  const isUnlisted = 'keyEntry' in origin && origin.keyEntry
  return `From ${origin.name}${isUnlisted ? '. Applying it adds the WAD to the map’s “wad” key' : ''}`
}

/** The browser's foot: one texture, and what can be done with it. */
export function TextureDetails({ entry }: { entry: TextureEntry }): ReactNode {
  const runAction = useRunTextureAction()
  const { name, key, origin } = entry
  const faces = useSessionStore(getUsageStore, (usage) => usage.get(key)?.faces)
  const [tileSize, setTileSize] = useTileSize()
  const isFavourite = useIsFavourite(name)
  return (
    <section className="texture-details" aria-label="Texture details">
      <header>
        <strong title={name}>{name}</strong>
        <small>{faces ? formatCount(faces, 'face') : 'unused'}</small>
      </header>
      <small
        className="texture-origin"
        title={typeof origin === 'object' ? origin.path : undefined}
        data-warning={origin === 'missing'}
      >
        {describeOrigin(entry)}
      </small>
      <div className="button-group">
        {Object.values(TEXTURE_ACTIONS).map((action) => (
          <IconButton
            key={action.title}
            icon={action.icon}
            title={action.title}
            shortcut={action.shortcut}
            pressed={action === TEXTURE_ACTIONS.favourite ? isFavourite : undefined}
            onClick={() => runAction(action, name)}
          />
        ))}
        <input
          type="range"
          aria-label="Thumbnail size"
          title="Thumbnail size"
          min={64}
          max={192}
          step={16}
          value={tileSize}
          onChange={(event) => setTileSize(event.target.valueAsNumber)}
        />
      </div>
    </section>
  )
}

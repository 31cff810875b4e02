import { Star } from 'lucide-react'
import { memo, use, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { isSameTexture } from '#shared/games/texture-names.ts'
import { useTextureSize } from '../../assets/sizes.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { FullWindowContext } from './browser-state.ts'
import type { TextureEntry } from './entries.ts'
import { useIsFavourite } from './texture-actions.ts'
import { Thumbnail } from './thumbnail.tsx'
import { getUsageStore } from './usage.ts'

/** Names in a set differ in their last letters, so a long one is cut short before them. */
const SUFFIX_LENGTH = 4

interface TextureTileProps {
  readonly entry: TextureEntry
  readonly id: string
  readonly index: number
  readonly count: number
  readonly size: number
  /** Keys and buttons act on it. */
  readonly isActive: boolean
}

export const TextureTile = memo(function TextureTile({
  entry,
  id,
  index,
  count,
  size,
  isActive,
}: TextureTileProps): ReactNode {
  const { name, key, origin } = entry
  const caption = name.slice(name.lastIndexOf('/') + 1)
  const texels = useTextureSize(name)
  const faces = useSessionStore(getUsageStore, (usage) => usage.get(key)?.faces)
  const isCurrent = useSessionStore(getToolStore, ({ texture }) => isSameTexture(texture, name))
  const isFavourite = useIsFavourite(name)
  const fact = origin === 'missing' ? 'missing' : texels && `${texels.width}×${texels.height}`
  const usageLabel = faces ? `Used on ${formatCount(faces, 'face')}` : undefined
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An `option` element cannot hold a picture.
      role="option"
      id={id}
      className="texture-tile"
      title={name}
      // oxlint-disable-next-line jsx-a11y/role-supports-aria-props -- It is global since ARIA 1.3.
      aria-description={[fact, usageLabel, isFavourite && 'Favourite'].filter(Boolean).join('. ')}
      aria-selected={isCurrent}
      aria-posinset={index + 1}
      aria-setsize={count}
      data-index={index}
      data-active={isActive}
    >
      <Thumbnail name={name} size={size} />
      {isFavourite && <Star className="tile-star" aria-hidden />}
      {faces && (
        <span className="tile-count" title={usageLabel} aria-hidden>
          {faces}
        </span>
      )}
      <span className="unseen">{name}</span>
      {use(FullWindowContext) ? (
        <span className="tile-whole-name" aria-hidden>
          {name}
        </span>
      ) : (
        <span className="tile-name" aria-hidden>
          <span>{caption.slice(0, -SUFFIX_LENGTH)}</span>
          {caption.slice(-SUFFIX_LENGTH)}
        </span>
      )}
      <small data-warning={origin === 'missing'} aria-hidden>
        {fact}
      </small>
    </div>
  )
})

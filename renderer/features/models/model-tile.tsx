import { TriangleAlert } from 'lucide-react'
import { memo, useEffect, useState, type ReactNode } from 'react'
import { getBoxSize } from '#shared/geometry/box.ts'
import { getEntityFileStore } from '../../assets/entity-files.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { reportRejection } from '../../platform/notices.ts'
import { applyModel, placeModel, startModelDrop } from './actions.ts'
import { getCachedPreview, loadPreview, THUMBNAIL_SIZE, type ModelPreview } from './model-previews.ts'

interface ModelTileProps {
  readonly id: string
  readonly path: string
  readonly isActive: boolean
  readonly onActivate: (path: string) => void
}

function describePreview(preview: ModelPreview | undefined): string {
  if (!preview) return ''
  return 'error' in preview ? `Unreadable: ${preview.error}.` : getBoxSize(preview.box).map(Math.round).join(' × ')
}

export const ModelTile = memo(function Tile({ id, path, isActive, onActivate }: ModelTileProps): ReactNode {
  const session = useSession()
  const listing = useSessionStore(getEntityFileStore)
  const [preview, setPreview] = useState(() => getCachedPreview(session, path))
  useEffect(() => {
    const controller = new AbortController()
    reportRejection(loadPreview(session, path, controller.signal).then((loaded) => loaded && setPreview(loaded)))
    return () => controller.abort()
  }, [session, path, listing])
  const image = preview && 'image' in preview ? preview.image : undefined
  return (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- The list handles the keys.
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An `option` element cannot hold an image.
      role="option"
      id={id}
      tabIndex={-1}
      className="model-tile"
      title={`${path}\n${describePreview(preview)}`}
      aria-label={path}
      aria-selected={isActive}
      draggable
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('application/x-brushfire-model', path)
        startModelDrop(session, path)
      }}
      onClick={({ detail }) => {
        onActivate(path)
        if (!applyModel(session, path) && detail === 2) placeModel(session, path)
      }}
    >
      {image ? (
        <canvas
          ref={(canvas) => canvas?.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0)}
          width={THUMBNAIL_SIZE}
          height={THUMBNAIL_SIZE}
        />
      ) : (
        <i>{preview && <TriangleAlert aria-hidden />}</i>
      )}
      <span>{path.slice(path.lastIndexOf('/') + 1).replace(/\.mdl$/i, '')}</span>
    </div>
  )
})

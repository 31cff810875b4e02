import { PencilRuler } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { getTextureName } from '#shared/document/brush.ts'
import { getTargetFaces } from '#shared/document/selection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { createMissingSizeError } from '#shared/texturing/texture-size.ts'
import { ensureSize, useTextureSize } from '../../assets/sizes.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { reportRejection } from '../../platform/notices.ts'
import { getPrimaryFace } from '../../tools/face-sample.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { Select } from '../../ui/select.tsx'
import { FaceEditor } from './face-editor.tsx'
import { HotspotEditor } from './hotspot-editor.tsx'

/** More outlines than this cannot be distinguished. */
const MAX_FACES = 5000

const TOO_MANY_FACES = `The UV editor shows up to ${MAX_FACES} faces. Select fewer.`
const NO_FACES =
  'Select faces to see them on their texture: Shift+click, or use the face tool. New brushes get the current texture.'

/** The names of the textures on the selected faces that have an area, one for each face, by `getTextureKey`; `null` for too many faces. */
function groupSelectedTextures({ doc, selection }: Pick<MapState, 'doc' | 'selection'>): Map<string, string[]> | null {
  if (selection.objects.size + selection.faces.size > MAX_FACES) return null
  const faces = getTargetFaces(doc, selection)
  if (faces.length > MAX_FACES) return null
  const names = faces
    .filter(({ brush, face }) => getBrushSolid(doc, doc.brushes.get(brush)!).getVertexCount(face) > 0)
    .map(({ brush, face }) => getTextureName(doc.brushes.get(brush)!, face))
  return Map.groupBy(names, getTextureKey)
}

/** The UV editor, and the hotspots of the texture that it shows. */
export function UvPanel(): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const selection = useMap((state) => state.selection)
  const source = useSessionStore(getToolStore, (state) => state.source)
  const current = useSessionStore(getToolStore, (state) => state.texture)
  const [showsHotspots, setShowsHotspots] = useState(false)
  const [choice, setChoice] = useState({ selection, key: '' })
  const textures = useMemo(() => groupSelectedTextures({ doc, selection }), [doc, selection])
  const reason = textures ? textures.size === 0 && NO_FACES : TOO_MANY_FACES
  const primaryFace = getPrimaryFace(selection, source)
  const primaryKey = primaryFace && getTextureKey(getTextureName(doc.brushes.get(primaryFace.brush)!, primaryFace.face))
  const chosenKey = choice.selection === selection && choice.key ? choice.key : null
  const keys = [primaryKey, ...(textures?.keys() ?? [])].filter((other) => other !== null && textures?.has(other))
  const key = keys.find((other) => other === chosenKey) ?? keys.find((other) => !getToolKind(doc, other!)) ?? keys[0]
  const texture = textures?.get(key!)?.[0] ?? current
  const size = useTextureSize(texture)
  return (
    <section className="uv-panel" aria-label="UV and hotspots">
      <header>
        <button aria-pressed={!showsHotspots} onClick={() => setShowsHotspots(false)}>
          UV
        </button>
        <button aria-pressed={showsHotspots} onClick={() => setShowsHotspots(true)}>
          Hotspots
        </button>
        {textures && textures.size > 1 ? (
          <>
            <small>{textures.size} textures</small>
            <Select
              label="Texture shown"
              value={key!}
              options={Array.from(textures, ([other, names]) => [
                other,
                `${names[0]} (${formatCount(names.length, 'face')})`,
              ])}
              onChange={(other) => setChoice({ selection, key: other })}
            />
          </>
        ) : (
          <small title={texture}>{texture}</small>
        )}
        {!size && (
          <IconButton
            icon={PencilRuler}
            title="Enter Texture Size…"
            onClick={() => reportRejection(ensureSize(session, texture))}
          />
        )}
        <CommandButton id="view.uv" />
      </header>
      {!showsHotspots && (reason ? <p className="empty-state">{reason}</p> : <FaceEditor texture={texture} />)}
      {showsHotspots &&
        (size ? (
          <HotspotEditor key={texture} texture={texture} size={size} />
        ) : (
          <p className="empty-state">{createMissingSizeError(texture).error}</p>
        ))}
    </section>
  )
}

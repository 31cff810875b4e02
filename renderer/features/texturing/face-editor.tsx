import { useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react'
import type { TextureSize } from '#shared/base/texture-image.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { selectFaces, type Selection } from '#shared/document/selection.ts'
import { commitJoinedChanges, type JoinedChanges } from '#shared/edit/faces/keep-joints.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { findIslands, type Island } from '#shared/queries/islands.ts'
import { getFaceKey, resolveFace, resolveTargetFaces } from '#shared/texturing/resolved-face.ts'
import { computeTexelBounds, type Texel } from '#shared/texturing/texel-transform.ts'
import { useTextureImage } from '../../assets/images.ts'
import { useTextureSize } from '../../assets/sizes.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getActivePane } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { createFaceContent } from './face-content.ts'
import { getHotspots, useHotspots } from './hotspots.ts'
import { computeUvBounds, createUvFace, expandToIslands, layOutFaces, type UvBounds, type UvFace } from './uv-layout.ts'
import { useUvSurface } from './uv-surface.ts'
import { getUvTargetStore, retainUvLayout } from './uv-target.ts'

interface UvLayoutInput {
  readonly doc: MapDocument
  readonly selection: Selection
  readonly texture: string
  readonly size: TextureSize | undefined
}

/** The selected faces that have `texture`. */
interface UvLayout extends UvLayoutInput {
  readonly islands: readonly Island[]
  readonly faces: readonly UvFace[]
  /** The faces and the first tile. */
  readonly bounds: UvBounds
}

/** With `previous`, the faces keep their tiles, and the bounds stay. */
function createUvLayout(input: UvLayoutInput, previous?: UvLayout): UvLayout {
  const { doc, selection, texture, size } = input
  const shown = resolveTargetFaces(doc, selection).filter(
    (face) => getTextureKey(face.texture) === getTextureKey(texture),
  )
  const islands = findIslands(doc, shown, () => size)
  if (previous) {
    const faces = previous.faces.map(({ face, offset }) => createUvFace(resolveFace(doc, face), offset))
    return { ...input, islands, faces, bounds: previous.bounds }
  }
  const faces = layOutFaces(islands)
  const { min, max } = computeUvBounds(faces)
  const tile: Texel[] = size
    ? [
        [0, 0],
        [size.width, size.height],
      ]
    : []
  return { ...input, islands, faces, bounds: computeTexelBounds([min, max, ...tile]) }
}

/** After a move made in the editor, the faces stay where they were dropped, and so does the camera. */
function useUvLayout(input: UvLayoutInput): UvLayout {
  const movedDoc = useSessionStore(getUvTargetStore, (state) => state.movedDoc)
  const [layout, setLayout] = useState(() => createUvLayout(input))
  const hasSameFaces =
    layout.selection === input.selection && layout.texture === input.texture && layout.size === input.size
  if (hasSameFaces && layout.doc === input.doc) return layout
  const next = createUvLayout(input, hasSameFaces && input.doc === movedDoc ? layout : undefined)
  setLayout(next)
  return next
}

const ALL_FACES: ReadonlySet<string> = new Set()
const NO_ISLANDS: readonly Island[] = []

/** The selection must have a face with an area and with `texture`. */
export function FaceEditor({ texture }: { texture: string }): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const selection = useMap((state) => state.selection)
  const asOne = useWorkspace((state) => state.asOne)
  const image = useTextureImage(texture)
  const size = useTextureSize(texture)
  const hotspots = useHotspots(() => getHotspots(texture))
  const layout = useUvLayout({ doc, selection, texture, size })
  const islands = asOne ? layout.islands : NO_ISLANDS
  const [choice, setChoice] = useState({ selection, picked: ALL_FACES })
  const picked = useMemo(() => {
    const shownKeys = new Set(layout.faces.map(({ face }) => getFaceKey(face)))
    return expandToIslands(choice.selection === layout.selection ? choice.picked.intersection(shownKeys) : [], islands)
  }, [choice, layout, islands])
  const content = useMemo(() => {
    function onEdit(label: string, joined: JoinedChanges): void {
      void dispatchEdit(session, (state) =>
        // `joined` derives from `layout.doc`, which a queued edit may have replaced.
        state.doc === layout.doc
          ? retainUvLayout(session, commitJoinedChanges(state.doc, state.selection, label, joined))
          : { error: 'The map changed during the drag. Try again.' },
      )
    }
    const onPick = (keys: ReadonlySet<string>): void => setChoice({ selection: layout.selection, picked: keys })
    return createFaceContent(session, { faces: layout.faces, islands, picked, image, size, hotspots, onPick, onEdit })
  }, [session, layout, islands, picked, image, size, hotspots])
  const canvas = useUvSurface(content, layout.bounds)

  useLayoutEffect(() => {
    const faces = layout.faces.map(({ face }) => face).filter((face) => !picked.size || picked.has(getFaceKey(face)))
    getUvTargetStore(session).setState({ target: { faces: selectFaces(faces), selection: layout.selection } })
    return () => getUvTargetStore(session).setState({ target: null })
  }, [session, layout, picked])
  useEffect(() => {
    function trackFocus({ target }: FocusEvent): void {
      const hasFocus = target === canvas.current
      if (hasFocus || target === getActivePane()) getUvTargetStore(session).setState({ hasFocus })
    }
    addEventListener('focusin', trackFocus)
    return () => {
      removeEventListener('focusin', trackFocus)
      getUvTargetStore(session).setState({ hasFocus: false })
    }
  }, [session, canvas])
  return <canvas ref={canvas} className="uv-canvas" aria-label="UV editor" tabIndex={0} />
}

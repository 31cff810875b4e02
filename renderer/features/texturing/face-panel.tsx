import { useMemo, type ReactNode } from 'react'
import { getCommonFaceValues } from '#shared/edit/faces/face-fields.ts'
import { hasMaterials } from '#shared/games/dialects.ts'
import { useHasManualSize, useTextureSize } from '../../assets/sizes.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { applyTextureToSelection } from '../textures/current-texture.ts'
import { TextureField } from '../textures/texture-field.tsx'
import { Thumbnail } from '../textures/thumbnail.tsx'
import { ProjectionFields, SurfaceFields } from './face-fields.tsx'
import { UvPanel } from './uv-panel.tsx'

function TextureSizeLabel({ name }: { name: string }): ReactNode {
  const size = useTextureSize(name)
  const isManual = useHasManualSize(name)
  return (
    <>
      <small>{size ? `${size.width} × ${size.height}${isManual ? ', as typed' : ''}` : 'Size not known'}</small>
      {isManual && <CommandButton id="library.size" />}
    </>
  )
}

/** `name` is `null` where the selection has several textures. */
function TextureRow({ name }: { name: string | null }): ReactNode {
  const session = useSession()
  return (
    <>
      <span className="texture-preview">{name !== null && <Thumbnail name={name} size={52} />}</span>
      <div className="wide">
        <TextureField label="Texture" value={name} onCommit={(texture) => applyTextureToSelection(session, texture)} />
        <div className="button-group texture-facts">
          {name !== null && <TextureSizeLabel name={name} />}
          <CommandButton id="texture.apply" />
          <CommandButton id="library.browse" />
        </div>
      </div>
    </>
  )
}

export function FacePanel(): ReactNode {
  const doc = useMap((state) => state.doc)
  const selection = useMap((state) => state.selection)
  const current = useSessionStore(getToolStore, (state) => state.texture)
  const isUvLarge = useWorkspace((state) => state.largeUv && (state.maximisedView ?? 'top') === 'top')
  const values = useMemo(() => getCommonFaceValues(doc, selection), [doc, selection])
  return (
    <div className="face-panel">
      <div className="form-grid">
        <TextureRow name={values ? values.texture : current} />
        {values && (
          <>
            <ProjectionFields storedValues={values} />
            {hasMaterials(doc.dialect) && <SurfaceFields values={values} />}
          </>
        )}
      </div>
      {!isUvLarge && <UvPanel />}
    </div>
  )
}

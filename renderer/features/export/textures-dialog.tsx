import type { ReactNode } from 'react'
import { validatePrefix } from '#shared/base/sanitize-path.ts'
import { useSession } from '../../editor/sessions.ts'
import { ExportForm } from './export-form.tsx'
import { writeUsedTextures } from './port-textures.ts'
import { DirectoryField, PrefixField, useDestination, useWadTextures } from './texture-destination.tsx'

export function TexturesDialog(): ReactNode {
  const session = useSession()
  const [{ prefix, directory }, change] = useDestination()
  const { found, used, obstacle } = useWadTextures()
  const isReady = directory !== null && !obstacle && !validatePrefix(prefix)
  return (
    <ExportForm
      title="Write Textures for Nightfire"
      verb="Write"
      failure="The textures were not written"
      work={isReady ? () => writeUsedTextures(session, prefix, directory) : null}
    >
      <PrefixField prefix={prefix} onChange={(typed) => change({ prefix: typed })} />
      <DirectoryField directory={directory} onChange={(chosen) => change({ directory: chosen })} />
      <small>
        {obstacle ??
          `${found} of the map’s ${used} textures are in its WADs. They become PNG files, named as converting to Nightfire with this texture folder names them.`}
      </small>
    </ExportForm>
  )
}

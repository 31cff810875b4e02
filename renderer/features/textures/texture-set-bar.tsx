import type { ReactNode } from 'react'
import { getCurrentTextureSet, getTextureSets } from '../../assets/texture-sets.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { useSession } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useTracked } from '../../platform/stores.ts'
import { Select } from '../../ui/select.tsx'

/** Chooses what new brushes get. Shown once the game has a set. */
export function TextureSetSelect(): ReactNode {
  const session = useSession()
  const sets = useTracked(() => getTextureSets(session))
  const currentName = useTracked(() => getCurrentTextureSet(session)?.name ?? '')
  if (sets.length === 0) return null
  return (
    <Select
      label="New brushes get"
      value={currentName}
      options={[['', 'No texture set'], ...sets.map(({ name }) => [name, name] as const)]}
      onChange={(name) =>
        getToolStore(session).setState(({ textureSetName }) => ({
          textureSetName: name || textureSetName,
          drawsWithTextureSet: name !== '',
        }))
      }
    />
  )
}

export function TextureSetBar(): ReactNode {
  const session = useSession()
  if (!useTracked(() => getTextureSets(session).length > 0)) return null
  return (
    <div className="texture-set-bar">
      <TextureSetSelect />
      <CommandButton id="library.applySet" />
      <CommandButton id="library.sets" />
    </div>
  )
}

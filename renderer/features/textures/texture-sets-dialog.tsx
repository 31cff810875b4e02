import { capitalize } from 'es-toolkit'
import { Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { isSelectionEmpty } from '#shared/document/selection.ts'
import { validateTextureName } from '#shared/edit/faces/commit.ts'
import { MIN_TEXTURE_SCALE } from '#shared/edit/faces/face-fields.ts'
import { TEXTURE_SET_SLOTS, type TextureSet, type TextureSetSlot } from '#shared/texturing/texture-sets.ts'
import { getCurrentTextureSet, getTextureSets, storeTextureSet } from '../../assets/texture-sets.ts'
import { useMap, useSession } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { useTracked } from '../../platform/stores.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { IconButton } from '../../ui/icon-button.tsx'
import { Modal } from '../../ui/modal.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Select } from '../../ui/select.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { TextureField } from './texture-field.tsx'
import { addTextureSet, applyChosenTextureSet, chooseTextureSet, getChosenTextureSet } from './texture-set-actions.ts'
import { Thumbnail } from './thumbnail.tsx'

const MAX_SCALE = 1000

function SlotRow({ set, slot }: { set: TextureSet; slot: TextureSetSlot }): ReactNode {
  const doc = useMap((state) => state.doc)
  const title = capitalize(slot)
  function changeSlot(change: Partial<TextureSet[TextureSetSlot]>): null {
    storeTextureSet(doc.game, set.name, { ...set, [slot]: { ...set[slot], ...change } })
    return null
  }
  return (
    <div className="texture-set-slot">
      <span>{title}</span>
      <Thumbnail name={set[slot].texture} size={48} />
      <TextureField
        label={`${title} texture`}
        value={set[slot].texture}
        onCommit={(texture) => validateTextureName(doc, texture)?.error ?? changeSlot({ texture })}
      />
      <NumberField
        label={`${title} scale`}
        prefix="×"
        value={set[slot].scale}
        step={0.05}
        onChange={(change) => {
          const scale = change(set[slot].scale)
          const isValid = scale >= MIN_TEXTURE_SCALE && scale <= MAX_SCALE
          return isValid ? changeSlot({ scale }) : `A scale must be from ${MIN_TEXTURE_SCALE} to ${MAX_SCALE}.`
        }}
      />
    </div>
  )
}

function SetEditor({ set, onDelete }: { set: TextureSet; onDelete: () => void }): ReactNode {
  const session = useSession()
  const game = useMap(({ doc }) => doc.game)
  const sets = useTracked(() => getTextureSets(session))
  const isCurrent = useTracked(() => getCurrentTextureSet(session) === set)
  function renameSet(text: string): string | null {
    const name = text.trim()
    if (!name) return 'A set needs a name.'
    if (sets.some((other) => other !== set && other.name === name)) return `Another set is named ${name}.`
    storeTextureSet(game, set.name, { ...set, name })
    chooseTextureSet(session, name)
    return null
  }
  return (
    <>
      <div className="texture-set-header">
        <Select
          label="Set"
          value={set.name}
          options={sets.map(({ name }) => [name, name])}
          onChange={(name) => chooseTextureSet(session, name)}
        />
        <TextField label="Name" value={set.name} onFocus={(event) => event.target.select()} onCommit={renameSet} />
        <IconButton icon={Trash2} title="Delete Set" onClick={onDelete} />
      </div>
      {TEXTURE_SET_SLOTS.map((slot) => (
        <SlotRow key={slot} set={set} slot={slot} />
      ))}
      <Checkbox
        label="Use for new brushes"
        checked={isCurrent}
        onChange={(drawsWithTextureSet) =>
          getToolStore(session).setState({ textureSetName: set.name, drawsWithTextureSet })
        }
      />
    </>
  )
}

/** Edits the texture sets of the map's game. Every change is stored at once. */
export function TextureSetsDialog(): ReactNode {
  const session = useSession()
  const game = useMap(({ doc }) => doc.game)
  const hasSelection = useMap(({ selection }) => !isSelectionEmpty(selection))
  const set = useTracked(() => getChosenTextureSet(session))
  const isNameUsed = (name: string): boolean => getTextureSets(session).some((other) => other.name === name)
  const [deletedSet, setDeletedSet] = useState<TextureSet | null>(null)
  function deleteSet(): void {
    setDeletedSet(set!)
    storeTextureSet(game, set!.name, null)
    getToolStore(session).setState({ drawsWithTextureSet: false })
  }
  function restoreSet(restored: TextureSet): void {
    storeTextureSet(game, restored.name, restored)
    chooseTextureSet(session, restored.name)
    setDeletedSet(null)
  }
  function applySet(): void {
    dismissDialog()
    applyChosenTextureSet(session)
  }
  return (
    <Modal title="Texture Sets" className="texture-sets" onDismiss={dismissDialog}>
      {set ? (
        <SetEditor set={set} onDelete={deleteSet} />
      ) : (
        <p className="dialog-message">
          A set has a texture and a scale for floors, walls and ceilings. A new set starts from the textures of the
          selection.
        </p>
      )}
      <div className="dialog-buttons">
        {deletedSet && !isNameUsed(deletedSet.name) && (
          <button className="button" onClick={() => restoreSet(deletedSet)}>
            Undo Delete
          </button>
        )}
        <button className="button" onClick={() => addTextureSet(session)}>
          New Set
        </button>
        <button className="button primary" disabled={!set || !hasSelection} onClick={applySet}>
          Apply to Selection
        </button>
        <button className="button" onClick={dismissDialog}>
          Done
        </button>
      </div>
    </Modal>
  )
}

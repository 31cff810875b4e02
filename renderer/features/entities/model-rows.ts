import { range } from 'es-toolkit'
import type { MapDocument } from '#shared/document/document.ts'
import { isSameKey, type Entity } from '#shared/document/entity.ts'
import type { KeyChoice } from '#shared/games/entity-class.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { createKeyDefinition, type InspectorRow } from '#shared/queries/inspect-entities.ts'
import { getModelReference, type ModelReference } from '#shared/queries/model-reference.ts'
import { DEFAULT_VARIANT, type VariantOptions } from '#shared/formats/models/model.ts'
import { getEntityMesh } from '../../assets/entity-meshes.ts'
import { useSession } from '../../editor/sessions.ts'
import { useTracked } from '../../platform/stores.ts'
import { getCommonValue } from './shared-values.ts'

/** A model with more bodies keeps its number field. */
const MAX_CHOICE_COUNT = 4096

const listIndices = (count: number): KeyChoice[] =>
  range(count > MAX_CHOICE_COUNT ? 0 : count).map((index) => ({ value: String(index), label: '' }))

/** Turns the skin, body and sequence rows into choices. If a key names the model, absent rows are added after it. */
function addModelChoices(
  doc: MapDocument,
  rows: readonly InspectorRow[],
  { pathKey }: ModelReference,
  { skinCount, bodyCount, sequenceNames }: VariantOptions,
): InspectorRow[] {
  const { sequenceKey } = getProfile(doc).assets
  const sequences = sequenceNames.map((name, index) =>
    sequenceKey === 'sequencename' ? { value: name, label: '' } : { value: String(index), label: `${name} (${index})` },
  )
  const result = [...rows]
  const pathIndex = rows.findIndex(({ name }) => isSameKey(name, pathKey ?? ''))
  for (const [name, label, choices] of [
    [sequenceKey, 'Animation', sequences],
    ['body', 'Body', listIndices(bodyCount)],
    ['skin', 'Skin', listIndices(skinCount)],
  ] as const) {
    if (choices.length < 2) continue
    const index = result.findIndex((row) => isSameKey(row.name, name))
    const row = result[index]
    if (row?.choices.length) continue
    const definition = createKeyDefinition(name, 'choices', label, 'One of those that the model has.')
    const added = { ...definition, state: 'absent', value: '', flags: [] } as const
    if (row)
      result[index] = {
        ...row,
        ...(!row.isKnown && { label, help: added.help, isKnown: true }),
        type: 'choices',
        choices,
      }
    else if (pathIndex >= 0) result.splice(pathIndex + 1, 0, { ...added, isKnown: true, choices })
  }
  return result
}

/** `rows`, with the skins, bodies and sequences of the model that all `owners` share. */
export function useModelRows(
  doc: MapDocument,
  owners: readonly Entity[],
  rows: readonly InspectorRow[],
): readonly InspectorRow[] {
  const session = useSession()
  const first = owners[0] && getModelReference(doc, owners[0])
  const isShared = first && getCommonValue(owners, (owner) => getModelReference(doc, owner)?.path) !== null
  const reference = isShared ? first : null
  // One variant for all values, so that the rows stay while a chosen variant loads.
  const mesh = useTracked(() => reference && getEntityMesh(session, { ...reference, ...DEFAULT_VARIANT }))
  return reference && mesh ? addModelChoices(doc, rows, reference, mesh) : rows
}

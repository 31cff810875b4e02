// Repairs to entity names, made before the join. `verify-links.ts` reports what these cannot repair.
import { toPrintable } from '../../base/text-format.ts'
import type { MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, isSameKey } from '../../document/entity.ts'
import { applyPatch } from '../../document/patch.ts'
import { generateUniqueName } from '../../edit/entities/names.ts'
import { getReferences, isNameKey } from '../../queries/references.ts'
import { compareKeys } from '../diff/compare-keys.ts'
import { replaceDocuments, type MapAlignment } from './align.ts'
import type { MergeSide } from './markers.ts'
import { getNameTables, includesUse, listUses, type NameTable } from './name-table.ts'
import { getOtherSide, PRONOUNS } from './versions.ts'

/** Half-Life fires entities with these names itself. */
const ENGINE_NAME = /^game_player(?:die|kill|join|leave|spawn)$/

/** Replaces each key of `renames` by its value, in names and in references. */
function applyRenames(doc: MapDocument, renames: ReadonlyMap<string, string>): MapDocument {
  const entities = doc.entities.values().flatMap((entity) => {
    const keys = entity.keys.map((line) =>
      renames.has(line.value) && isNameKey(line.key) ? { ...line, value: renames.get(line.value)! } : line,
    )
    for (const { name, key, line, isInKey } of getReferences(doc, entity)) {
      const renamed = renames.get(name)
      if (renamed === undefined) continue
      keys[line] = { ...keys[line]!, ...(isInKey ? { key: renamed + key.slice(name.length) } : { value: renamed }) }
    }
    return keys.some((line, index) => line !== entity.keys[index]) ? { ...entity, keys } : []
  })
  return applyPatch(doc, { entities })
}

const listNames = ({ definitions, references }: NameTable): string[] => [...definitions.keys(), ...references.keys()]

/**
 * Editors generate names such as `door2`, so both sides can introduce one name for different entities. If either side
 * links to it, theirs is renamed. Appends a message to `repairs` for each name.
 */
export function separateNames(maps: MapAlignment, repairs: string[]): MapAlignment {
  const { base, ours, theirs } = getNameTables(maps)
  const baseNames = new Set(listNames(base))
  const usedNames = new Set([...baseNames, ...listNames(ours)])
  const renames = new Map<string, string>()
  for (const [name, definitions] of theirs.definitions) {
    const ourDefinitions = ours.definitions.get(name)
    if (!ourDefinitions || baseNames.has(name) || !(ours.references.has(name) || theirs.references.has(name))) continue
    const entities = [...definitions.keys()]
    // Other maps refer to a landmark by its name.
    const isFixed =
      ENGINE_NAME.test(name) || entities.some((entity) => getClassname(entity.theirs!) === 'info_landmark')
    if (isFixed || entities.some((entity) => ourDefinitions.has(entity))) continue
    if (listUses(theirs.references.get(name)).some(({ isUncertain }) => isUncertain)) continue
    const renamed = generateUniqueName(maps.docs.theirs, name, usedNames)
    renames.set(name, renamed)
    usedNames.add(renamed)
    repairs.push(`both sides added the name "${toPrintable(name)}", so theirs is now "${toPrintable(renamed)}".`)
  }
  return renames.size ? replaceDocuments(maps, { theirs: applyRenames(maps.docs.theirs, renames) }) : maps
}

/** The names that `renamer` replaced by one new name on all their entities, and that the other side kept. */
function findRenames(maps: MapAlignment, renamer: MergeSide): Map<string, string> {
  const tables = getNameTables(maps)
  const other = tables[getOtherSide(renamer)]
  const renames = new Map<string, string>()
  for (const [name, definitions] of tables.base.definitions) {
    const remaining = listUses(definitions).filter(({ entity }) => entity[renamer])
    const [renamed, ...alternatives] = new Set(remaining.map(({ entity, key }) => getProperty(entity[renamer]!, key)))
    if (!renamed || renamed === name || alternatives.length > 0) continue
    // A doubtful match may be a replacement, and an uncertain reference may be unrelated text.
    if (remaining.some((use) => use.entity.isUncertain || !includesUse(other.definitions.get(name), use))) continue
    const isUnsafe = listUses(other.references.get(name)).some(
      (use) => use.isUncertain && !includesUse(tables.base.references.get(name), use),
    )
    // An entity that the other side gave the old name may be meant for the references that did not follow.
    const isAmbiguous =
      listUses(tables[renamer].references.get(name)).some((use) =>
        includesUse(tables.base.references.get(name), use),
      ) && listUses(other.definitions.get(name)).some((use) => !includesUse(definitions, use))
    if (!isUnsafe && !isAmbiguous) renames.set(name, renamed)
  }
  // Two names that become one would widen the links to both. Dropping a rename can invalidate another.
  const byNewName = Map.groupBy(renames.values(), (renamed) => renamed)
  for (let size = -1; size !== renames.size;) {
    size = renames.size
    for (const [name, renamed] of renames) {
      const isTaken = (other.definitions.has(renamed) || tables.base.definitions.has(renamed)) && !renames.has(renamed)
      if (isTaken || byNewName.get(renamed)!.length > 1) renames.delete(name)
    }
  }
  return renames
}

/**
 * Applies the renames of `renamer` to the base and to the other side, so that the links and the names which the other
 * side added or edited follow them. Appends a message to `repairs` for each name that this affects.
 */
export function propagateRenames(maps: MapAlignment, renamer: MergeSide, repairs: string[]): MapAlignment {
  const side = getOtherSide(renamer)
  const tables = getNameTables(maps)
  const renames = findRenames(maps, renamer)
  const isAffected = (name: string): boolean => {
    const references = [tables.base, tables[side]].flatMap((table) => listUses(table.references.get(name)))
    return (
      references.length > 0 &&
      [...references, ...listUses(tables[side].definitions.get(name))].some(
        ({ entity, key }) =>
          !entity.base ||
          !entity[side] ||
          compareKeys(entity.base, entity[side]).some((change) => isSameKey(change.key, key)),
      )
    )
  }
  const affected = [...renames].filter(([name]) => isAffected(name))
  if (affected.length === 0) return maps
  for (const [name, renamed] of affected) {
    repairs.push(
      `${PRONOUNS[renamer]} renamed "${toPrintable(name)}" to "${toPrintable(renamed)}", so the keys that ${PRONOUNS[side]} edited use the new name.`,
    )
  }
  return replaceDocuments(maps, {
    base: applyRenames(maps.docs.base, renames),
    [side]: applyRenames(maps.docs[side], renames),
  })
}

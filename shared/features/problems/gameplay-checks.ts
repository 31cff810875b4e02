import { getWorldspawn } from '../../document/document.ts'
import { getClassname, getNumbers, getProperty, isSameKey, withProperty, type Entity } from '../../document/entity.ts'
import { getLayers, isOmitted } from '../../document/group-tree.ts'
import { TEAM_KEY } from '../../edit/entities/teams.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { findDanglingTargets } from '../../queries/links.ts'
import { getModelReference } from '../../queries/model-reference.ts'
import { getTargetname } from '../../queries/references.ts'
import type { CheckContext, Problem, ProblemCheck } from './check.ts'
import { COLLISION_CHECK } from './collision-check.ts'
import { createEntityFix, createRemoveKeysFix } from './fixes.ts'

const TEAMS = [
  [1, 'MI6'],
  [2, 'Phoenix'],
] as const

const findEntitiesByClass = ({ doc }: CheckContext, names: RegExp): Entity[] =>
  doc.entities.values().filter((entity) => names.test(getClassname(entity)))

function isCtf({ doc }: CheckContext): boolean {
  const world = getWorldspawn(doc)
  return Boolean(world && getNumbers(world, 'defaultctf')[0])
}

function findCtfProblems(scene: CheckContext): Problem[] {
  const parts = findEntitiesByClass(scene, /^(?:item_ctf(?:flag|base)|info_ctfspawn)$/i)
  if (parts.length === 0 && !isCtf(scene)) return []
  const owned = (name: string, key: string, teams: readonly number[]): Entity[] =>
    parts.filter((entity) => isSameKey(getClassname(entity), name) && teams.includes(getNumbers(entity, key)[0] ?? 0))
  return TEAMS.flatMap(([team, title]): Problem[] => {
    const goals = ['item_ctfflag', 'item_ctfbase'].flatMap((name): Problem[] => {
      const [first, ...others] = owned(name, TEAM_KEY, [team])
      if (!first) return [{ object: null, message: `${title} has no ${name}.` }]
      return others.map(({ id }) => ({ object: id, message: `${title} has another ${name} already.` }))
    })
    const hasSpawn = owned('info_ctfspawn', 'team_no', [0, team]).length > 0
    return hasSpawn ? goals : [...goals, { object: null, message: `${title} has no info_ctfspawn.` }]
  })
}

export const GAMEPLAY_CHECKS: readonly ProblemCheck[] = [
  {
    id: 'no-spawn',
    title: 'No place for players',
    severity: 'warning',
    checkAllEntities(scene) {
      if (findEntitiesByClass(scene, /^info_(?:player_|ctfspawn$)/i).length) return []
      return [{ object: null, message: 'Place an info_player_deathmatch or an info_player_start.' }]
    },
  },
  {
    id: 'ctf-set',
    title: 'Incomplete set for capture the flag',
    severity: null,
    checkAllEntities: findCtfProblems,
  },
  {
    id: 'ctf-mode',
    title: 'Flags in a deathmatch map',
    severity: null,
    checkAllEntities(scene) {
      const world = getWorldspawn(scene.doc)
      return world && !isCtf(scene) && findEntitiesByClass(scene, /^item_ctfflag$/i).length
        ? [{ object: world.id, message: 'The game mode is not capture the flag.' }]
        : []
    },
    fixes: [createEntityFix('Set the Game Mode', (world) => withProperty(world, 'defaultctf', '1'))],
  },
  COLLISION_CHECK,
  {
    id: 'missing-file',
    title: 'Missing model or sprite',
    severity: 'warning',
    getSkipReason: ({ lacksFile }) =>
      lacksFile ? undefined : 'No models or sprites were found. Choose the game’s folder in Set Up Games.',
    checkEntity(entity, { lacksFile }) {
      const paths = ['model', 'gibmodel'].flatMap((key) => getProperty(entity, key) ?? [])
      const missing = paths.find((path) => /\.(?:mdl|sp[rz])$/i.test(path) && lacksFile?.(path))
      return missing && `The game has no ${missing}.`
    },
  },
  {
    id: 'unreadable-model',
    title: 'Unreadable model or sprite',
    severity: 'warning',
    checkEntity(entity, { doc, getModelError }) {
      const path = getModelReference(doc, entity)?.path
      const reason = path && getModelError?.(path)
      return reason && `Could not read ${path}: ${reason}.`
    },
  },
  {
    id: 'dangling-target',
    title: 'Link that leads nowhere',
    severity: 'warning',
    checkAllEntities: ({ doc }) =>
      findDanglingTargets(doc).map(({ from, key, name }) => ({
        object: from,
        subject: key,
        message: `Nothing is named ${name}${key.startsWith(name) ? '' : `, its ${key}`}.`,
      })),
    fixes: [createRemoveKeysFix('Remove the Link', ({ key }, _, { subject }) => isSameKey(key, subject!))],
  },
  {
    id: 'omitted-target',
    title: 'Link to a layer that is not exported',
    severity: 'warning',
    checkAllEntities({ doc }) {
      if (!getLayers(doc).some(({ omitted }) => omitted)) return []
      const { references, idsByName } = getLinkIndex(doc)
      const isLeftOut = (name: string): boolean =>
        idsByName
          .get(name)
          ?.values()
          .every((id) => isOmitted(doc, id)) ?? false
      return [...references].flatMap(([object, own]) =>
        own
          .filter(({ name }) => isLeftOut(name) && !isOmitted(doc, object))
          .map(({ name }) => ({ object, message: `A compile leaves out ${name}.` })),
      )
    },
  },
  {
    id: 'unused-name',
    title: 'Name that nothing uses',
    severity: 'hint',
    checkAllEntities({ doc }) {
      const { referrers } = getLinkIndex(doc)
      const unused = doc.entities
        .values()
        .filter((entity) => getTargetname(entity) && !referrers.has(getTargetname(entity)))
      return unused.map((entity) => ({ object: entity.id, message: `No entity links to ${getTargetname(entity)}.` }))
    },
  },
]

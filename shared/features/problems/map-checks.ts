import { getBrushIds, getEntitiesInOrder, getWorldspawn, type MapDocument } from '../../document/document.ts'
import {
  findKeyIndex,
  getNumbers,
  getProperty,
  isWorldspawn,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { countGroupObjects, getGroupSubtree } from '../../document/group-members.ts'
import { getGroupTree } from '../../document/group-tree.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import { EMPTY_SELECTION } from '../../document/selection.ts'
import { createTransaction } from '../../document/transaction.ts'
import { createGroupPatch } from '../../edit/groups/group-patch.ts'
import { computeBudget } from './budget.ts'
import type { ProblemCheck } from './check.ts'
import { CONFLICT_CHECK } from './conflict-check.ts'
import { createEntityFix } from './fixes.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'

function findVersionError(doc: MapDocument, world: Entity): string | undefined {
  const line = world.keys[findKeyIndex(world, 'mapversion')]
  if (!line) return 'Worldspawn has no mapversion, which must be 510.'
  if (!(getNumbers(world, 'mapversion')[0]! >= 510)) return `The mapversion is ${line.value}, and must be 510.`
  const first = doc.brushes.get(getBrushIds(doc, world.id)[0] ?? -1)?.source
  const isLate = line.source && first && first.start > world.source!.start && line.source[0] > first.start
  return isLate ? 'The mapversion must stand before the first brush.' : undefined
}

const hasBackslashes = (entity: Entity): boolean =>
  isWorldspawn(entity) && Boolean(getProperty(entity, 'wad')?.includes('\\'))

export const MAP_CHECKS: readonly ProblemCheck[] = [
  CONFLICT_CHECK,
  {
    id: 'no-world',
    title: 'No worldspawn',
    severity: 'error',
    checkAllEntities: ({ doc }) => (getWorldspawn(doc) ? [] : [{ object: null, message: 'A map starts with one.' }]),
    fixes: [
      {
        title: 'Add One',
        apply: ({ doc }) =>
          createTransaction(
            doc,
            'Add a World',
            { entities: [getOrCreateWorldspawn(doc, doc.nextId)] },
            EMPTY_SELECTION,
          ),
      },
    ],
  },
  {
    id: 'world-not-first',
    title: 'Worldspawn is not first',
    severity: 'error',
    checkAllEntities({ doc }) {
      const world = getWorldspawn(doc)
      const isLate = world && doc.entities.values().some(({ position }) => position < world.position)
      return isLate ? [{ object: world.id, message: 'Compilers take the first entity for the world.' }] : []
    },
    fixes: [
      createEntityFix('Put It First', (world, _, { doc }) => ({
        ...world,
        position: Math.min(0, getEntitiesInOrder(doc)[0]!.position) - 1,
      })),
    ],
  },
  {
    id: 'second-world',
    title: 'More than one worldspawn',
    severity: 'error',
    checkAllEntities: ({ doc }) =>
      doc.entities
        .values()
        .filter((entity) => isWorldspawn(entity) && entity !== getWorldspawn(doc))
        .map(({ id }) => ({
          object: id,
          message: 'Only the first is the world. Cut this one’s brushes and paste them.',
        })),
  },
  {
    id: 'map-version',
    title: 'Wrong mapversion',
    severity: null,
    checkEntity(entity, { doc }) {
      if (entity !== getWorldspawn(doc)) return undefined
      return doc.dialect.mapVersion === '510'
        ? findVersionError(doc, entity)
        : `Its faces are ${doc.dialect.title}. Convert the map for Nightfire’s compiler.`
    },
    fixes: [
      createEntityFix(
        'Set It to 510',
        // A new line is written before the brushes.
        (world) => withProperty(withoutKeys(world, 'mapversion'), 'mapversion', '510'),
        ({ doc }) => doc.dialect.mapVersion === '510',
      ),
    ],
  },
  {
    id: 'false-version',
    title: 'Labelled 510, but of another format',
    severity: 'warning',
    checkEntity: (entity, { doc }) =>
      isWorldspawn(entity) && doc.dialect.mapVersion !== '510' && getNumbers(entity, 'mapversion')[0]! >= 510
        ? `Its faces are ${doc.dialect.title}, which Nightfire’s compiler rejects. Convert the map.`
        : undefined,
  },
  {
    id: 'over-limit',
    title: 'Over the compiler’s limit',
    severity: null,
    checkMap: (context, statistics) =>
      computeBudget(context, statistics)
        .filter(({ used, limit }) => limit !== null && used > limit)
        .map(({ title, used, limit }) => ({ object: null, message: `${title}: ${used} of ${limit}.` })),
  },
  {
    id: 'empty-group',
    title: 'Empty group',
    severity: 'hint',
    checkAllEntities: ({ doc }) =>
      [...getGroupTree(doc).groups.values()]
        .filter(({ id, kind }) => kind === 'group' && countGroupObjects(doc, id) === 0)
        .map(({ id, name }) => ({ object: null, subject: String(id), message: `Nothing is in ${name}.` })),
    fixes: [
      {
        title: 'Remove the Group',
        apply({ doc }, problems) {
          const removed = problems.flatMap(({ subject }) => getGroupSubtree(getGroupTree(doc), Number(subject)))
          const patch = createGroupPatch(doc, { removed: [...new Set(removed)] })
          return createTransaction(doc, 'Remove Empty Groups', patch, EMPTY_SELECTION)
        },
      },
    ],
  },
  {
    id: 'wad-separators',
    title: 'Backslashes in the wad key',
    severity: 'hint',
    checkEntity: (entity) =>
      hasBackslashes(entity) ? 'Tools on other systems than Windows may not find the files.' : undefined,
    fixes: [
      createEntityFix('Use Slashes', (world) =>
        withProperty(world, 'wad', getProperty(world, 'wad')!.replaceAll('\\', '/')),
      ),
    ],
  },
]

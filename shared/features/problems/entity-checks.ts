import { formatCount } from '../../base/text-format.ts'
import type { Brush } from '../../document/brush.ts'
import { getDefinition } from '../../document/definitions.ts'
import { getBrushIds, getEntityBrushes, isPointEntity } from '../../document/document.ts'
import {
  getClassname,
  getNumbers,
  hasKey,
  isSameKey,
  isWorldspawn,
  ownsWorldBrushes,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { createTransaction, joinTransactions, type EditResult } from '../../document/transaction.ts'
import { setDetail } from '../../edit/brushes/detail.ts'
import { moveToWorld } from '../../edit/entities/brush-entities.ts'
import { getProfile } from '../../games/profiles.ts'
import { getBrushContents, isWorldEntity } from '../../queries/contents.ts'
import { groupByUndefinedClass } from '../../queries/undefined-classes.ts'
import type { CheckContext, Problem, ProblemCheck, QuickFix } from './check.ts'
import { createDeleteFix } from './fixes.ts'

const isClass = (entity: Entity, name: string): boolean => isSameKey(getClassname(entity), name)

const createMoveToWorldFix = (title: string, asDetail: boolean): QuickFix => ({
  title,
  apply({ doc }, problems): EditResult {
    const ids = problems.map(({ object }) => object!)
    const selection = selectObjects(ids.flatMap((id) => getBrushIds(doc, id)))
    // Under a class of no meaning, a `func_group` too counts as an entity that can be dissolved.
    const entities = ids.map((id) => withProperty(doc.entities.get(id)!, 'classname', 'func_wall'))
    const marked = createTransaction(doc, title, { entities }, EMPTY_SELECTION)
    const moved = moveToWorld(marked.doc, selection)
    if ('error' in moved) return moved
    const detail = asDetail ? setDetail(moved.doc, selection, true) : moved
    return 'error' in detail ? detail : joinTransactions(title, [marked, moved, detail])
  },
})

const isOrigin =
  ({ doc }: CheckContext): ((brush: Brush) => boolean) =>
  (brush) =>
    getBrushContents(doc, brush) === 'origin'

const getDefinitionsSkipReason = ({ doc }: CheckContext): string | undefined =>
  doc.definitions.classes.length ? undefined : 'No FGD is set for the game.'

/** One problem for each class. The built-in definitions leave out some stock classes, so those count as known too. */
function findUnknownClasses({ doc, hasOwnFgd }: CheckContext): Problem[] {
  if (doc.definitions.classes.length === 0) return []
  const { title, missingClasses, conversion } = getProfile(doc)
  return [...groupByUndefinedClass(doc)].flatMap(([subject, entities]) => {
    const first = entities[0]!
    const hasOtherCheck = missingClasses.includes(subject) || ownsWorldBrushes(first) || isWorldEntity(doc, first)
    if (hasOtherCheck || (!hasOwnFgd && conversion.stockClasses.test(subject))) return []
    const [className, count] = [getClassname(first), formatCount(entities.length, 'entity', 'entities')]
    const message = hasOwnFgd
      ? `The FGD has no ${className}, the class of ${count}.`
      : `${title} has no ${className}, and drops ${count}. For a mod, choose its FGD.`
    return [{ object: first.id, subject, message }]
  })
}

export const ENTITY_CHECKS: readonly ProblemCheck[] = [
  {
    id: 'no-class',
    title: 'Entity without a class',
    severity: 'error',
    checkEntity: (entity) => (getClassname(entity) ? undefined : 'It has no classname, so the game drops it.'),
    fixes: [
      createDeleteFix(
        'Delete It',
        ({ doc }, { object }) => !doc.members.get(object!) && doc.entities.get(object!)!.keys.length === 0,
      ),
    ],
  },
  {
    id: 'only-origin',
    title: 'Entity of only an origin brush',
    severity: 'error',
    checkEntity: (entity, scene) =>
      !ownsWorldBrushes(entity) &&
      scene.doc.members.get(entity.id) &&
      getEntityBrushes(scene.doc, entity).every(isOrigin(scene))
        ? 'Nothing is left of it once the compiler has dropped that brush.'
        : undefined,
  },
  {
    id: 'func-detail',
    title: 'func_detail',
    severity: null,
    checkEntity: (entity, { doc }) =>
      isClass(entity, 'func_detail') && doc.members.get(entity.id)
        ? 'Nightfire has no such class, and its brushes would be missing in the game.'
        : undefined,
    fixes: [createMoveToWorldFix('Make Detail Brushes', true)],
  },
  {
    id: 'func-group',
    title: 'func_group',
    severity: null,
    checkEntity: (entity, { doc }) =>
      isClass(entity, 'func_group') && doc.members.get(entity.id)
        ? 'Nightfire’s compiler is not known to make it part of the world.'
        : undefined,
    fixes: [createMoveToWorldFix('Move to the World', false)],
  },
  {
    id: 'not-in-game',
    title: 'Class that the game lacks',
    severity: null,
    checkEntity: (entity, { doc }) =>
      getProfile(doc).missingClasses.includes(getClassname(entity).toLowerCase()) && !isClass(entity, 'func_detail')
        ? 'FGDs list it, but the retail game does not have it, and drops the entity.'
        : undefined,
  },
  {
    id: 'undefined-class',
    title: 'Class that is not defined',
    severity: 'warning',
    getSkipReason: getDefinitionsSkipReason,
    checkAllEntities: findUnknownClasses,
    getRelatedIds: ({ doc }, { subject }) =>
      (groupByUndefinedClass(doc).get(subject!) ?? []).flatMap(({ id }) =>
        doc.members.get(id) ? getBrushIds(doc, id) : id,
      ),
  },
  {
    id: 'no-brushes',
    title: 'Brush entity without brushes',
    severity: 'warning',
    getSkipReason: getDefinitionsSkipReason,
    checkEntity: (entity, { doc }) =>
      isPointEntity(doc, entity) &&
      getDefinition(doc, entity)?.kind === 'solid' &&
      !hasKey(entity, 'model') &&
      !hasKey(entity, 'zhlt_usemodel')
        ? 'Its class is made of brushes.'
        : undefined,
    fixes: [createDeleteFix('Delete It')],
  },
  {
    id: 'point-with-brushes',
    title: 'Point entity with brushes',
    severity: 'warning',
    getSkipReason: getDefinitionsSkipReason,
    checkEntity: (entity, { doc }) =>
      doc.members.get(entity.id) && !isWorldspawn(entity) && getDefinition(doc, entity)?.kind === 'point'
        ? 'Its class takes none. Move them to the world, or choose another class.'
        : undefined,
  },
  {
    id: 'no-hinge',
    title: 'Turning entity without an origin brush',
    severity: 'warning',
    checkEntity(entity, scene) {
      const turns = /^(?:func_(?:door_rotating|rotating|rot_button|pendulum|platrot)|momentary_rot_button)$/i.test(
        getClassname(entity),
      )
      if (!turns || getNumbers(entity, 'origin').length || getEntityBrushes(scene.doc, entity).some(isOrigin(scene)))
        return undefined
      return 'It would turn about 0 0 0. Add a brush with the origin texture where its hinge is.'
    },
  },
]

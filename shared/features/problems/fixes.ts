// Ways of fixing that several checks share.
import { getFaces, packBrushes, type Brush } from '../../document/brush.ts'
import type { Entity, KeyLine } from '../../document/entity.ts'
import type { Face } from '../../document/face-slab.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { createTransaction } from '../../document/transaction.ts'
import { deleteObjects } from '../../edit/delete.ts'
import type { CheckContext, Problem, QuickFix } from './check.ts'

export const createDeleteFix = (title: string, isSafe?: QuickFix['isSafe']): QuickFix => ({
  title,
  isSafe,
  apply: ({ doc }, problems) => deleteObjects(doc, selectObjects(problems.map(({ object }) => object!)), title),
})

/** Gives each problem's brush the faces that `change` makes of its own. */
export const createFaceFix = (
  title: string,
  change: (faces: Face[], brush: Brush, scene: CheckContext) => Face[],
  isSafe?: QuickFix['isSafe'],
): QuickFix => ({
  title,
  isSafe,
  apply(scene, problems) {
    const brushes = problems.map(({ object }) => scene.doc.brushes.get(object!)!)
    const drafts = brushes.map((brush) => ({ ...brush, faces: change(getFaces(brush), brush, scene) }))
    return createTransaction(scene.doc, title, { brushes: packBrushes(drafts) }, EMPTY_SELECTION)
  },
})

/** An entity with several problems passes through `change` for each. */
export const createEntityFix = (
  title: string,
  change: (entity: Entity, problem: Problem, scene: CheckContext) => Entity,
  isSafe?: QuickFix['isSafe'],
): QuickFix => ({
  title,
  isSafe,
  apply(scene, problems) {
    const entities = Array.from(
      Map.groupBy(problems, ({ object }) => object!),
      ([id, own]) => own.reduce((entity, problem) => change(entity, problem, scene), scene.doc.entities.get(id)!),
    )
    return createTransaction(scene.doc, title, { entities }, EMPTY_SELECTION)
  },
})

export const createRemoveKeysFix = (
  title: string,
  goes: (line: KeyLine, entity: Entity, problem: Problem, scene: CheckContext) => boolean,
): QuickFix =>
  createEntityFix(title, (entity, problem, scene) => ({
    ...entity,
    keys: entity.keys.filter((line) => !goes(line, entity, problem, scene)),
  }))

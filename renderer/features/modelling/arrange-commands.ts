import { ArrowDownToLine, CopyPlus, FlipHorizontal2, FlipVertical2, Move3d, type LucideIcon } from 'lucide-react'
import { alignObjects, dropToFloor, snapObjects, type AlignAnchor } from '#shared/edit/arrange.ts'
import { duplicateObjects } from '#shared/edit/copy/duplicate.ts'
import { moveObjects } from '#shared/edit/move.ts'
import type { Affine } from '#shared/geometry/affine.ts'
import { createReflection, createRotation } from '#shared/geometry/transforms.ts'
import { getDominantAxis, scale, type Vec3 } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { defineCommands, hasObjects, type Command } from '../../commands/command.ts'
import { runAction, type RepeatableAction } from '../../editor/repeatable-actions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { applyToolResult, getActiveTool } from '../../tools/active-tool.ts'
import { getToolContext, getVisibleIndex } from '../../tools/tool-context.ts'
import type { ToolContext } from '../../tools/tool.ts'
import { createPivotAction } from '../../tools/transform-drags.ts'
import { getNudgeVector, type NudgeDirection } from '../../viewport/navigation.ts'
import { SeriesDialog } from './series-dialog.tsx'
import { TransformDialog } from './transform-dialog.tsx'

/** An edit of the selected objects, as the view under the pointer sees them. */
const createObjectCommand = (
  title: string,
  createAction: (context: ToolContext, session: MapSession) => RepeatableAction,
  icon?: LucideIcon,
): Command => ({
  title,
  icon,
  needs: 'objects',
  enabled: hasObjects,
  run: (session) => runAction(session, createAction(getToolContext(session), session)),
})

const getStepOffset = ({ view, step }: ToolContext, direction: NudgeDirection): Vec3 =>
  scale(getNudgeVector(view.camera, direction), step)

/** The world's directions that are the view's right and its top. */
const getViewAxes = ({ view: { camera } }: ToolContext): { across: Vec3; upright: Vec3 } => ({
  across: getNudgeVector(camera, 'right'),
  upright: getNudgeVector(camera, camera.kind === '3d' ? 'raise' : 'up'),
})

/** A tool with a draft, such as picked vertices, moves the draft instead. */
const createNudgeCommand = (title: string, direction: NudgeDirection): Command => ({
  title,
  needs: 'objects',
  enabled: (session) => hasObjects(session) || getToolStore(session).getState().draft?.kind === 'shape',
  run(session) {
    const context = getToolContext(session)
    const offset = getStepOffset(context, direction)
    const action: RepeatableAction = (doc, selection) => moveObjects.asTask(doc, selection, offset, context.textureLock)
    applyToolResult(session, getActiveTool(session).nudge?.(context, offset) ?? { action })
  },
})

const createDuplicateCommand = (title: string, direction: NudgeDirection, icon?: LucideIcon): Command =>
  createObjectCommand(
    title,
    (context) => (doc, selection) =>
      duplicateObjects.asTask(doc, selection, getStepOffset(context, direction), context.textureLock),
    icon,
  )

const createPivotCommand = (
  title: string,
  label: string,
  createTransform: (pivot: Vec3, context: ToolContext) => Affine,
  icon?: LucideIcon,
): Command =>
  createObjectCommand(
    title,
    (context) =>
      createPivotAction(context.pivot, (pivot) => createTransform(pivot, context), context.textureLock, label),
    icon,
  )

const createRotateCommand = (title: string, pole: NudgeDirection, degrees: number): Command =>
  createPivotCommand(title, 'Rotate', (pivot, { view }) =>
    createRotation(pivot, getNudgeVector(view.camera, pole), degrees),
  )

const createFlipCommand = (title: string, side: 'across' | 'upright', icon: LucideIcon): Command =>
  createPivotCommand(title, 'Flip', (pivot, context) => createReflection(pivot, getViewAxes(context)[side]), icon)

const createAlignCommand = (title: string, side: 'across' | 'upright', sign: number): Command =>
  createObjectCommand(`Line Up ${title}`, (context) => {
    const direction = getViewAxes(context)[side]
    const axis = getDominantAxis(...direction)
    const anchor: AlignAnchor = sign === 0 ? 'centre' : sign * direction[axis] > 0 ? 'max' : 'min'
    return (doc, selection) => alignObjects.asTask(doc, selection, axis, anchor, context.textureLock)
  })

export const ARRANGE_COMMANDS = defineCommands({
  'edit.duplicate': createDuplicateCommand('Duplicate', 'right', CopyPlus),
  'edit.series': {
    title: 'Duplicate in Series…',
    enabled: hasObjects,
    run: () => showDialog(SeriesDialog, { text: null }),
  },
  'edit.transform': {
    title: 'Transform…',
    icon: Move3d,
    enabled: hasObjects,
    run: () => showDialog(TransformDialog),
  },
  'edit.snap': createObjectCommand(
    'Snap Selection to Grid',
    ({ grid, textureLock }) =>
      (doc, selection) =>
        snapObjects.asTask(doc, selection, grid, textureLock),
  ),
  'edit.drop': createObjectCommand(
    'Drop to Floor',
    ({ textureLock }, session) =>
      (doc, selection) =>
        dropToFloor.asTask(doc, selection, getVisibleIndex(session.getState()), textureLock),
    ArrowDownToLine,
  ),
  'move.left': createNudgeCommand('Move Left', 'left'),
  'move.right': createNudgeCommand('Move Right', 'right'),
  'move.up': createNudgeCommand('Move Up or Away', 'up'),
  'move.down': createNudgeCommand('Move Down or Nearer', 'down'),
  'move.raise': createNudgeCommand('Raise', 'raise'),
  'move.lower': createNudgeCommand('Lower', 'lower'),
  'duplicate.left': createDuplicateCommand('Duplicate Left', 'left'),
  'duplicate.right': createDuplicateCommand('Duplicate Right', 'right'),
  'duplicate.up': createDuplicateCommand('Duplicate Up or Away', 'up'),
  'duplicate.down': createDuplicateCommand('Duplicate Down or Nearer', 'down'),
  'duplicate.raise': createDuplicateCommand('Duplicate and Raise', 'raise'),
  'duplicate.lower': createDuplicateCommand('Duplicate and Lower', 'lower'),
  'turn.left': createRotateCommand('Turn 90° Anticlockwise', 'raise', 90),
  'turn.right': createRotateCommand('Turn 90° Clockwise', 'raise', -90),
  'turn.up': createRotateCommand('Tip 90° Away', 'right', -90),
  'turn.down': createRotateCommand('Tip 90° Nearer', 'right', 90),
  // The icons are named after their mirror lines.
  'flip.across': createFlipCommand('Flip Horizontally', 'across', FlipVertical2),
  'flip.upright': createFlipCommand('Flip Vertically', 'upright', FlipHorizontal2),
  'lineUp.left': createAlignCommand('Left Sides', 'across', -1),
  'lineUp.right': createAlignCommand('Right Sides', 'across', 1),
  'lineUp.top': createAlignCommand('Tops', 'upright', 1),
  'lineUp.bottom': createAlignCommand('Bottoms', 'upright', -1),
  'lineUp.centreAcross': createAlignCommand('Centres Across', 'across', 0),
  'lineUp.centreUpright': createAlignCommand('Centres in Height', 'upright', 0),
})

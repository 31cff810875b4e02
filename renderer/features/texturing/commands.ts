import { pick } from 'es-toolkit'
import {
  AlignEndHorizontal,
  AlignEndVertical,
  AlignStartHorizontal,
  AlignStartVertical,
  Crosshair,
  Cylinder,
  Eye,
  EyeOff,
  FlipHorizontal2,
  FlipVertical2,
  Gauge,
  Globe,
  Group,
  Highlighter,
  LayoutDashboard,
  Link2,
  PaintBucket,
  Rainbow,
  Repeat,
  RotateCcw,
  Ruler,
  Scan,
  ScanEye,
  SquareDot,
  Triangle,
  View,
  type LucideIcon,
} from 'lucide-react'
import type { Task } from '#shared/base/task.ts'
import { getTargetFaces, selectFaces, type FaceRef } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { alignToEdge, alignToOuterEdges } from '#shared/edit/faces/align-edge.ts'
import { alignToFace, alignToView, alignToWorld, resetProjection } from '#shared/edit/faces/align.ts'
import { splitAndBendTrim } from '#shared/edit/brushes/bend-trim.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { fitToHotspots } from '#shared/edit/faces/fit-hotspots.ts'
import { makeVisible } from '#shared/edit/faces/flags.ts'
import { fitTexture, flipTexture, justifyTexture, type Justification } from '#shared/edit/faces/justify.ts'
import type { JointOptions } from '#shared/edit/faces/keep-joints.ts'
import { matchTexelDensity } from '#shared/edit/faces/match-density.ts'
import { rotateTexture, shiftInView, shiftTexels } from '#shared/edit/faces/nudge.ts'
import { wrapSelection } from '#shared/edit/faces/wrap.ts'
import { hasMaterials } from '#shared/games/dialects.ts'
import { findCoplanarFaces } from '#shared/queries/coplanar.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFaceKey } from '#shared/texturing/resolved-face.ts'
import type { MissingSizeError } from '#shared/texturing/texture-size.ts'
import { withTextureSizes } from '../../assets/sizes.ts'
import { createCondition, defineCommands, hasFaces, hasSelection, type Command } from '../../commands/command.ts'
import { createToggleCommand } from '../../commands/workspace-commands.ts'
import { dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { getCameraBasis } from '../../editor/view.ts'
import { reportCommitError } from '../../platform/edit-queue.ts'
import { getAsOneOptions, getJointOptions, getPrimaryFace } from '../../tools/face-sample.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { hasSelectedBrush, type ToolContext } from '../../tools/tool.ts'
import { applyTextureToSelection } from '../textures/current-texture.ts'
import { hideCoveredFaces } from './hide-covered.ts'
import { runFixSeams } from './fix-seams.ts'
import { getHotspots } from './hotspots.ts'
import { editTargetFaces, retainUvLayout, type FaceCommandContext } from './uv-target.ts'

const hasFacesOrBrushes = createCondition(
  hasFaces.advice!,
  (session) => hasFaces(session) || hasSelectedBrush(session.getState()),
)

/** An edit of the selected faces, or of all faces of the selected brushes, or of the UV editor's while it has the focus. */
const createFaceCommand = (
  title: string,
  icon: LucideIcon | undefined,
  operation: (
    context: FaceCommandContext,
    asOne: JointOptions | null,
    session: MapSession,
  ) => Task<EditResult | MissingSizeError>,
): Command => ({
  title,
  icon,
  enabled: hasFacesOrBrushes,
  needs: 'faces',
  run: (session) =>
    dispatchEdit(
      session,
      withTextureSizes(session, () =>
        editTargetFaces(session, (context) => operation(context, getAsOneOptions(context), session)),
      ),
    ),
})

const getVisibleArea = ({ doc, fullIndex, usesVisibleArea }: ToolContext): VisibleAreaQuery | undefined =>
  usesVisibleArea ? new VisibleAreaQuery(doc, fullIndex) : undefined

const createJustifyCommand = (title: string, icon: LucideIcon, side: Justification): Command =>
  createFaceCommand(`Justify ${title}`, icon, (context, asOne) =>
    justifyTexture.asTask(context.doc, context.selection, side, context.getTextureSize, asOne, getVisibleArea(context)),
  )

const createFitCommand = (title: string, icon: LucideIcon | undefined, ...axes: ('across' | 'down')[]): Command =>
  createFaceCommand(title, icon, (context, asOne) => {
    const { doc, selection, getTextureSize, repeats } = context
    return fitTexture.asTask(doc, selection, pick(repeats, axes), getTextureSize, asOne, getVisibleArea(context))
  })

const createFlipCommand = (title: string, icon: LucideIcon, direction: 'horizontally' | 'vertically'): Command =>
  createFaceCommand(`Flip Texture ${title}`, icon, (context, asOne) =>
    flipTexture.asTask(context.doc, context.selection, direction, asOne, getVisibleArea(context)),
  )

/** By so many times the grid's size in texels, or with 0 by one texel. In the UV editor, the outlines move that way. */
const createShiftCommand = (title: string, right: number, up: number, steps = 1): Command =>
  createFaceCommand(`Shift Texture ${title}`, undefined, function* (context, _, session) {
    const { doc, selection, view, step, isInUvEditor } = context
    const texels = step * steps || 1
    if (isInUvEditor) return retainUvLayout(session, yield* shiftTexels(doc, selection, [right * texels, -up * texels]))
    const basis = getCameraBasis(view.camera)
    return yield* shiftInView.asTask(doc, selection, basis, right * texels, up * texels, getJointOptions(context))
  })

const createTextureRotateCommand = (degrees: number): Command =>
  createFaceCommand(
    `Turn Texture ${Math.abs(degrees)}° ${degrees > 0 ? 'Clockwise' : 'Anticlockwise'}`,
    undefined,
    ({ doc, selection }, asOne) => rotateTexture.asTask(doc, selection, degrees, asOne),
  )

function selectCoplanar(session: MapSession): void {
  const { doc, selection, index } = getToolContext(session)
  const found = new Map<string, FaceRef>()
  for (const start of getTargetFaces(doc, selection)) {
    if (!found.has(getFaceKey(start)))
      for (const ref of findCoplanarFaces(doc, index, start)) found.set(getFaceKey(ref), ref)
  }
  setSelection(session, selectFaces(found.values()))
}

export const FACE_COMMANDS = defineCommands({
  'texture.apply': {
    title: 'Apply Current Texture',
    icon: PaintBucket,
    enabled: hasSelection,
    run: (session) =>
      reportCommitError(
        applyTextureToSelection(
          session,
          getToolStore(session).getState().texture,
          (texture) => () =>
            editTargetFaces(session, ({ doc, selection }) => setTexture.asTask(doc, selection, texture)),
        ),
      ),
  },
  'justify.left': createJustifyCommand('Left', AlignStartVertical, 'left'),
  'justify.right': createJustifyCommand('Right', AlignEndVertical, 'right'),
  'justify.top': createJustifyCommand('Top', AlignStartHorizontal, 'top'),
  'justify.bottom': createJustifyCommand('Bottom', AlignEndHorizontal, 'bottom'),
  'justify.centre': createJustifyCommand('Centre', Crosshair, 'centre'),
  'fit.both': createFitCommand('Fit', Scan, 'across', 'down'),
  'fit.across': createFitCommand('Fit Across', undefined, 'across'),
  'fit.down': createFitCommand('Fit Down', undefined, 'down'),
  'fit.hotspots': createFaceCommand('Fit to Hotspots', LayoutDashboard, (context, asOne) => {
    const { doc, selection, getTextureSize, faceDefaults } = context
    return fitToHotspots.asTask(
      doc,
      selection,
      getHotspots,
      getTextureSize,
      faceDefaults.scale,
      getVisibleArea(context),
      asOne,
    )
  }),
  'texture.matchDensity': createFaceCommand('Match Texel Density', Gauge, (context) => {
    const { doc, selection, source, faceDefaults, getTextureSize, asOne } = context
    const primaryFace = selection.faces.size > 0 ? (source ?? getPrimaryFace(selection, null)) : null
    return matchTexelDensity.asTask(doc, selection, faceDefaults.scale, { getSize: getTextureSize, primaryFace }, asOne)
  }),
  'texture.asOne': createToggleCommand('Treat as One', Group, 'asOne'),
  'texture.visibleArea': createToggleCommand('Use Visible Area', ScanEye, 'usesVisibleArea'),
  'align.world': createFaceCommand('Align to World', Globe, ({ doc, selection }, asOne) =>
    alignToWorld.asTask(doc, selection, asOne),
  ),
  'align.face': createFaceCommand('Align to Face', SquareDot, ({ doc, selection }, asOne) =>
    alignToFace.asTask(doc, selection, asOne),
  ),
  'align.view': createFaceCommand('Align to View', View, ({ doc, selection, view }, asOne) =>
    alignToView.asTask(doc, selection, getCameraBasis(view.camera), asOne),
  ),
  'align.edge': createFaceCommand('Align to Next Edge', Ruler, ({ doc, selection }, asOne) =>
    alignToEdge.asTask(doc, selection, undefined, asOne),
  ),
  'align.outerEdges': createFaceCommand('Align to Outer Edges', Rainbow, ({ doc, selection }) =>
    alignToOuterEdges.asTask(doc, selection),
  ),
  'align.bendTrim': {
    ...createFaceCommand('Split and Bend Trim', Triangle, ({ doc, selection, getTextureSize }) =>
      splitAndBendTrim.asTask(doc, selection, getTextureSize),
    ),
    enabled: hasFaces,
  },
  'texture.fixSeams': { title: 'Fix Seams', icon: Link2, enabled: hasFacesOrBrushes, run: runFixSeams },
  'texture.flipAcross': createFlipCommand('Horizontally', FlipVertical2, 'horizontally'),
  'texture.flipDown': createFlipCommand('Vertically', FlipHorizontal2, 'vertically'),
  'texture.reset': createFaceCommand('Reset Alignment', RotateCcw, ({ doc, selection, faceDefaults }, asOne) =>
    resetProjection.asTask(doc, selection, faceDefaults.scale, asOne),
  ),
  'texture.wrap': {
    ...createFaceCommand('Wrap over Selection', Cylinder, ({ doc, selection, source, wholeRepeats, getTextureSize }) =>
      wrapSelection.asTask(
        doc,
        selection,
        getPrimaryFace(selection, source)!,
        wholeRepeats ? getTextureSize : undefined,
      ),
    ),
    enabled: hasFaces,
  },
  'texture.wholeRepeats': createToggleCommand('Wrap in Whole Repeats', Repeat, 'wholeRepeats'),
  'texture.tint': createToggleCommand('Tint the Selection', Highlighter, 'showTint'),
  'texture.makeVisible': {
    ...createFaceCommand('Make Visible', Eye, ({ doc, selection }) => makeVisible.asTask(doc, selection)),
    enabled: (session) => hasSelection(session) && hasMaterials(session.getState().doc.dialect),
  },
  'texture.hideCovered': {
    title: 'Hide Covered Faces…',
    icon: EyeOff,
    enabled: hasMap,
    run: (session) => dispatchEdit(session, hideCoveredFaces),
  },
  'slide.left': createShiftCommand('Left', -1, 0),
  'slide.right': createShiftCommand('Right', 1, 0),
  'slide.up': createShiftCommand('Up', 0, 1),
  'slide.down': createShiftCommand('Down', 0, -1),
  'slide.leftFine': createShiftCommand('Left by a Texel', -1, 0, 0),
  'slide.rightFine': createShiftCommand('Right by a Texel', 1, 0, 0),
  'slide.upFine': createShiftCommand('Up by a Texel', 0, 1, 0),
  'slide.downFine': createShiftCommand('Down by a Texel', 0, -1, 0),
  'slide.leftFar': createShiftCommand('Left Twice as Far', -1, 0, 2),
  'slide.rightFar': createShiftCommand('Right Twice as Far', 1, 0, 2),
  'slide.upFar': createShiftCommand('Up Twice as Far', 0, 1, 2),
  'slide.downFar': createShiftCommand('Down Twice as Far', 0, -1, 2),
  'slide.turn': createTextureRotateCommand(15),
  'slide.turnBack': createTextureRotateCommand(-15),
  'slide.turnFine': createTextureRotateCommand(1),
  'slide.turnBackFine': createTextureRotateCommand(-1),
  'slide.turnQuarter': createTextureRotateCommand(90),
  'slide.turnBackQuarter': createTextureRotateCommand(-90),
  'select.coplanar': { title: 'Select Coplanar Faces', enabled: hasFaces, run: selectCoplanar },
})

import {
  Expand,
  ImagePlus,
  Images,
  Layers,
  PaintRoller,
  PencilRuler,
  Replace,
  SquareDashedMousePointer,
} from 'lucide-react'
import { getTextureName } from '#shared/document/brush.ts'
import { getTargetFaces } from '#shared/document/selection.ts'
import { isSameTexture } from '#shared/games/texture-names.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { editManualSize } from '../../assets/sizes.ts'
import { defineCommands, hasSelection } from '../../commands/command.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { showTextureBrowser } from './browser-state.ts'
import { isFullWindowBrowserOpen, toggleFullWindowBrowser } from './full-window-browser.tsx'
import { ReplaceTextureDialog } from './replace-texture.tsx'
import { selectFacesByTexture } from './select-by-texture.ts'
import { applyChosenTextureSet, getChosenTextureSet } from './texture-set-actions.ts'
import { TextureSetsDialog } from './texture-sets-dialog.tsx'

/** The current texture, unless the selection lacks it: then the selection's first, with tool textures last. */
function getActiveTexture(session: MapSession): string {
  const { doc, selection } = session.getState()
  const current = getToolStore(session).getState().texture
  const names = [
    ...new Set(getTargetFaces(doc, selection).map(({ brush, face }) => getTextureName(doc.brushes.get(brush)!, face))),
  ]
  return (
    names.find((name) => isSameTexture(name, current)) ??
    names.find((name) => !getToolKind(doc, name)) ??
    names[0] ??
    current
  )
}

export const LIBRARY_COMMANDS = defineCommands({
  'library.browse': {
    title: 'Browse Textures',
    icon: Images,
    enabled: hasMap,
    run: () => showTextureBrowser({ isFocusRequested: true }),
  },
  'library.fullWindow': {
    title: 'Browse Textures in Full Window',
    icon: Expand,
    enabled: hasMap,
    checked: isFullWindowBrowserOpen,
    run: toggleFullWindowBrowser,
  },
  'library.import': {
    title: 'Import Image as Texture…',
    icon: ImagePlus,
    enabled: hasMap,
    run: async (session) => (await import('./import-images.ts')).importChosenImage(session),
  },
  'library.sets': {
    title: 'Texture Sets…',
    icon: Layers,
    enabled: hasMap,
    run: () => showDialog(TextureSetsDialog),
  },
  'library.applySet': {
    title: 'Apply Texture Set',
    icon: PaintRoller,
    enabled: hasSelection,
    run: (session) => (getChosenTextureSet(session) ? applyChosenTextureSet(session) : showDialog(TextureSetsDialog)),
  },
  'library.size': {
    title: 'Set Texture Size…',
    icon: PencilRuler,
    enabled: hasMap,
    run: (session) => editManualSize(session, getActiveTexture(session)),
  },
  'library.replace': {
    title: 'Replace Texture…',
    icon: Replace,
    enabled: hasMap,
    run: (session) => showDialog(ReplaceTextureDialog, { from: getActiveTexture(session) }),
  },
  'library.selectUsers': {
    title: 'Select Faces with Current Texture',
    icon: SquareDashedMousePointer,
    enabled: hasMap,
    run: (session) => selectFacesByTexture(session, getToolStore(session).getState().texture),
  },
})

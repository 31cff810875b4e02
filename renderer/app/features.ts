import type { MapSession } from '#shared/session/map-session.ts'
import { activateAssets, startAssets } from '../assets/activate-assets.ts'
import { COMMANDS } from '../commands/registry.ts'
import { hasMap, useSessions } from '../editor/sessions.ts'
import { BOOKMARKS_FEATURE } from '../features/bookmarks/index.ts'
import { COMPARE_FEATURE } from '../features/compare/index.ts'
import { COMPILE_FEATURE } from '../features/compile/index.ts'
import { EDITING_FEATURE } from '../features/editing/index.ts'
import { ENTITIES_FEATURE } from '../features/entities/index.ts'
import { EXPORT_FEATURE } from '../features/export/index.ts'
import type { Feature } from '../features/feature.ts'
import { FILES_FEATURE } from '../features/files/index.ts'
import { FOCUS_FEATURE } from '../features/focus/index.tsx'
import { GROUPS_FEATURE } from '../features/groups/index.ts'
import { HELP_FEATURE } from '../features/help/index.ts'
import { LEAKS_FEATURE } from '../features/leaks/index.ts'
import { LIGHTING_FEATURE } from '../features/lighting/index.tsx'
import { LIGHT_AIM_FEATURE } from '../features/light-aim/index.ts'
import { MODELLING_FEATURE } from '../features/modelling/index.ts'
import { MODELS_FEATURE } from '../features/models/index.ts'
import { PALETTE_FEATURE } from '../features/palette/index.ts'
import { PREFABS_FEATURE } from '../features/prefabs/index.ts'
import { PREFERENCES_FEATURE } from '../features/preferences/index.ts'
import { PROBLEMS_FEATURE } from '../features/problems/index.ts'
import { SELECTION_FEATURE } from '../features/selection/index.ts'
import { TEXTURES_FEATURE } from '../features/textures/index.ts'
import { TEXTURING_FEATURE } from '../features/texturing/index.ts'
import { VIEW_FEATURE } from '../features/view/index.ts'
import { WALK_FEATURE } from '../features/walk/index.ts'
import { dismissDialog, useDialogs } from '../platform/dialogs.ts'
import { dismissNotice } from '../platform/notices.ts'
import { subscribeToGestures } from '../tools/current-gesture.ts'
import { syncToolState } from '../tools/sync-tool-state.ts'

/** The order is that of commands with a common prefix in the menus, and of the status bar's items. */
const FEATURE_LIST = [
  FILES_FEATURE,
  EDITING_FEATURE,
  MODELLING_FEATURE,
  SELECTION_FEATURE,
  VIEW_FEATURE,
  TEXTURING_FEATURE,
  TEXTURES_FEATURE,
  ENTITIES_FEATURE,
  MODELS_FEATURE,
  LIGHT_AIM_FEATURE,
  WALK_FEATURE,
  GROUPS_FEATURE,
  FOCUS_FEATURE,
  LIGHTING_FEATURE,
  PROBLEMS_FEATURE,
  LEAKS_FEATURE,
  COMPILE_FEATURE,
  COMPARE_FEATURE,
  EXPORT_FEATURE,
  PREFABS_FEATURE,
  BOOKMARKS_FEATURE,
  PREFERENCES_FEATURE,
  PALETTE_FEATURE,
  HELP_FEATURE,
] as const

type CommandIds<Each> = Each extends { readonly commands: infer Table } ? keyof Table : never

declare module '../commands/registry.ts' {
  interface CommandTable extends Record<CommandIds<(typeof FEATURE_LIST)[number]>, true> {}
}

export const FEATURES: readonly Feature[] = FEATURE_LIST

Object.assign(COMMANDS, ...FEATURES.map(({ commands }) => commands))

const dismissNoticeOnEdit = (session: MapSession): Disposable =>
  session.subscribe(({ history }, previous) => history !== previous.history && dismissNotice())

function activateSession(session: MapSession): void {
  const core = [dismissNoticeOnEdit, syncToolState, subscribeToGestures, activateAssets]
  for (const activate of [...core, ...FEATURES.map((feature) => feature.activate)])
    session.disposables.use(activate?.(session))
}

export function startFeatures(): void {
  useSessions.subscribe(({ sessions }, previous) =>
    new Set(sessions).difference(new Set(previous.sessions)).forEach(activateSession),
  )
  useSessions.subscribe(({ sessions, active }, previous) => {
    if (active === previous.active || !hasMap(previous.active)) return
    // A form would otherwise apply its values to another map. An awaited dialog answers code that holds its own session.
    if (!useDialogs.getState().dialog?.onDismiss) dismissDialog()
    if (sessions === previous.sessions) dismissNotice()
  })
  startAssets()
  for (const { start } of FEATURES) start?.()
}

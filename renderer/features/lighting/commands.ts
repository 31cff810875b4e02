import { xor } from 'es-toolkit'
import { CloudFog, Contrast, Lightbulb, Spotlight, ToggleLeft } from 'lucide-react'
import type { Id } from '#shared/document/id-table.ts'
import type { LightStyle } from '#shared/games/lighting/light-model.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { createCondition, defineCommands } from '../../commands/command.ts'
import { createToggleCommand } from '../../commands/workspace-commands.ts'
import { hasMap } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { findSelectedLight } from '../../tools/aim-drag.ts'
import { getLightingStore, isLitMode } from './lighting-state.ts'

/** Each is shown once for the window. The lighting options repeat it. */
const shownNotices = new Set<string>()

function showLitView(session: MapSession, lightOnly: boolean): void {
  useWorkspace.setState({ renderMode: 'lit', lightOnly })
  const notice = getProfile(session.getState().doc).lightModelNotice
  if (!notice || shownNotices.has(notice)) return
  shownNotices.add(notice)
  showNotice('info', notice)
}

const isLightOnly = (): boolean => isLitMode() && useWorkspace.getState().lightOnly

const findSelectedLightId = (session: MapSession): Id | undefined =>
  isLitMode() ? findSelectedLight(session.getState())?.id : undefined

function listSelectedStyles(session: MapSession): LightStyle[] {
  const { objects } = session.getState().selection
  const styles = isLitMode() ? getLightingStore(session).getState().switchableStyles : []
  return styles.filter(({ entityIds }) => entityIds.some((id) => objects.has(id))).map(({ style }) => style)
}

export function toggleStyles(session: MapSession, styles: readonly LightStyle[]): void {
  getLightingStore(session).setState(({ toggledStyles }) => ({ toggledStyles: xor(toggledStyles, styles) }))
}

const isSolo = (session: MapSession): boolean => isLitMode() && getLightingStore(session).getState().soloId !== null

export const LIGHTING_COMMANDS = defineCommands({
  'lighting.toggle': {
    title: 'Lit',
    icon: Lightbulb,
    enabled: hasMap,
    checked: isLitMode,
    run: (session) => (isLitMode() ? useWorkspace.setState({ renderMode: 'textured' }) : showLitView(session, false)),
  },
  'lighting.only': {
    title: 'Light Only',
    icon: Contrast,
    enabled: hasMap,
    checked: isLightOnly,
    run: (session) => showLitView(session, !isLightOnly()),
  },
  'lighting.fog': createToggleCommand('Show Fog', CloudFog, 'showFog'),
  'lighting.solo': {
    title: 'Show Selected Light Alone',
    icon: Spotlight,
    enabled: createCondition(
      'Select one light in the lit view first.',
      (session) => isSolo(session) || findSelectedLightId(session) !== undefined,
    ),
    checked: isSolo,
    run(session) {
      const selectedId = findSelectedLightId(session) ?? null
      getLightingStore(session).setState(({ soloId }) => ({ soloId: selectedId === soloId ? null : selectedId }))
    },
  },
  'lighting.switch': {
    title: 'Switch Selected Lights',
    icon: ToggleLeft,
    enabled: createCondition(
      'Select a light that has a name or a style in the lit view first.',
      (session) => listSelectedStyles(session).length > 0,
    ),
    run: (session) => toggleStyles(session, listSelectedStyles(session)),
  },
  'lighting.reset': {
    title: 'Show Lights as the Map Starts',
    enabled: (session) => isSolo(session) || getLightingStore(session).getState().toggledStyles.length > 0,
    run: (session) => getLightingStore(session).setState({ toggledStyles: [], soloId: null }),
  },
})

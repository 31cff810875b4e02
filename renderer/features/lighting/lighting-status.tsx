import { Popover } from '@base-ui/react/popover'
import { Lightbulb, Spotlight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { BakeStage } from '#shared/features/lighting/baker-types.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { runCommand } from '../../commands/registry.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { useCursor } from '../../editor/workspace.ts'
import { useTracked } from '../../platform/stores.ts'
import { getSceneLightingStore } from '../../scene/scene-lighting.ts'
import { pickSupportSurface } from '../../tools/picking.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { LightingOptions } from './lighting-options.tsx'
import { getLightingStore } from './lighting-state.ts'

const STAGE_TITLES: Readonly<Record<BakeStage, string>> = {
  visible: 'Lighting the faces in view',
  ambient: 'Adding sky light and occlusion',
  hidden: 'Lighting the other faces',
  bounce: 'Adding bounced light',
  waiting: 'Adding bounced light',
  done: 'The lighting is up to date',
}

/** The lightmap's red, green and blue under the pointer, or an empty string. Triggers and clips are looked through. */
function formatPointerLight(session: MapSession): string {
  const { over } = useCursor.getState()
  const atlas = getSceneLightingStore(session).getState().lighting?.atlas
  if (over?.view !== '3d' || !atlas) return ''
  const hit = pickSupportSurface(getToolContext(session, '3d'), over.pointer, (id) => atlas.getTiles(id).length > 0)
  return (hit && atlas.sample(hit.id, hit.face, hit.point)?.join(' ')) ?? ''
}

function PointerLight(): ReactNode {
  const session = useSession()
  const bytes = useTracked(() => formatPointerLight(session))
  return (
    <span className="pointer-light" data-testid="pointer-light" title="The light under the pointer, from 0 to 255">
      {bytes && <i style={{ background: `rgb(${bytes})` }} />}
      {bytes}
    </span>
  )
}

export function LightingStatus(): ReactNode {
  const { stage, progress, error, hasLights, soloId, toggledStyles } = useSessionStore(getLightingStore)
  if (error) {
    return (
      <span className="status-warning" title={`${error} Switch the lit view off and on to try again.`}>
        <TriangleAlert aria-hidden /> Lighting failed
      </span>
    )
  }
  const isBusy = stage !== 'done'
  const label = hasLights ? 'Lit' : 'No lights'
  return (
    <>
      <PointerLight />
      {soloId !== null && (
        <button className="lighting-status solo" title="Show all lights" onClick={() => runCommand('lighting.reset')}>
          <Spotlight aria-hidden /> One light alone
        </button>
      )}
      <Popover.Root>
        <Popover.Trigger
          className="lighting-status"
          data-testid="lighting"
          data-stage={stage}
          aria-busy={isBusy}
          aria-label={`${label}: lighting options`}
          title={`${STAGE_TITLES[stage ?? 'visible']}. Click for the options.`}
        >
          <Lightbulb aria-hidden /> {label}
          {toggledStyles.length > 0 && `, ${toggledStyles.length} switched`}
          <progress aria-label="Lighting" aria-hidden={!isBusy} value={progress} />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Positioner className="floating" side="top" sideOffset={6}>
            <Popover.Popup className="menu lighting-options" aria-label="Lighting options">
              <LightingOptions />
            </Popover.Popup>
          </Popover.Positioner>
        </Popover.Portal>
      </Popover.Root>
    </>
  )
}

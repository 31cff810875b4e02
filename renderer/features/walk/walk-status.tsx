import type { ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { getProfile } from '#shared/games/profiles.ts'
import { getFlightKeys } from '../../commands/bindings.ts'
import { formatFlightKeys } from '../../commands/flight-keys.ts'
import { useMap, useSessionStore } from '../../editor/sessions.ts'
import { paneElements } from '../../editor/views.ts'
import { useApp } from '../../platform/app-state.ts'
import { formatVector } from '../../ui/format.ts'
import { getWalkStore } from './walk-state.ts'
import './walk.css'

function WalkHint(): ReactNode {
  const moveKeys = useApp(({ settings }) => formatFlightKeys(getFlightKeys(settings)))
  const { crouch, speedKeyFactor } = useMap(({ doc }) => getProfile(doc).movement)
  const hints = [
    `${moveKeys} moves`,
    'Space jumps',
    crouch && 'C crouches',
    speedKeyFactor > 1 ? 'Shift runs' : 'Shift slows',
    'Esc ends',
  ]
  return createPortal(
    <div className="readout walk-hint">{hints.filter(Boolean).join(' · ')}</div>,
    paneElements.get('3d')!.parentElement!,
  )
}

export function WalkStatus(): ReactNode {
  const position = useSessionStore(getWalkStore, (state) => state.position)
  if (!position) return null
  return (
    <span className="player-position">
      Player{' '}
      <output aria-label="Player position" aria-live="off">
        {formatVector(position)}
      </output>
      <WalkHint />
    </span>
  )
}

import { lazy, Suspense, type ReactNode } from 'react'
import { useWorkspace } from '../../editor/workspace.ts'
import type { Feature } from '../feature.ts'
import { activateLighting } from './activate-lighting.ts'
import { LIGHTING_COMMANDS } from './commands.ts'
import './lighting.css'

const LightingStatus = lazy(async () => ({ default: (await import('./lighting-status.tsx')).LightingStatus }))

function StatusItem(): ReactNode {
  const isLit = useWorkspace((state) => state.renderMode === 'lit')
  return <Suspense>{isLit && <LightingStatus />}</Suspense>
}

export const LIGHTING_FEATURE = {
  commands: LIGHTING_COMMANDS,
  activate: activateLighting,
  StatusItem,
} satisfies Feature

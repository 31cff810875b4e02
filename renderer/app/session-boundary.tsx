import type { ComponentProps, ReactNode } from 'react'
import { useSession } from '../editor/sessions.ts'
import { PanelBoundary } from '../ui/panel-boundary.tsx'

/** Mounts its children anew for each map, so that their local state never describes another one. */
export const SessionBoundary = (props: ComponentProps<typeof PanelBoundary>): ReactNode => (
  <PanelBoundary key={useSession().id} {...props} />
)

import type { Id } from '#shared/document/id-table.ts'
import type { BakeStage } from '#shared/features/lighting/baker-types.ts'
import type { LightStyle } from '#shared/games/lighting/light-model.ts'
import { defineSessionStore } from '#shared/session/map-session.ts'
import { useWorkspace } from '../../editor/workspace.ts'

/** The lights of one style other than 0, which the game switches or animates together. */
export interface SwitchableStyle {
  readonly style: LightStyle
  readonly startsOff: boolean
  readonly entityIds: readonly Id[]
}

interface LightingState {
  /** The earliest stage of any worker; `null` while no bake exists. */
  readonly stage: BakeStage | null
  readonly progress: number
  /** Why the bake stopped. */
  readonly error: string | null
  /** False once a complete bake has found nothing that shines. */
  readonly hasLights: boolean
  readonly switchableStyles: readonly SwitchableStyle[]
  /** The styles that are shown in the opposite of their initial state. */
  readonly toggledStyles: readonly LightStyle[]
  readonly soloId: Id | null
}

export const NO_BAKE = { stage: null, progress: 0, error: null, hasLights: true, switchableStyles: [] } as const

export const getLightingStore = defineSessionStore((): LightingState => ({
  ...NO_BAKE,
  toggledStyles: [],
  soloId: null,
}))

export const isLitMode = (): boolean => useWorkspace.getState().renderMode === 'lit'

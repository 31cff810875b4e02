import type { CompiledCopy } from '#shared/features/compile/compiled-copy.ts'
import type { LogLine } from '#shared/features/compile/log-lines.ts'
import type { Box } from '#shared/geometry/box.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { CompileResult } from '#shared/protocol/compile-api.ts'
import type { CompileSettings } from '#shared/protocol/compile-settings.ts'
import { defineSessionStore } from '#shared/session/map-session.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'

/** The compile state of one map. None of it is saved. */
export interface CompileState {
  /** The run in progress. Its `controller` aborts when it ends. */
  readonly running: { readonly id: string; readonly controller: AbortController } | null
  /** What the last run was given, by whose numbering its lines name objects. */
  readonly copy: CompiledCopy | null
  readonly lines: readonly LogLine[]
  readonly activity: string
  readonly result: CompileResult | null
  /** The loaded pointfile, and the stop on it that a walk has reached, or -1. */
  readonly walk: { readonly stops: readonly Vec3[]; readonly index: number } | null
  readonly showsPortals: boolean
  /** It is remembered while the cordon is off. */
  readonly cordonBox: Box | null
  readonly isCordoned: boolean
}

export const getCompileStore = defineSessionStore((): CompileState => ({
  running: null,
  copy: null,
  lines: [],
  activity: '',
  result: null,
  walk: null,
  showsPortals: false,
  cordonBox: null,
  isCordoned: false,
}))

export function updateCompileSettings(change: Partial<CompileSettings>): void {
  updateSettings({ compile: { ...useApp.getState().settings.compile, ...change } })
}

import { z } from 'zod'

/** In the order in which they are shown. */
export const INSPECTOR_TABS = ['entity', 'face', 'textures', 'classes', 'outliner'] as const
export const DOCK_TABS = ['problems', 'compile', 'changes', 'models', 'prefabs', 'history'] as const

const percentageSchema = z.number().min(0).max(100).catch(58)

/** How the window was left. A value that is missing, or that this version does not know, takes its default. */
export const layoutSchema = z.object({
  /** In pixels. */
  inspectorWidth: z.number().positive().catch(300),
  dockHeight: z.number().positive().catch(210),
  /** The percentages of the views' width and height that the 3D view has. */
  viewWidth: percentageSchema,
  viewHeight: percentageSchema,
  maximisedView: z.enum(['3d', 'top', 'front', 'side']).nullable().catch(null),
  largeUv: z.boolean().catch(false),
  inspectorTab: z.enum(INSPECTOR_TABS).catch('entity'),
  dockTab: z.enum(DOCK_TABS).nullable().catch(null),
  showLabels: z.boolean().catch(true),
  showArrows: z.boolean().catch(true),
  fadeWithDepth: z.boolean().catch(true),
  linkMode: z.enum(['all', 'connected', 'selection', 'none']).catch('connected'),
  /** The ids of the filters that were on. Unknown ids are ignored. */
  filters: z.array(z.string()).catch([]),
})

export type Layout = z.infer<typeof layoutSchema>

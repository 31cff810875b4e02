export type DialectId = '510' | '220' | 'quake' | 'quake2' | 'quake2-valve'

/** The syntax of a map file: chiefly what a face line holds after its three points and its texture name. */
export interface Dialect {
  readonly id: DialectId
  readonly title: string
  /** Its name in a `// Format:` comment. TrenchBroom, which writes those, has none for 510. */
  readonly commentName: string
  /** The value of worldspawn's `mapversion`; `null` if it has none. */
  readonly mapVersion: string | null
  /** Two bracketed texture axes. Without them, the axes follow from the face's normal and the rotation. */
  readonly storesAxes: boolean
  /** The axes must be perpendicular, and the rotation 0. */
  readonly needsPerpendicularAxes: boolean
  /**
   * After the scales. `material`: `flags material [ scale rotation ]`, on every face.
   * `quake2`: `contents flags value`, on some faces or all.
   */
  readonly extras: 'material' | 'quake2' | 'none'
  /** A brush may have a `BRUSHFLAGS` line, which marks it as detail. */
  readonly hasBrushFlags: boolean
  /** A texture name may stand in quotes, and so hold blanks. */
  readonly hasQuotedNames: boolean
  /** Where layers and groups are stored: in this editor's comments, or in TrenchBroom's keys. */
  readonly groupStorage: 'comments' | 'keys'
}

const QUAKE_SYNTAX = {
  mapVersion: null,
  storesAxes: false,
  needsPerpendicularAxes: false,
  extras: 'none',
  hasBrushFlags: false,
  hasQuotedNames: false,
  groupStorage: 'keys',
} as const

const VALVE_SYNTAX = { ...QUAKE_SYNTAX, mapVersion: '220', storesAxes: true } as const

export const DIALECTS: Readonly<Record<DialectId, Dialect>> = {
  '510': {
    id: '510',
    title: 'Nightfire 510',
    commentName: 'Nightfire',
    mapVersion: '510',
    storesAxes: true,
    needsPerpendicularAxes: true,
    extras: 'material',
    hasBrushFlags: true,
    hasQuotedNames: true,
    groupStorage: 'comments',
  },
  '220': { ...VALVE_SYNTAX, id: '220', title: 'Valve 220', commentName: 'Valve' },
  quake: { ...QUAKE_SYNTAX, id: 'quake', title: 'Quake', commentName: 'Standard' },
  quake2: { ...QUAKE_SYNTAX, id: 'quake2', title: 'Quake 2', commentName: 'Quake2', extras: 'quake2' },
  'quake2-valve': {
    ...VALVE_SYNTAX,
    id: 'quake2-valve',
    title: 'Quake 2 (Valve axes)',
    commentName: 'Quake2 (Valve)',
    extras: 'quake2',
  },
}

/** The dialects that a map can be converted to. */
export const TARGET_FORMAT_IDS = ['510', '220', 'quake'] as const

export type TargetFormatId = (typeof TARGET_FORMAT_IDS)[number]

/** The editor treats Quake 2 as a dialect of Quake. This is its name in a `// Game:` comment. */
export const QUAKE2_TITLE = 'Quake 2'

/** Whether every face has surface flags, a material and lightmap values. */
export const hasMaterials = ({ extras }: Dialect): boolean => extras === 'material'

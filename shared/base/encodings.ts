/** The encodings that a mapper can choose for maps. All of them leave ASCII, and so the grammar, alone. */
export const ENCODINGS = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1257',
  'utf-8',
] as const

export type Encoding = (typeof ENCODINGS)[number]

export const DEFAULT_ENCODING: Encoding = 'windows-1252'

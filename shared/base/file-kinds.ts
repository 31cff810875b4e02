export const FILE_KIND_IDS = ['map', 'fgd', 'glb', 'obj', 'compilerFile', 'image'] as const

export type FileKind = (typeof FILE_KIND_IDS)[number]

interface FileKindInfo {
  /** Follows "Open" or "Save" in a title. */
  readonly singular: string
  /** As it stands inside a sentence. */
  readonly plural: string
  /** In lower case. A name that was typed without any of them gets the first. */
  readonly extensions: readonly [string, ...string[]]
}

/** What a file dialog can be asked for. */
export const FILE_KINDS: Readonly<Record<FileKind, FileKindInfo>> = {
  map: { singular: 'a Map', plural: 'maps', extensions: ['map'] },
  fgd: { singular: 'an FGD', plural: 'FGDs', extensions: ['fgd'] },
  // The extension of the chosen name decides a model's format, so both dialogs accept both.
  glb: { singular: 'a glTF Model', plural: 'models', extensions: ['glb', 'obj'] },
  obj: { singular: 'an OBJ Model', plural: 'models', extensions: ['obj', 'glb'] },
  compilerFile: {
    singular: 'a Pointfile or Portal File',
    plural: 'pointfiles and portal files',
    extensions: ['pts', 'lin', 'prt'],
  },
  image: { singular: 'an Image', plural: 'PNG and JPEG images', extensions: ['png', 'jpg', 'jpeg'] },
}

export const isFileOfKind = (name: string, kind: FileKind): boolean =>
  FILE_KINDS[kind].extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`))

/** Includes images of formats that cannot be imported, which are no maps either. */
export const isImageFile = ({ name, type }: { name: string; type: string }): boolean =>
  isFileOfKind(name, 'image') || (type.startsWith('image/') && !isFileOfKind(name, 'map'))

/** `name` without its extension. */
export const getFileStem = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, '')

const MODEL_FORMATS = ['glb', 'obj'] as const

export type ModelFormat = (typeof MODEL_FORMATS)[number]

/** The format that the extension of `fileName` names. */
export const getModelFormat = (fileName: string): ModelFormat | undefined =>
  MODEL_FORMATS.find((format) => fileName.toLowerCase().endsWith(`.${format}`))

/** As `getModelFormat`, but throws if the extension names no supported format, or if `isLit` and the format cannot hold light. */
export function requireModelFormat(fileName: string, isLit: boolean): ModelFormat {
  const format = getModelFormat(fileName)
  if (!format) throw new Error(`${fileName}: the name must end in .glb or .obj`)
  if (isLit && format !== 'glb')
    throw new Error(`${fileName}: OBJ cannot hold baked light, so the name must end in .glb`)
  return format
}

/** The first line of an OBJ file and of its material library, by which a later export knows them for its own. */
export const OBJ_SIGNATURE = '# Exported by Brushfire\n'

export interface SidecarFile {
  /** A `sanitizePath`, from the model's folder. */
  readonly path: string
  readonly bytes: Uint8Array
}

/** A model's file, and those that an OBJ needs beside it. */
export interface ModelFiles {
  readonly bytes: Uint8Array
  readonly library: SidecarFile | null
  readonly images: readonly SidecarFile[]
}

/** A sentence about the images that were not replaced, if there are any. */
export const describeKeptFiles = (paths: readonly string[]): string[] =>
  paths.length ? [`These files hold other images, and were kept: ${paths.join(', ')}.`] : []

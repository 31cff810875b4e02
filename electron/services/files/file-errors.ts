const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EBUSY: 'another program is using the file',
  EDQUOT: 'your disk quota is used up',
  EFBIG: 'the file is larger than this disk allows',
  EIO: 'the disk reported an error',
  EISDIR: 'this is a folder, not a file',
  ELOOP: 'its symbolic links go round in a circle',
  EMFILE: 'too many files are open',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of the path is not a folder',
  EPERM: 'permission is denied, or another program is using the file',
  EROFS: 'the disk is read-only',
}

/** The system's name for a failure, such as `ENOENT`. */
export function getErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** Why a file could not be read or written: a clause to follow a colon, in lower case and without the path. */
export function describeFileError(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const cause = CAUSES[getErrorCode(error) ?? '']
  if (cause) return cause
  // Node words system errors as "CODE: description, call 'path'".
  return /^[A-Z0-9]+: ([^,]+),/.exec(error.message)?.[1] ?? error.message
}

/** Rejects with "`failure`: cause." if `work` does. */
export async function withErrorContext<T>(failure: string, work: Promise<T>): Promise<T> {
  try {
    return await work
  } catch (error) {
    throw new Error(`${failure}: ${describeFileError(error)}.`, { cause: error })
  }
}

/** Resolves to `null` if `work` fails because its file does not exist. */
export async function catchMissing<T>(work: Promise<T>): Promise<T | null> {
  try {
    return await work
  } catch (error) {
    if (getErrorCode(error) === 'ENOENT') return null
    throw error
  }
}

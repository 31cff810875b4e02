import { homedir } from 'node:os'

/** Replaces a leading `~` in `path` with the user's home directory. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir)

import { homedir } from 'node:os'
import { join } from 'node:path'

/** Homebrew on Apple silicon, Homebrew on Intel, and MacPorts. */
const PACKAGE_MANAGER_DIRECTORIES = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin']
const WINE_BUNDLES = ['Wine Stable.app', 'Wine Staging.app', 'Wine Devel.app']

/**
 * Appends the directories in which Wine is installed on macOS to `PATH`. An app that Finder starts inherits only the
 * system's directories, not those of the user's shell.
 */
export function extendMacSearchPath(): void {
  const bundleDirectories = ['/Applications', join(homedir(), 'Applications')].flatMap((directory) =>
    WINE_BUNDLES.map((bundle) => join(directory, bundle, 'Contents/Resources/wine/bin')),
  )
  process.env.PATH = [process.env.PATH, ...PACKAGE_MANAGER_DIRECTORIES, ...bundleDirectories].filter(Boolean).join(':')
}

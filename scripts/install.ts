// Installs the dependencies unless node_modules already matches the lock file. Runs on a fresh clone, so it imports none.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

type Packages = Record<string, { version?: string; optional?: boolean }>

function readPackages(path: string): Packages {
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as { packages: Packages }).packages : {}
}

const installed = readPackages('node_modules/.package-lock.json')
const upToDate = Object.entries(readPackages('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || (installed[path] ? installed[path].version === version : optional),
)

if (!upToDate) {
  // The flags undo what `npm pack --dry-run` or `npm install --global` passes down through the environment.
  const command =
    'npm ci --ignore-scripts --include=dev --include=optional --global=false --location=project --prefix=. --dry-run=false'
  // Standard output belongs to the npm command that runs this: `npm pack` prints its file name there.
  process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1
}

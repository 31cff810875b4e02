import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** An empty folder that lasts as long as the test, with a name as awkward as those of real ones. */
export function createTemporaryDirectory() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'brushfire карты ')))
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }))
  return path
}

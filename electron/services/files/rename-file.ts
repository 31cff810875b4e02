import { rename } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { getErrorCode } from './file-errors.ts'

/** What Windows reports while a virus scanner, a sync client or a `stat` call has either file open. */
const TRANSIENT_CODES = new Set(['EPERM', 'EACCES', 'EBUSY'])
/** 3.3 seconds in total, which is less than another window waits for the save lock. */
const RETRY_DELAYS_MS = [10, 20, 40, 80, 150, 250, 250, 500, 500, 500, 500, 500]

/** `rename`, retried on Windows while the error is transient. `beforeRetry` can abort the retries by rejecting. */
export async function renameFile(source: string, target: string, beforeRetry?: () => Promise<void>): Promise<void> {
  for (const delay of process.platform === 'win32' ? RETRY_DELAYS_MS : []) {
    try {
      return await rename(source, target)
    } catch (error) {
      if (!TRANSIENT_CODES.has(getErrorCode(error) ?? '')) throw error
    }
    await sleep(delay)
    await beforeRetry?.()
  }
  await rename(source, target)
}

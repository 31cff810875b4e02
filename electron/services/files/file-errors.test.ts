import { readlink, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { describeFileError } from './file-errors.ts'

test('gives the cause without the path, for common and rare failures', async () => {
  const directory = createTemporaryDirectory()
  expect(await readFile(join(directory, 'a.map')).catch(describeFileError)).toBe('there is no such file or folder')
  expect(await readlink(directory).catch(describeFileError)).toBe('invalid argument')
})

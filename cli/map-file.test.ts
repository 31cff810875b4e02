import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { withProperty } from '#shared/document/entity.ts'
import { applyPatch } from '#shared/document/patch.ts'
import { SMALL_MAP } from '#shared/testing/map-text.ts'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { loadMap } from './map-file.ts'
import { saveMap } from './save-map.ts'

test('a map that would not read back leaves the file as it was', async () => {
  vi.stubEnv('BRUSHFIRE_HOME', createTemporaryDirectory())
  const path = join(createTemporaryDirectory(), 'a.map')
  writeFileSync(path, SMALL_MAP)
  const doc = await loadMap(path)
  const faulty = applyPatch(doc, { entities: [withProperty(doc.entities.get(6), 'style', 'a"b')] })
  await expect(saveMap(faulty, path)).rejects.toThrow(`${path}: The new text would not open again`)
  expect(readFileSync(path, 'utf8')).toBe(SMALL_MAP)
})

import { join } from 'node:path'
import { gamesSchema } from '#shared/protocol/settings.ts'
import { writeFiles } from './game-files.ts'
import { createTestHost } from './test-host.ts'

export const createTextureContext = (
  dialect,
  wadKey = '',
  game = { 510: 'nightfire', 220: 'halfLife' }[dialect] ?? 'quake',
) => ({ game, dialect, wadKey })

/** A page whose map lies in a folder of `files`. Each game's folder is named after it, and Nightfire's mod `mod`. */
export async function createAssetPage(files) {
  const { directory, pageWithMap } = createTestHost()
  const write = (more) => writeFiles(directory, more)
  const at = (path) => join(directory, path)
  const present = (name) => (Object.keys(files).some((path) => path.startsWith(`${name}/`)) ? at(name) : null)
  write(files)
  const page = await pageWithMap()
  const games = gamesSchema.parse({
    nightfire: { gameFolder: present('nightfire'), modFolder: present('mod') },
    halfLife: { gameFolder: present('halfLife') },
    quake: { gameFolder: present('quake') },
  })
  return {
    ...page,
    at,
    write,
    games,
    open: (dialect = '510', wadKey = '', game?) =>
      page.api.openTextures(page.map, createTextureContext(dialect, wadKey, game), games),
    widths: async (...names) => (await page.api.textureSizes(page.map, names)).map((size) => size?.width),
  }
}

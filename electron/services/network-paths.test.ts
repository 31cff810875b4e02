import { expect, test } from 'vitest'
import { buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage, createTextureContext } from './testing/asset-page.ts'

// Elsewhere than on Windows such a path names a local file, so following it shows without any network.
test.skipIf(process.platform === 'win32').each(['/', '\\'])(
  'a "wad" path that is spelt as a network share, with %s, is not followed',
  async (slash) => {
    const { api, at } = await createAssetPage({ 'wads/a.wad': buildWad3([{ name: 'wall' }]) })
    const path = `/${at('wads/a.wad')}`.replaceAll('/', slash)
    const map = await api.createMap('untitled.map', new Uint8Array())
    const { textures, problems } = await api.openTextures(map, createTextureContext('220', path), {})
    expect([textures, problems]).toEqual([[], [expect.stringContaining('was not found')]])
  },
)

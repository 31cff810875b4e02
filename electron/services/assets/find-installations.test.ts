import { symlinkSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'

afterEach(() => vi.unstubAllEnvs())

async function createHome(files) {
  const page = await createAssetPage(files)
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, page.at(''))
  return page
}

test('games are found in the Steam and GOG libraries, each once', async () => {
  const { api, at, write } = await createHome({
    '.local/share/Steam/steamapps/common/Half-Life/valve/a': '',
    '.local/share/Steam/steamapps/common/Quake 2/baseq2/a': '',
    'other disk/steamapps/common/Quake/Id1/a': '',
    'GOG Games/Quake - The Offering/id1/a': '',
    '.steam/registry.vdf': '',
  })
  symlinkSync(at('.local/share/Steam'), at('.steam/steam'), 'junction')
  write({ '.steam/steam/steamapps/libraryfolders.vdf': `"1"\n{\n\t"path"\t\t${JSON.stringify(at('other disk'))}\n}` })
  expect(await api.findInstallations('halfLife')).toEqual([at('.local/share/Steam/steamapps/common/Half-Life')])
  expect(await api.findInstallations('quake')).toEqual([
    at('other disk/steamapps/common/Quake'),
    at('GOG Games/Quake - The Offering'),
  ])
  expect(await api.findInstallations('nightfire')).toEqual([])
})

test('the paths of a game and its FGD may start with ~', async () => {
  const { api } = await createHome({ 'hl/a.wad': buildWad3([{ name: 'wall' }]), 'hl/a.fgd': '@PointClass = one []' })
  expect(await api.inspectGame('halfLife', { gameFolder: '~/hl' })).toMatchObject({ sources: [{ name: 'a.wad' }] })
  expect(await api.openFgds(['~/hl/a.fgd'], 'utf-8')).toMatchObject([{ classes: [{ name: 'one' }], warnings: [] }])
})

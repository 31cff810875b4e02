import type { AssetProfile, Toolchain } from '../toolchain.ts'

export const HALF_LIFE_ASSETS: AssetProfile = {
  dataDirectoryName: 'valve',
  installationName: /^half-life$/i,
  textureFormat: 'wad3',
  maxTextureSide: 512,
  fixedTextureSizes: [],
  archivePrecedence: 'last',
  propClasses: { model: 'cycler_sprite', sprite: 'env_sprite' },
  sequenceKey: 'sequence',
  wadKeys: ['wad', '_wad'],
  directoryHint: 'Where the game is installed, or any folder of WADs.',
  noTexturesAdvice: 'Choose the folder where Half-Life is installed, which holds valve/halflife.wad.',
}

/** The names in ZHLT, VHLT and SDHLT. */
const listProgramNames = (step: string): string[] => [
  `hl${step}`,
  `hl${step}_x64`,
  `sdHL${step.toUpperCase()}_x64`,
  `sdHL${step.toUpperCase()}`,
]

export const HALF_LIFE_TOOLCHAIN: Toolchain = {
  tools: {
    // With the textures embedded, the game does not need the map's WADs.
    csg: { programs: listProgramNames('csg'), fast: ['-nowadtextures'] },
    bsp: { programs: listProgramNames('bsp') },
    vis: { programs: listProgramNames('vis'), fast: ['-fast'], final: ['-full'] },
    light: { programs: listProgramNames('rad'), fast: ['-bounce', '0'], final: ['-extra'] },
    game: { programs: ['hl'], fast: ['-windowed', '-console'] },
  },
  toolWadNames: ['sdhlt.wad', 'zhlt.wad'],
  wadPrecedence: 'first',
  embedWadOption: '-wadinclude',
  companionExtensions: [],
  getMultiplayerOptions: (playerCount) => ['-maxplayers', String(playerCount), '+deathmatch', '1'],
}

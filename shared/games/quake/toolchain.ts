import type { AssetProfile, Toolchain } from '../toolchain.ts'

export const QUAKE_ASSETS: AssetProfile = {
  dataDirectoryName: 'id1',
  installationName: /^quake\b/i,
  textureFormat: 'wad2',
  maxTextureSide: 512,
  fixedTextureSizes: [
    { names: /^\*/, size: { width: 64, height: 64 } },
    { names: /^sky/i, size: { width: 256, height: 128 } },
  ],
  archivePrecedence: 'first',
  propClasses: { model: 'misc_model', sprite: 'misc_model' },
  sequenceKey: 'frame',
  wadKeys: ['_wad', 'wad'],
  directoryHint: 'Where the game is installed, or any folder of WADs.',
  noTexturesAdvice: 'Quake comes without WADs: put yours in this folder or beside the map.',
}

export const QUAKE_TOOLCHAIN: Toolchain = {
  tools: {
    bsp: { programs: ['qbsp'] },
    vis: { programs: ['vis'], fast: ['-fast'], final: [] },
    light: { programs: ['light'], final: ['-extra4'] },
    game: { programs: ['quakespasm', 'ironwail', 'vkquake'], fast: ['-window'] },
  },
  toolWadNames: [],
  wadPrecedence: 'last',
  stripsTextureDirectories: true,
  externalMap: { classname: 'misc_external_map', key: '_external_map' },
  companionExtensions: ['lit'],
  singlePlayerClass: /^monster_/i,
  // Quake has no `-maxplayers`.
  getMultiplayerOptions: (playerCount) => ['-listen', String(playerCount), '+deathmatch', '1'],
}

import type { AssetProfile, Toolchain } from '../toolchain.ts'

export const NIGHTFIRE_ASSETS: AssetProfile = {
  dataDirectoryName: 'bond',
  installationName: /nightfire/i,
  textureFormat: 'png',
  maxTextureSide: 512,
  fixedTextureSizes: [],
  archivePrecedence: 'last',
  propClasses: { model: 'item_generic', sprite: 'env_sprite' },
  sequenceKey: 'sequencename',
  wadKeys: [],
  directoryHint: 'Where the game is installed. It holds bond/assets.007.',
  noTexturesAdvice: 'Choose the folder where Nightfire is installed, which holds bond/assets.007.',
}

/** The options that the retail map dm_japan was lit with. */
const RETAIL_LIGHT_OPTIONS = '-dscale 1.5 -bscale 1 -chop 64 -bounce 1 -smooth 50 -extra'.split(' ')

export const NIGHTFIRE_TOOLCHAIN: Toolchain = {
  tools: {
    bsp: { programs: ['bbsp'] },
    vis: { programs: ['bvis'], fast: ['-fast'], final: ['-full'] },
    light: { programs: ['brad'], fast: ['-bounce', '0'], final: RETAIL_LIGHT_OPTIONS },
    water: { programs: [] },
    waterConvert: { programs: [] },
    game: { programs: ['Bond'], fast: ['-windowed', '+console', '1'] },
  },
  toolWadNames: [],
  wadPrecedence: 'first',
  companionExtensions: [],
  getMultiplayerOptions: (playerCount) => ['-maxplayers', String(playerCount)],
}

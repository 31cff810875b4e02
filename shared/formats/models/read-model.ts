import { readName } from '../../base/range-reader.ts'
import { readPngSize } from '../images/image-size.ts'
import { PALETTE_BYTES, QUAKE_PALETTE } from '../images/palette.ts'
import { hasTextureFile, readGoldSrcModel } from './goldsrc-mdl.ts'
import { readNightfireModel } from './mdlz.ts'
import { ModelBytes } from './model-bytes.ts'
import type { Model, ModelVariant } from './model.ts'
import { QUAKE_BSP_VERSION, readQuakeBsp } from './quake-bsp.ts'
import { readQuakeModel } from './quake-mdl.ts'
import { createSpriteModel, readSprite } from './spr.ts'
import { readSpriteFrames } from './spz.ts'

/** Resolves to the game's file at `path`, or to `null` if there is none. */
export type GameFileReader = (path: string) => Promise<Uint8Array | null>

async function readPalette(readFile: GameFileReader): Promise<Uint8Array> {
  const palette = await readFile('gfx/palette.lmp')
  return palette?.length === PALETTE_BYTES ? palette : QUAKE_PALETTE
}

async function readImageFile(readFile: GameFileReader, path: string): Promise<Uint8Array> {
  const bytes = await readFile(path)
  if (!bytes) throw new Error(`its images are in ${path}, which is missing`)
  return bytes
}

async function readNightfireSprite(bytes: Uint8Array, readFile: GameFileReader): Promise<Model> {
  const skin = readSpriteFrames(bytes)[0]!
  const size = readPngSize(await readImageFile(readFile, skin))
  return createSpriteModel(
    { ...size, left: -size.width / 2, top: size.height / 2 },
    { skin, blend: 'additive' },
    'view',
  )
}

/**
 * Reads the model or sprite at `path`, in the format that its signature names. Resolves to `null` if there is no such
 * file. An error's message is a clause that can follow `path` and a colon.
 */
export async function readModel(path: string, variant: ModelVariant, readFile: GameFileReader): Promise<Model | null> {
  const bytes = await readFile(path)
  if (!bytes) return null
  const file = new ModelBytes(bytes)
  switch (readName(bytes, 0, 4)) {
    case 'MDLZ':
      return readNightfireModel(file, variant)
    case 'SPZ2':
      return readNightfireSprite(bytes, readFile)
    case 'IDPO':
      return readQuakeModel(file, variant, await readPalette(readFile))
    case 'IDST': {
      const textureBytes = hasTextureFile(file) && (await readImageFile(readFile, path.replace(/\.mdl$/i, 'T$&')))
      return readGoldSrcModel(file, variant, textureBytes ? new ModelBytes(textureBytes) : file)
    }
    case 'IDSQ':
      throw new Error('it holds only the animations of another model')
    case 'IDSP':
      return readSprite(file, await readPalette(readFile))
    case String.fromCodePoint(QUAKE_BSP_VERSION):
      return readQuakeBsp(file, await readPalette(readFile))
    default:
      throw new Error('this is not a model or sprite of Nightfire, Half-Life or Quake')
  }
}

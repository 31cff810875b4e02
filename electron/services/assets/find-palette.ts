import { dirname } from 'node:path'
import { readRange, type RangeReader } from '#shared/base/range-reader.ts'
import { readPakDirectory } from '#shared/formats/archives/pak.ts'
import { PALETTE_BYTES } from '#shared/formats/images/palette.ts'
import {
  catchUnreadable,
  findDirectoryIn,
  findFileIn,
  type DirectoryScan,
  type ScannedDirectory,
} from './directory-scan.ts'
import { withGameFile } from './game-file.ts'
import { listPaks } from './pak-sources.ts'
import type { AssetSource } from './source.ts'

export interface Palette {
  readonly path: string
  readonly colours: Uint8Array
}

async function readColours(file: RangeReader, offset: number, size: number): Promise<Uint8Array> {
  if (size !== PALETTE_BYTES) throw new Error(`a palette has ${PALETTE_BYTES} bytes, and this one has ${size}`)
  return readRange(file, offset, size)
}

async function readFromPak(file: RangeReader): Promise<Uint8Array | null> {
  const entry = (await readPakDirectory(file)).find(({ path }) => path.toLowerCase() === 'gfx/palette.lmp')
  return entry ? readColours(file, entry.offset, entry.size) : null
}

type PaletteLocation = readonly [path: string, read: (file: RangeReader) => Promise<Uint8Array | null>]

/** In the game's own order: later PAKs, earlier PAKs, loose files. */
async function* listLocationsIn(scan: DirectoryScan, directory: ScannedDirectory): AsyncGenerator<PaletteLocation> {
  for (const path of listPaks(directory)) yield [path, readFromPak]
  for (const parent of [await findDirectoryIn(scan, directory, 'gfx'), directory]) {
    const path = findFileIn(parent, 'palette.lmp')
    if (path) yield [path, (file) => readColours(file, 0, file.size)]
  }
}

/** The game draws with its own palette, so one that came with a WAD is the second choice. */
async function* listPaletteLocations(
  scan: DirectoryScan,
  directories: readonly ScannedDirectory[],
  wads: readonly AssetSource[],
): AsyncGenerator<PaletteLocation> {
  for (const directory of directories) yield* listLocationsIn(scan, directory)
  for (const { info, paletteLump: lump } of wads) {
    if (lump) yield [info.path, (file) => readColours(file, lump.offset, lump.storedSize)]
  }
  for (const path of new Set(wads.map(({ info }) => dirname(info.path)))) {
    yield* listLocationsIn(scan, await scan.list(path))
  }
}

/** The palette file for the WAD2 files among `sources`; `null` if none is needed or found. */
export async function findPalette(
  scan: DirectoryScan,
  directories: readonly ScannedDirectory[],
  sources: readonly AssetSource[],
): Promise<Palette | null> {
  const wads = sources.filter(({ info }) => info.kind === 'wad2')
  return wads.length === 0 ? null : searchPalette(scan, directories, wads)
}

/** The first palette in `directories`, else in or beside `wads`. */
export async function searchPalette(
  scan: DirectoryScan,
  directories: readonly ScannedDirectory[],
  wads: readonly AssetSource[],
): Promise<Palette | null> {
  for await (const [path, read] of listPaletteLocations(scan, directories, wads)) {
    const colours = await catchUnreadable(scan, path, withGameFile(path, read))
    if (colours) return { path, colours }
  }
  return null
}

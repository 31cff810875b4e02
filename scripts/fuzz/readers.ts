import { deepStrictEqual, ok } from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { readRange } from '#shared/base/range-reader.ts'
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { pasteText } from '#shared/edit/copy/clipboard.ts'
import { deleteObjects } from '#shared/edit/delete.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { convertPastedText } from '#shared/features/convert/pasted-text.ts'
import { readArchiveDirectory } from '#shared/formats/archives/archive-007.ts'
import { readPakDirectory } from '#shared/formats/archives/pak.ts'
import { readWadDirectory } from '#shared/formats/archives/wad.ts'
import { readPointfile } from '#shared/formats/compiler/pointfile.ts'
import { readPortalFile } from '#shared/formats/compiler/portal-file.ts'
import { readFgd } from '#shared/formats/fgd/read-fgd.ts'
import { readPngSize } from '#shared/formats/images/image-size.ts'
import { decodeMiptex } from '#shared/formats/images/miptex.ts'
import { QUAKE_PALETTE } from '#shared/formats/images/palette.ts'
import { replayRecords } from '#shared/formats/journal/journal-record.ts'
import { getMapFormat } from '#shared/formats/map/map-format.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { writeVerifiedMapTask } from '#shared/formats/map/write-verified-map.ts'
import { DEFAULT_VARIANT } from '#shared/formats/models/model.ts'
import { readModel } from '#shared/formats/models/read-model.ts'
import { readSpriteFrames } from '#shared/formats/models/spz.ts'
import * as files from '#shared/formats/testing/asset-files.ts'
import * as models from '#shared/formats/testing/quake-model-files.ts'
import { readFrames } from '../../electron/services/journal/frames.ts'

export interface FuzzTarget {
  readonly samples: readonly Uint8Array[]
  /** Reads the bytes, and checks what it can of the result. */
  readonly read: (bytes: Uint8Array) => unknown
  /** Whether an error is one that tells the mapper what is wrong with the file. */
  readonly isExpectedError: (error: unknown) => boolean
}

const ROOT = new URL('../../', import.meta.url)

const readSample = (name: string): Buffer => readFileSync(new URL(`samples/${name}`, import.meta.url))

function readAllFiles(directory: string): Buffer[] {
  const names = readdirSync(new URL(directory, ROOT)).toSorted()
  return names.map((name) => readFileSync(new URL(directory + name, ROOT)))
}

const cube = readFileSync(new URL('shared/formats/map/testing/cases/ordinary/plain.map', ROOT), 'latin1')
const inOtherDialects = ['[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1', '0 0 30 1 1', '0 0 0 1 1 1 2 3'].map((fields) =>
  Buffer.from(cube.replaceAll(/\[.*\]/g, fields)),
)
const maps = [...readAllFiles('shared/formats/map/testing/cases/ordinary/'), ...inOtherDialects]
const pasteTarget = readMap(Buffer.from(cube))

const definitions = readFileSync(new URL('assets/definitions/nightfire.fgd', ROOT))

const JOURNAL = 'electron/services/testing/home-1/home/recovery/'
const readJournalFile = (name: string): Buffer =>
  readFileSync(new URL(`${JOURNAL}${readdirSync(new URL(JOURNAL, ROOT))[0]}/${name}`, ROOT))
const journalBase = readMap(readJournalFile('base.map'))

const png = files.buildPng(4, 4)
const packed = { 'textures/a.png': png, 'textures/b/c.png': png, 'gfx/palette.lmp': QUAKE_PALETTE }
const textures = [{ name: '{fence', index: (x: number) => x * 17 }, { name: 'wall' }]

const portal = '(0 0 0 ) (64 0 0 ) (64 -8.5 32 )\n'
const toBuffers = (texts: readonly string[]): Buffer[] => texts.map((text) => Buffer.from(text))

const hasLineNumber = (error: unknown): boolean => error instanceof MapSyntaxError && error.line >= 1
const expectsNoError = (): boolean => false
/** The binary readers throw plain errors with a clause in lower case. The engine's own have a class or a capital. */
const isClause = (error: unknown): boolean =>
  error instanceof Error && error.name === 'Error' && /^[a-z]/.test(error.message)

function checkSave(result: EditResult): void {
  if (!('error' in result)) runToCompletion(writeVerifiedMapTask(result.doc))
}

/** A model that is read must be safe to draw. */
const createModelTarget = (...samples: Uint8Array[]): FuzzTarget => ({
  samples,
  async read(bytes) {
    const variant = { ...DEFAULT_VARIANT, skin: bytes.length % 2, sequence: 1 }
    const { positions, uvs, meshes } = (await readModel('a.mdl', variant, () => Promise.resolve(bytes)))!
    ok([positions, uvs].every((numbers) => numbers.every(Number.isFinite)))
    ok(meshes.every(({ indices }) => indices.every((index) => index * 3 < positions.length)))
  },
  isExpectedError: isClause,
})

export const READERS: Readonly<Record<string, FuzzTarget>> = {
  map: {
    samples: maps,
    read(bytes) {
      const doc = readMap(bytes)
      runToCompletion(buildDocumentIndexTask(doc))
      deepStrictEqual(serializeMap(doc), bytes)
      const objects = getAllObjectIds(doc)
      checkSave(setTexture(doc, selectObjects(objects), 'other'))
      checkSave(deleteObjects(doc, selectObjects(objects.slice(0, 1))))
    },
    isExpectedError: hasLineNumber,
  },
  paste: {
    samples: maps,
    read: (bytes) =>
      checkSave(
        pasteText(pasteTarget, convertPastedText(Buffer.from(bytes).toString(), getMapFormat(pasteTarget)).text),
      ),
    isExpectedError: expectsNoError,
  },
  fgd: {
    // Pieces of the whole, which is read too slowly for many cases.
    samples: [0, 1, 2, 3, 4, 5].map((piece) => definitions.subarray(piece * 4000, (piece + 1) * 4000)),
    async read(bytes) {
      const { warnings } = await readFgd({ file: 'a.fgd', text: Buffer.from(bytes).toString('latin1') })
      ok(warnings.every(({ file, line, message }) => file === 'a.fgd' && line >= 1 && message !== ''))
    },
    isExpectedError: expectsNoError,
  },
  journal: {
    samples: [readJournalFile('records')],
    read: (bytes) => replayRecords(journalBase, readFrames(Buffer.from(bytes))),
    isExpectedError: expectsNoError,
  },
  archive: {
    samples: [files.buildArchive(packed), files.buildArchive(packed, { layout: 'demo' })],
    read: (bytes) => readArchiveDirectory(files.createRangeReader(bytes)),
    isExpectedError: isClause,
  },
  wad: {
    samples: [files.buildWad2(textures, QUAKE_PALETTE), files.buildWad3(textures)],
    async read(bytes) {
      const file = files.createRangeReader(bytes)
      const directory = await readWadDirectory(file)
      for (const { name, offset, storedSize } of directory.textures) {
        const lump = await readRange(file, offset, storedSize)
        const image = decodeMiptex(name, lump, directory.kind === 'wad2' ? QUAKE_PALETTE : null)
        ok(image.bytes.length === image.width * image.height * 4)
      }
    },
    isExpectedError: isClause,
  },
  pak: {
    samples: [files.buildPak(packed)],
    read: (bytes) => readPakDirectory(files.createRangeReader(bytes)),
    isExpectedError: isClause,
  },
  model: createModelTarget(readSample('model.bin')),
  'quake-model': createModelTarget(models.buildQuakeModel()),
  'quake-bsp': createModelTarget(models.buildQuakeBsp()),
  'goldsrc-model': createModelTarget(models.buildGoldSrcModel()),
  spr: createModelTarget(models.buildSpr({ version: 1 }), models.buildSpr({ blendMode: 2, isGroup: true })),
  sprite: { samples: [readSample('sprite.bin')], read: readSpriteFrames, isExpectedError: isClause },
  pointfile: {
    samples: toBuffers(['0 0 0\n2 0 0\n4 0 0\n4 -2.5 8\n', '0 0 0 - 64 0 0\r\n64 0 0 - 64 -32 8\r\n']),
    read: (bytes) => ok(runToCompletion(readPointfile(bytes)).flat(2).every(Number.isFinite)),
    isExpectedError: hasLineNumber,
  },
  portals: {
    samples: toBuffers([`PRT1\n2\n1\n3 0 1 ${portal}`, `ZPRT 1\n2\n1\n7 3 0 1 ${portal}`, `2\n1\n3 0 1 ${portal}`]),
    read: (bytes) => ok(runToCompletion(readPortalFile(bytes)).flat(2).every(Number.isFinite)),
    isExpectedError: hasLineNumber,
  },
  'png-header': { samples: [png], read: readPngSize, isExpectedError: isClause },
}

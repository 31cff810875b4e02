// Times each subcommand that reads a map, from the start of its process to the end.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { getAllObjectIds, selectObjects, type Selection } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import manifest from '../package.json' with { type: 'json' }
import type { BenchRows } from './rows.ts'

const COMMAND = join(import.meta.dirname, '..', manifest.bin.brushfire)

/** 1 is the status for findings, and 2 for failure. */
export function timeSubcommand(dataDirectory: string, ...words: string[]): number {
  const env = { ...process.env, BRUSHFIRE_HOME: dataDirectory }
  const start = performance.now()
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, ...words], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  if (status !== 0 && status !== 1) throw new Error(`brushfire ${words[0]} exited with ${status}: ${stderr.toString()}`)
  return performance.now() - start
}

export function measureSubcommands(map: string): BenchRows {
  const doc = readMap(readFileSync(map))
  const directory = mkdtempSync(join(tmpdir(), 'brushfire-subcommands-'))
  const out = (name: string): string => join(directory, name)
  const every = (step: number): Selection => selectObjects(getAllObjectIds(doc).filter((id) => id % step === 0))

  function saved(name: string, result: EditResult): string {
    if ('error' in result) throw new Error(result.error)
    writeFileSync(out(name), serializeMap(result.doc))
    return out(name)
  }

  const time = (...words: string[]): number => timeSubcommand(directory, ...words)

  try {
    const someMoved = saved('some-moved.map', moveObjects(doc, every(100), [64, 0, 8], true))
    const allMoved = saved('all-moved.map', moveObjects(doc, every(1), [64, 0, 8], true))
    const somePainted = saved('some-painted.map', setTexture(doc, every(70), 'painted'))
    const allPainted = saved('all-painted.map', setTexture(doc, every(1), 'painted'))
    return {
      info: time('info', map),
      check: time('check', map),
      'check --leaks': time('check', map, '--leaks'),
      'transform --rotate-z 90': time('transform', map, out('turned.map'), '--rotate-z', '90'),
      'convert --to 510': time('convert', map, out('510.map'), '--to', '510'),
      'convert --to 220, from that': time('convert', out('510.map'), out('220.map'), '--to', '220'),
      'convert --to quake': time('convert', map, out('quake.map'), '--to', 'quake'),
      'textures, with no WAD found': time('textures', out('220.map'), directory),
      'export as glTF': time('export', map, out('out.glb')),
      // The copies in a tiled map hold no entity, so they count as void.
      'export --lit, of one tile': time('export', map, out('lit.glb'), '--lit'),
      'export as OBJ': time('export', map, out('out.obj')),
      'diff, 1% moved': time('diff', map, someMoved),
      'diff, all moved': time('diff', map, allMoved),
      'merge, 1% moved with 1% retextured': time('merge', map, someMoved, somePainted, '-o', out('out.map')),
      'merge, all moved with all retextured': time('merge', map, allMoved, allPainted, '-o', out('out.map')),
    }
  } finally {
    rmSync(directory, { recursive: true, force: true })
  }
}

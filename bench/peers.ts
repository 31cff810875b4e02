import { readFileSync } from 'node:fs'
import { getClassname, getVector, type Entity } from '#shared/document/entity.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { add, ZERO } from '#shared/geometry/vec3.ts'
import { canRunDarkRadiant, measureDarkRadiant } from './darkradiant.ts'
import { measurePage, timeMoveAllIn3D } from './page-rows.ts'
import { computeMedians, type BenchContext, type BenchRows } from './rows.ts'

interface PeerRow {
  readonly title: string
  /** The better of TrenchBroom and DarkRadiant on lq_e3m4.map, as published for 1x and 10x. */
  readonly peers?: readonly [number, number]
  /** DarkRadiant's row to compare with, if it is not the same one. */
  readonly against?: string
}

const ROWS: Readonly<Record<string, PeerRow>> = {
  parse: { title: 'Read, parse, build all geometry, ms', peers: [88, 940], against: 'open' },
  open: { title: 'Open, to the first complete frame, ms', peers: [516, 1916] },
  firstPick: { title: 'First click, and next frame, ms' },
  firstEdit: { title: 'First edit, and next frame, ms' },
  save: { title: 'Save after that edit, ms', peers: [34, 304] },
  moveAll: { title: 'Move all with lock, and next frame, ms', peers: [159, 1198] },
  moveAllInFour: { title: 'The same, drawing all four views, ms' },
  undo: { title: 'Undo that, ms', peers: [58, 484] },
  frame: { title: '3D frame from the player start, ms', peers: [19, 47] },
  pick: { title: 'Ray pick, µs', peers: [55, 206] },
  moveOne: { title: 'Move one brush, µs', peers: [79, 665] },
  leaks: { title: 'Leak verdict, reading included, ms', against: 'open' },
  memory: { title: 'Peak memory above an empty editor, MiB', peers: [143, 946] },
}

const EYE_HEIGHT = 22

const findPlayerStart = (path: string): Entity | undefined =>
  readMap(readFileSync(path))
    .entities.values()
    .find((entity) => getClassname(entity) === 'info_player_start')

function measureBrushfire({ medians, tiled, inFreshProcess }: BenchContext, times: number): Promise<BenchRows> {
  const player = findPlayerStart(tiled(1))
  return medians(async () => {
    const path = tiled(times)
    const moveAll = await timeMoveAllIn3D(path)
    return {
      moveAll,
      ...inFreshProcess('model', path),
      ...inFreshProcess('leaks', path),
      ...(await measurePage(path, player ? getVector(player, 'angle')[0] : 0)),
    }
  })
}

/** Our figures at 1x and 10x beside the peers', and as shares of DarkRadiant's where that can be run. */
export async function compareWithPeers(bench: BenchContext, scripts: string): Promise<object> {
  const table = Object.fromEntries(Object.values(ROWS).map(({ title }): [string, BenchRows] => [title, {}]))
  const player = findPlayerStart(bench.tiled(1))
  const eye = add(player ? getVector(player, 'origin') : ZERO, [0, 0, EYE_HEIGHT])
  for (const [size, times] of [1, 10].entries()) {
    const ours = await measureBrushfire(bench, times)
    const theirs = canRunDarkRadiant(scripts)
      ? computeMedians(measureDarkRadiant(scripts, bench.tiled(times), eye, bench.runs))
      : {}
    for (const [row, { title, peers, against = row }] of Object.entries(ROWS)) {
      Object.assign(
        table[title]!,
        { [`${times}x`]: ours[row] },
        peers && { [`peer ${times}x`]: peers[size] },
        row in theirs && { [`DR ${times}x`]: theirs[row] },
        against in theirs && { [`share ${times}x`]: Number((ours[row]! / theirs[against]!).toFixed(2)) },
      )
    }
  }
  return table
}

/** The same rows at 30x. */
export async function measureScaling(bench: BenchContext): Promise<object> {
  const rows = await measureBrushfire(bench, 30)
  return Object.fromEntries(Object.entries(ROWS).map(([row, { title }]) => [title, { '30x': rows[row] }]))
}

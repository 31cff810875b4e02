// npm run bench -- [MAP] [--runs N] [--only GROUP,…] [--other MAP]… docs/performance.md has the method.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'vite'
import { measureCommands } from './commands.ts'
import { measureDrags } from './drag-rows.ts'
import { openMap, withEditor } from './editor.ts'
import { measureEndurance } from './endurance.ts'
import { measureEntities } from './entity-rows.ts'
import { measureLighting } from './lighting-rows.ts'
import { measureLightCommand } from './light-command.ts'
import { measureModels } from './model-rows.ts'
import { measureOutliner, measureVisibility } from './outliner-rows.ts'
import { compareWithPeers, measureScaling } from './peers.ts'
import { measureProblems } from './problem-rows.ts'
import { computeMedians, type BenchContext, type BenchRows } from './rows.ts'
import { measureSafety } from './save-rows.ts'
import { measureSubcommands } from './subcommands.ts'
import { measureTabs } from './tab-rows.ts'
import { measureTextures } from './texture-rows.ts'
import { tileMap } from './tile.ts'

const CORPUS = '../shared/corpus'
const SAMPLE = join(import.meta.dirname, '../assets/samples/dm_monastery.map')
/** The scripts that run in processes of their own. */
const SCRIPTS = ['model', 'leaks', 'seams', 'subtract', 'visible-area', 'walk']

const { values, positionals } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string' },
    fgd: { type: 'string', default: `${CORPUS}/fgd/Nightfire_gc.fgd` },
    darkradiant: { type: 'string', default: '../shared/peers/darkradiant' },
    other: {
      type: 'string',
      multiple: true,
      default: [`${CORPUS}/maps/nightfire510/dm_botrange.map`, `${CORPUS}/maps/valve220/lq_e2m4.map`],
    },
  },
  allowPositionals: true,
})
const source = positionals[0] ?? `${CORPUS}/maps/valve220/lq_e3m4.map`
if (!existsSync(source)) {
  console.error(`There is no ${source}. Name a map, such as LibreQuake's e3m4: npm run bench -- FILE.map`)
  process.exit(2)
}

const directory = mkdtempSync(join(tmpdir(), 'brushfire-bench-'))

function writeTiledCopy(map: string, times: number): string {
  const path = join(directory, `${basename(map, '.map')}-${times}x.map`)
  writeFileSync(path, tileMap(readFileSync(map, 'latin1'), times), 'latin1')
  return path
}

/** A small map, the 10x map, and the others grown to about its size. */
const writeAllMaps = (): string[] => [
  writeTiledCopy(SAMPLE, 1),
  writeTiledCopy(source, 10),
  ...values.other
    .filter((map) => existsSync(map))
    .map((map) => writeTiledCopy(map, Math.min(30, Math.ceil(20e6 / readFileSync(map).length)))),
]

const bench: BenchContext = {
  runs: Number(values.runs),
  tiled: (times) => writeTiledCopy(source, times),
  inFreshProcess: (script, ...args) =>
    JSON.parse(
      execFileSync(process.execPath, [join(directory, `${script}.mjs`), ...args], { encoding: 'utf8' }),
    ) as BenchRows,
  async medians(run) {
    const runs: BenchRows[] = []
    while (runs.length < bench.runs) runs.push(await run())
    return computeMedians(runs)
  },
}
const { tiled, medians, inFreshProcess } = bench

async function measureAtBothSizes(
  run: (path: string, times: number) => Promise<BenchRows> | BenchRows,
): Promise<object> {
  const [once, tenfold] = [await medians(() => run(tiled(1), 1)), await medians(() => run(tiled(10), 10))]
  return Object.fromEntries(Object.keys(once).map((row) => [row, { '1x': once[row], '10x': tenfold[row] }]))
}

async function measureOnAllMaps(run: (path: string) => BenchRows): Promise<object> {
  const table: Record<string, BenchRows> = {}
  for (const path of writeAllMaps()) {
    for (const [row, value] of Object.entries(await medians(() => run(path))))
      table[`${row}, ms`] = { ...table[`${row}, ms`], [basename(path)]: Math.round(value) }
  }
  return table
}

const GROUPS: Readonly<Record<string, () => Promise<object>>> = {
  peers: () => compareWithPeers(bench, values.darkradiant),
  growth: () => measureScaling(bench),
  endurance: () => medians(() => measureEndurance(SAMPLE, tiled(1))),
  tabs: () => medians(() => measureTabs(tiled(1), tiled(10))),
  drags: () => medians(() => measureDrags(tiled(10))),
  subtract: () => medians(() => inFreshProcess('subtract')),
  seams: () => medians(() => inFreshProcess('seams', tiled(1))),
  walk: () => measureAtBothSizes((path) => inFreshProcess('walk', path)),
  safety: () => measureAtBothSizes(measureSafety),
  entities: () => medians(() => measureEntities(values.fgd)),
  models: () => medians(() => measureModels(tiled(1), join(directory, 'game'))),
  'models-outdoors': () => medians(() => measureModels(writeTiledCopy(SAMPLE, 1), join(directory, 'game'))),
  textures: () => medians(() => measureTextures(directory)),
  'visible-area': () =>
    medians(() => ({
      ...inFreshProcess('visible-area', tiled(10), 'query'),
      ...inFreshProcess('visible-area', tiled(1), 'hide'),
    })),
  problems: () => medians(() => measureProblems(tiled(10))),
  subcommands: () => measureOnAllMaps(measureSubcommands),
  'light-command': () => measureLightCommand(bench, `${CORPUS}/maps/valve220`),
  outliner: () => medians(measureOutliner),
  lighting: () => measureAtBothSizes(measureLighting),
  hiding: () => medians(() => measureVisibility(tiled(10))),
  commands: () => measureCommands(writeAllMaps()),
}

try {
  // Stripping types would keep a core busy for the first tenth of a second.
  const input = SCRIPTS.map((name) => join(import.meta.dirname, `${name}.ts`))
  const rolldownOptions = { input, output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' } }
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: true, outDir: directory, emptyOutDir: false, rolldownOptions },
  })
  await withEditor(async ({ page }) => {
    await openMap(page, writeTiledCopy(SAMPLE, 1))
    const { width, height } = (await page.getByLabel('3D view').boundingBox())!
    const renderer = await page.evaluate(() => probe.renderer())
    console.log(`Drawn by ${renderer}, the 3D view at ${width} by ${height}; medians of ${bench.runs} fresh processes`)
  })
  for (const [name, measure] of Object.entries(GROUPS)) {
    if (values.only && !values.only.split(',').includes(name)) continue
    console.log(`\n${name}`)
    console.table(await measure())
  }
} finally {
  rmSync(directory, { recursive: true })
}

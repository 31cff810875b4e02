import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import type { MapDocument } from '#shared/document/document.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { replayRecords } from '#shared/formats/journal/journal-record.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { startServe } from '../cli/testing/start-serve.ts'
import { listAbandonedJournals, recoverJournal } from '../electron/services/journal/recovery.ts'
import type { Random } from './random/seeded-random.ts'

const MAX_EDITING_MS = 3000
/** About as long as a save of the sample takes. */
const SAVE_MS = 120
const GRID_STEP = 16
const FILE_NAME = 'trial.map'

export type KillTarget = 'host' | 'page' | 'both'

export interface KillTrialResult {
  /** Whether a save had been asked for and was not yet in the file. */
  readonly interruptedSave: boolean
  /** The age, at the kill, of the oldest edit that did not come back. */
  readonly lostMs: number
}

/** The map after each number of nudges, as the editor would save it. */
export class MapVersions {
  readonly #bytes: Buffer[]
  #doc: MapDocument

  constructor(original: Buffer) {
    this.#bytes = [original]
    this.#doc = readMap(original)
  }

  getVersion(nudges: number): Buffer {
    while (this.#bytes.length <= nudges) {
      this.#doc = moveObjects(this.#doc, selectObjects(getAllObjectIds(this.#doc)), [GRID_STEP, 0, 0], true).doc
      this.#bytes.push(Buffer.from(serializeMap(this.#doc)))
    }
    return this.#bytes[nudges]!
  }
}

/** What the mapper has done. */
interface EditLog {
  /** When each nudge was made. */
  readonly edits: number[]
  /** The versions that the file may hold: the last that was seen saved, and those asked for since. */
  allowed: number[]
}

/** Nudges everything and saves, until the page ends. */
async function editUntilKilled(page: Page, random: Random, log: EditLog, onSave: () => void): Promise<never> {
  for (;;) {
    await page.keyboard.press('ArrowRight')
    log.edits.push(performance.now())
    await sleep(random(200))
    if (random(5) > 0) continue
    log.allowed.push(log.edits.length)
    onSave()
    await page.keyboard.press('Control+s')
    // Keys are ignored while a slow save shows its progress. The title starts with a mark until the save is over.
    while (!(await page.title()).startsWith(FILE_NAME)) await sleep(10)
    log.allowed = [log.edits.length]
  }
}

async function listRendererPids(browser: Browser): Promise<number[]> {
  const devtools = await browser.newBrowserCDPSession()
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo')
  await devtools.detach()
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id)
}

/** The map that Restore would give, if any is on offer. */
async function readRecoveredMap(home: string): Promise<Uint8Array | null> {
  const root = join(home, 'recovery')
  const [offer] = await listAbandonedJournals(root)
  if (!offer) return null
  const { locked, base, encoding, records } = await recoverJournal(root, offer.id)
  locked.lock.release()
  return serializeMap(replayRecords(readMap(base, encoding), records).doc)
}

/** Edits and saves in a real editor, kills it, and looks at what is left. Throws if that is damaged. */
export async function runKillTrial(
  browser: Browser,
  versions: MapVersions,
  victim: KillTarget,
  random: Random,
): Promise<KillTrialResult> {
  const home = mkdtempSync(join(tmpdir(), 'brushfire-kill-'))
  const path = join(home, FILE_NAME)
  writeFileSync(path, versions.getVersion(0))
  const host = await startServe(home, path)
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } })
  try {
    await page.goto(host.address)
    await page.getByRole('status').waitFor()
    await page.getByLabel('Top view', { exact: true }).hover()
    await page.keyboard.press('Control+a')
    const renderers = await listRendererPids(browser)

    // Every other kill is aimed at a save, which would otherwise be hit rarely.
    const [aimsAtSave, workMs, intoSaveMs] = [random(2) === 0, random(MAX_EDITING_MS), random(SAVE_MS)]
    const saving = Promise.withResolvers<void>()
    const log: EditLog = { edits: [], allowed: [0] }
    const working = editUntilKilled(page, random, log, saving.resolve).catch(() => {})
    await (aimsAtSave ? Promise.race([saving.promise, working]).then(() => sleep(intoSaveMs)) : sleep(workMs))
    const killedAt = performance.now()
    const edits = [...log.edits]
    if (victim !== 'host') for (const pid of renderers) killIfAlive(pid)
    // A host that outlives its page has to put the work on offer by itself.
    await (victim === 'page' ? sleep(500) : host.kill())
    await page.close()
    await working

    const file = readFileSync(path)
    const saved = log.allowed.find((nudges) => versions.getVersion(nudges).equals(file))
    if (saved === undefined) throw new Error('The file is neither the old nor the new one.')
    const offered = await readRecoveredMap(home)
    const candidates = Array.from({ length: log.edits.length + 2 }, (_, nudges) => nudges)
    const recovered = offered ? candidates.find((nudges) => versions.getVersion(nudges).equals(offered)) : 0
    if (recovered === undefined) throw new Error('The recovered map is none that the editor ever held.')
    const firstLost = edits[Math.max(saved, recovered)] ?? killedAt
    return { interruptedSave: saved !== log.allowed.at(-1), lostMs: killedAt - firstLost }
  } finally {
    await page.close()
    await host.kill()
    rmSync(home, { recursive: true, force: true })
  }
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL')
  } catch {
    // The browser ends its spare renderers whenever it likes.
  }
}

// npm run check-kills -- [--trials N] [--seed TEXT]. docs/saving-and-recovery.md has the method.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { launchBrowser } from '../e2e/browser.ts'
import { MapVersions, runKillTrial, type KillTarget, type KillTrialResult } from './kill-trial.ts'
import { createSeededRandom } from './random/seeded-random.ts'

const MAX_LOST_MS = 2000
const KILL_TARGETS: readonly KillTarget[] = ['host', 'page', 'both']

const { values } = parseArgs({
  options: { trials: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
})
const count = Number(values.trials)
if (!Number.isInteger(count) || count < 1) {
  console.error('--trials takes a whole number from 1.')
  process.exit(2)
}

const versions = new MapVersions(readFileSync(join(import.meta.dirname, '../assets/samples/dm_monastery.map')))
const browser = await launchBrowser()
const trials: KillTrialResult[] = []
for (let number = 1; number <= count; number++) {
  const victim = KILL_TARGETS[number % KILL_TARGETS.length]!
  try {
    const trial = await runKillTrial(browser, versions, victim, createSeededRandom(`${values.seed} ${number}`))
    if (trial.lostMs > MAX_LOST_MS) throw new Error(`${Math.round(trial.lostMs)} ms of work were lost.`)
    trials.push(trial)
    console.log(`${number} (${victim}): ${Math.round(trial.lostMs)} ms lost`)
  } catch (error) {
    console.error(`${number} (${victim}): ${String(error)}`)
    process.exitCode = 1
  }
}
await browser.close()

const interrupted = trials.filter(({ interruptedSave }) => interruptedSave).length
const worst = Math.round(Math.max(0, ...trials.map(({ lostMs }) => lostMs)))
console.log(
  `${trials.length} of ${count} kills passed. ${interrupted} cut a save short. At most ${worst} ms were lost.`,
)

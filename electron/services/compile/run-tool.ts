import { type ChildProcess, spawn } from 'node:child_process'
import { addAbortListener, once } from 'node:events'
import { type FileHandle, open } from 'node:fs/promises'
import { basename } from 'node:path'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { classifyLogLine, type LogLine } from '#shared/features/compile/log-lines.ts'
import { joinOptions } from '#shared/features/compile/option-text.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { killOnHostExit, killTree, USES_PROCESS_GROUP } from './process-tree.ts'
import type { RunLog } from './run-log.ts'

const MAX_LINE_LENGTH = 1000
/** Wine's services inherit a tool's pipes, and hold them open after it has ended. */
const DRAIN_MS = 1000
/** A game that exits within this time has failed to start. It includes the start of Wine. */
const STARTUP_MS = 5000
const MAX_GAME_OUTPUT_BYTES = 64 * 1024

export interface Invocation {
  readonly path: string
  readonly wine: string | null
  readonly args: readonly string[]
  readonly cwd: string
}

export interface ToolRunResult {
  readonly leaked: boolean
  /** Why the tool counts as failed: its first error, else how it ended. */
  readonly failure: string | null
}

export interface EarlyExit {
  readonly isSuccess: boolean
  /** The exit code or signal, as a clause. */
  readonly description: string
}

const describeExit = ({ signalCode, exitCode }: ChildProcess): string =>
  signalCode ? `it was ended by ${signalCode}.` : `its exit code is ${exitCode}.`

function buildCommand({ path, wine, args, cwd }: Invocation, log: RunLog) {
  const [program, ...rest] = [...(wine ? [wine] : []), path, ...args]
  log.add('command', joinOptions([program!, ...rest]))
  return { program: program!, rest, options: { cwd, env: { WINEDEBUG: '-all', ...process.env } } }
}

/** A line that ends in a lone carriage return is a progress meter, which the next one overwrites. */
function readLines(stream: Readable, take: (text: string, isMeter: boolean) => void, show: (text: string) => void) {
  const clean = (text: string): string => stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\t]/gu, '')
  let rest = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const parts = (rest + chunk).split(/(\r{0,2}\n|\r(?=[^\r\n]))/)
    const last = parts.pop()!
    for (let index = 0; index < parts.length; index += 2)
      take(clean(parts[index]!.slice(0, MAX_LINE_LENGTH)), parts[index + 1] === '\r')
    rest = last.length > MAX_LINE_LENGTH ? last.slice(0, MAX_LINE_LENGTH) + last.at(-1)! : last
    show(clean(rest))
  })
  return () => rest && take(clean(rest), false)
}

/** Runs a compiler to its end. If `signal` aborts, ends it with its children and rejects. */
export async function runTool(invocation: Invocation, log: RunLog, signal: AbortSignal): Promise<ToolRunResult> {
  signal.throwIfAborted()
  const name = basename(invocation.path)
  const { program, rest, options } = buildCommand(invocation, log)
  log.setActivity(name)
  const child = spawn(program, rest, {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: USES_PROCESS_GROUP,
    windowsHide: true,
  })
  using _tie = killOnHostExit(child)
  using _listener = addAbortListener(signal, () => killTree(child))

  const first: Partial<Record<LogLine['kind'], string>> = {}
  const finishers = [child.stdout, child.stderr].map((stream) => {
    let previous = ''
    function take(text: string, isMeter: boolean): void {
      const kind = classifyLogLine(text, previous)
      // A banner says less than the line after it.
      if (!first[kind] || first[kind].endsWith('*')) first[kind] = text.trim()
      if (text.trim()) previous = text
      if (!isMeter || kind !== 'output') log.add(kind, text)
    }
    return readLines(stream, take, (text) => log.setActivity(text ? `${name}: ${text}` : name))
  })
  const closed = new Promise((resolve) => child.on('close', resolve))
  await withErrorContext(`Could not start ${name}`, once(child, 'exit'))
  await Promise.race([closed, sleep(DRAIN_MS, null, { ref: false })])
  for (const stream of [child.stdout, child.stderr]) stream.destroy()
  for (const finish of finishers) finish()
  signal.throwIfAborted()

  return { leaked: 'leak' in first, failure: first.error ?? (child.exitCode === 0 ? null : describeExit(child)) }
}

/** Adds the last `MAX_GAME_OUTPUT_BYTES` of `file` to `log`. */
async function logOutputTail(file: FileHandle, log: RunLog): Promise<void> {
  const start = Math.max(0, (await file.stat()).size - MAX_GAME_OUTPUT_BYTES)
  const stream = file.createReadStream({ start, end: start + MAX_GAME_OUTPUT_BYTES })
  const flushLine = readLines(
    stream,
    (text) => log.add(classifyLogLine(text), text),
    () => {},
  )
  await once(stream, 'close')
  flushLine()
}

/**
 * Starts a program that outlives the run, and the editor, so it writes to `outputPath` and not to a pipe. Resolves to
 * `null` if it still runs after `STARTUP_MS`; otherwise logs its output. If `signal` aborts, leaves it running and rejects.
 */
export async function launchDetached(
  invocation: Invocation,
  outputPath: string,
  log: RunLog,
  signal: AbortSignal,
): Promise<EarlyExit | null> {
  const name = basename(invocation.path)
  await using output = await withErrorContext(`Could not create ${outputPath}`, open(outputPath, 'w+'))
  signal.throwIfAborted()
  const { program, rest, options } = buildCommand(invocation, log)
  log.setActivity(`Starting ${name}`)
  const child = spawn(program, rest, { ...options, stdio: ['ignore', output.fd, output.fd], detached: true })
  child.unref()
  const timeout = AbortSignal.timeout(STARTUP_MS)
  try {
    await withErrorContext(
      `Could not start ${name}`,
      once(child, 'exit', { signal: AbortSignal.any([signal, timeout]) }),
    )
  } catch (error) {
    if (timeout.aborted) return null
    throw error
  }
  await logOutputTail(output, log)
  return { isSuccess: child.exitCode === 0, description: describeExit(child) }
}

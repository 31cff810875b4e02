import { formatCount } from '../../base/text-format.ts'
import { IMAGE_BATCH_LIMIT } from '../../games/asset-catalogue.ts'
import { describeKeptFiles } from '../export/model-files.ts'
import type { PortedTexture } from './texture-names.ts'

export type PortResult = PortedTexture & PortStatus

/** Ports any number of textures, a batch at a time. `onBatch` may throw to stop it. */
export async function portInBatches(
  textures: readonly PortedTexture[],
  port: (batch: readonly PortedTexture[]) => Promise<PortStatus[]>,
  onBatch?: (done: number) => void,
): Promise<PortResult[]> {
  const results: PortResult[] = []
  for (let first = 0; first < textures.length; first += IMAGE_BATCH_LIMIT) {
    onBatch?.(first / textures.length)
    const batch = textures.slice(first, first + IMAGE_BATCH_LIMIT)
    results.push(...(await port(batch)).map((outcome, index) => ({ ...batch[index]!, ...outcome })))
  }
  return results
}

/** One sentence on what was written, and one for each thing that was not. */
export function describePort(results: readonly PortResult[]): { summary: string; problems: string[] } {
  const { written = [], same = [], kept = [], missing } = Object.groupBy(results, ({ kind }) => kind)
  const problems = results.flatMap((result) => (result.kind === 'failed' ? [result.message] : []))
  problems.push(...describeKeptFiles(kept.map(({ ported }) => `${ported}.png`)))
  if (missing) problems.push(`These textures are in none of the WADs: ${missing.map(({ name }) => name).join(', ')}.`)
  const already = same.length ? `, and ${formatCount(same.length, 'was', 'were')} there already` : ''
  return { summary: `Wrote ${written.length} of ${results.length} textures${already}.`, problems }
}

/** `same`: the file held these very bytes already. `kept`: it holds others, and was left alone. */
export type WriteStatus = 'written' | 'same' | 'kept'

export type PortStatus =
  | { readonly kind: WriteStatus | 'missing' }
  | { readonly kind: 'failed'; readonly message: string }

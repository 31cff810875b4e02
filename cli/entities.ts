import { toPrintable } from '#shared/base/text-format.ts'
import { describeWarning } from '#shared/games/entity-class.ts'
import { loadFgd } from '../electron/services/assets/load-fgd.ts'
import { resolveEncoding } from './encoding.ts'

export interface EntitiesOptions {
  readonly json?: boolean
}

/** `brushfire entities`: lists the classes that an FGD lets a mapper place. */
export async function runEntities(file: string, { json }: EntitiesOptions): Promise<void> {
  const { classes, warnings } = await loadFgd(file, await resolveEncoding())
  const report = warnings.map(describeWarning).join('\n')
  if (classes.length === 0) throw new Error(report)
  if (report) console.error(report)
  if (json) return console.log(JSON.stringify(classes, null, 2))
  const rows = [
    ['Class', 'Kind', 'Category', 'Keys', 'Description'],
    ...classes.map(({ name, kind, category, keys, description }) => [
      name,
      kind,
      category ?? '',
      String(keys.length),
      description.split('\n', 1)[0]!,
    ]),
  ]
  const widths = rows.reduce((most, row) => most.map((width, at) => Math.max(width, row[at]!.length)), [0, 0, 0, 0])
  const lines = rows.map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  '))
  const points = classes.filter(({ kind }) => kind === 'point').length
  console.log(
    `${lines.map((line) => toPrintable(line.trimEnd())).join('\n')}\n\n${points} point, ${classes.length - points} solid`,
  )
}

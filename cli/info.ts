import { summarizeMap } from '#shared/queries/summary.ts'
import { loadMap } from './map-file.ts'

export async function runInfo(file: string, options: { json?: boolean }): Promise<void> {
  const doc = await loadMap(file)
  const summary = summarizeMap(doc)
  if (options.json) return console.log(JSON.stringify(summary, null, 2))
  const { bounds } = summary
  const roundNumber = (value: number): number => Number(value.toFixed(3))
  console.log(`Dialect          ${doc.dialect.title}
Entities         ${summary.entities}
Brushes          ${summary.brushes}
Faces            ${summary.faces}
Invalid brushes  ${summary.invalidBrushes}
Volume           ${roundNumber(summary.volume)}
Bounds           ${bounds ? `${bounds.min.map(roundNumber).join(' ')} to ${bounds.max.map(roundNumber).join(' ')}` : 'none'}`)
}

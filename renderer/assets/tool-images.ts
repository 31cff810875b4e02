import type { ToolKind } from '#shared/games/texture-rules.ts'

const SIZE = 64

const COLOURS: Readonly<Record<ToolKind, string>> = {
  nodraw: '#6f6a58',
  sky: '#78a5d7',
  clip: '#a8437c',
  trigger: '#c9772a',
  hint: '#7b55c7',
  skip: '#5b6470',
  origin: '#2f9c78',
}

/** Our own picture of a tool texture: its colour and its name. The sky stays plain, so that it looks like one. */
export function drawToolImage(kind: ToolKind, name: string): ImageBitmap {
  const canvas = new OffscreenCanvas(SIZE, SIZE)
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  context.fillStyle = COLOURS[kind]
  context.fillRect(0, 0, SIZE, SIZE)
  if (kind !== 'sky') {
    context.strokeStyle = '#0001'
    context.lineWidth = 2
    context.strokeRect(0, 0, SIZE, SIZE)
    context.fillStyle = '#fff9'
    context.font = 'bold 11px sans-serif'
    context.textAlign = 'center'
    context.textBaseline = 'middle'
    context.fillText(name.split('/').at(-1)!.toUpperCase(), SIZE / 2, SIZE / 2, SIZE - 8)
  }
  return canvas.transferToImageBitmap()
}

import { readName, TRUNCATED_MESSAGE } from '../../base/range-reader.ts'
import { getModelImagePath } from './mdlz.ts'

const HEADER_BYTES = 8
const FRAME_BYTES = 68

/**
 * The paths of a Nightfire sprite's frames, which are PNGs for `readEntityFile`; at least one. What the three bytes
 * after the magic mean is not established. Throws an error whose message can follow the file's name and a colon.
 */
export function readSpriteFrames(bytes: Uint8Array): string[] {
  if (readName(bytes, 0, 4) !== 'SPZ2') throw new Error('this is not a Nightfire sprite')
  const length = bytes[HEADER_BYTES - 1]
  if (length === undefined || bytes.length < HEADER_BYTES + length * FRAME_BYTES) throw new Error(TRUNCATED_MESSAGE)
  const names = Array.from({ length }, (_, frame) => readName(bytes, HEADER_BYTES + frame * FRAME_BYTES, FRAME_BYTES))
  const frames = names.flatMap((name) => getModelImagePath('sprites', name) ?? [])
  if (frames.length === 0) throw new Error('it has no frames')
  return frames
}

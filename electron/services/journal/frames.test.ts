import { expect, test } from 'vitest'
import { toBytes, toText } from '../testing/host-client.ts'
import { frameRecord, readFrames } from './frames.ts'

const records = ['first', '', 'third']
const file = Buffer.concat(
  records.map(toBytes).flatMap((record) => frameRecord([record.subarray(0, 1), record.subarray(1)])),
)
const ends = [13, 21, 34]
const getCompleteRecords = (length) => records.filter((_, at) => ends[at] <= length)

test('a file cut anywhere gives the records before the cut', () => {
  for (let cut = 0; cut <= file.length; cut++) {
    expect(readFrames(file.subarray(0, cut)).map(toText)).toEqual(getCompleteRecords(cut))
  }
})

test('a byte damaged anywhere gives the records before it', () => {
  for (let at = 0; at < file.length; at++) {
    const damaged = Buffer.from(file)
    damaged[at] ^= 1
    expect(readFrames(damaged).map(toText)).toEqual(getCompleteRecords(at))
  }
})

test('a tail of zeros is no record', () => {
  expect(readFrames(Buffer.concat([file, Buffer.alloc(64)])).map(toText)).toEqual(records)
})

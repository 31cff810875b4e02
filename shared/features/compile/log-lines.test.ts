import { expect, test } from 'vitest'
import { classifyLogLine, parseLogLocation, trimLog } from './log-lines.ts'
import { joinOptions, splitOptions } from './option-text.ts'

test.each([
  ['Warning: === LEAK in hull 0 ===', 'leak', null],
  ['WARNING: Reached occupant "light" at (32 64 -16), no filling performed.', 'leak', { point: [32, 64, -16] }],
  ['Error: Entity 12, Brush 3, Side 4: has a coplanar plane', 'error', { entity: 12, brush: 3 }],
  ['*** WARNING 09: line 57: Brush with duplicate plane', 'warning', { line: 57 }],
  ['>> There was a problem compiling the map.', 'error', null],
  ['error.bsp written, 0 errors', 'output', null],
  ['leakonly      [ off ]', 'output', null],
])('%s', (text, kind, place) => {
  expect(classifyLogLine(text)).toBe(kind)
  expect(parseLogLocation({ kind, text })).toEqual(place && expect.objectContaining(place))
})

test('a long log keeps its end and its errors, however many warnings there are', () => {
  const error = { kind: 'error', text: 'the cause' }
  let log = []
  for (let line = 0; line < 5000; line++)
    log = trimLog([...log, line === 900 ? error : { kind: 'warning', text: `${line}` }], 100)
  expect(log.length).toBeLessThanOrEqual(100)
  expect(log).toContain(error)
  expect(log.at(-1).text).toBe('4999')
})

test('options are split at blanks outside quotes, and nothing else is special', () => {
  const options = ['-lights', String.raw`C:\My Maps\a.rad`, '$(x);', '']
  expect(splitOptions(joinOptions(options))).toEqual(options)
  expect(splitOptions('-a "b')).toBeNull()
})

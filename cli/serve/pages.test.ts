import { PassThrough } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createHost } from '../../electron/services/host/host.ts'
import { createTemporaryDirectory } from '../../electron/services/testing/temporary-directory.ts'
import { createPageRegistry, PAGE_EXPIRY_MS } from './pages.ts'

const createEventStream = () => Object.assign(new PassThrough(), { writeHead() {} })

test('a page is forgotten only after it has stayed away', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const pages = createPageRegistry(createHost(createTemporaryDirectory()), [])
  const services = pages.find('page')
  const [first, second] = [createEventStream(), createEventStream()]
  pages.connect('page', first)
  pages.connect('page', second)
  first.emit('close')
  vi.advanceTimersByTime(2 * PAGE_EXPIRY_MS)
  second.emit('close')
  vi.advanceTimersByTime(PAGE_EXPIRY_MS - 1)
  expect(pages.find('page')).toBe(services)
  vi.advanceTimersByTime(1)
  expect(pages.find('page')).not.toBe(services)
})

import { expect, test, vi } from 'vitest'
import { toDisposable } from '#shared/base/store.ts'
import { loadImage } from '../assets/images.ts'
import { TextureTable } from './texture-table.ts'

vi.mock('../platform/host.ts', () => ({ host: {}, bridge: {} }))
vi.mock('../editor/sessions.ts', () => ({ hasMap: () => true }))
vi.mock('../assets/catalogue.ts', () => ({}))
vi.mock('../assets/progress.ts', () => ({ trackLoading: (_, promise) => promise }))
vi.mock('../assets/images.ts', () => ({
  loadImage: vi.fn((_, key) => (key === 'missing' ? Promise.resolve(null) : new Promise(() => {}))),
}))
vi.mock('../assets/texture-versions.ts', () => ({
  getTextureVersion: () => 0,
  subscribeToTextures: () => toDisposable(() => {}),
}))

const GL = { getContext: () => ({ getParameter: () => 256 }) } as never
const listLoads = () => vi.mocked(loadImage).mock.calls.map(([, key, options]) => [key, options!.signal!.aborted])

test('a suspended table aborts its loads and starts none, and the next upload restarts the unfinished ones', async () => {
  const table = new TextureTable({} as never, () => {})
  table.getTextureId('missing')
  table.getTextureId('pending')
  table.upload(GL, 1)
  await new Promise((resolve) => setTimeout(resolve))
  table.suspend()
  table.getTextureId('added')
  expect(listLoads()).toEqual([
    ['missing', false],
    ['pending', true],
  ])
  table.upload(GL, 1)
  expect(listLoads().slice(2)).toEqual([
    ['pending', false],
    ['added', false],
  ])
})

import { toDisposable } from '#shared/base/store.ts'
import type { HostApi, HostBridge, HostEvent } from '#shared/protocol/host-api.ts'
import { createServeBridge } from './serve-bridge.ts'

declare global {
  interface Window {
    /** Set by Electron's preload. */
    readonly brushfire?: HostBridge
  }
}

export const bridge: HostBridge = window.brushfire ?? createServeBridge()

/** The host's functions, whichever host it is. */
export const host = new Proxy({} as HostApi, {
  get:
    (_, method: keyof HostApi) =>
    async (...args: unknown[]): Promise<unknown> => {
      const reply = await bridge.call(method, args)
      if (!reply.ok) throw new Error(reply.message)
      return reply.value
    },
})

const hostEvents = new EventTarget()
bridge.listen((event) => hostEvents.dispatchEvent(new CustomEvent(event.kind, { detail: event })))

export function subscribeToHostEvent<Kind extends HostEvent['kind']>(
  kind: Kind,
  listener: (event: Extract<HostEvent, { kind: Kind }>) => void,
): Disposable {
  const controller = new AbortController()
  hostEvents.addEventListener(kind, (event) => listener((event as CustomEvent).detail), controller)
  return toDisposable(() => controller.abort())
}

import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { HostBridge, HostEvent } from '#shared/protocol/host-api.ts'
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from './channels.ts'

const listeners: ((event: HostEvent) => void)[] = []
/** Events that came before the page listened. */
const pendingEvents: HostEvent[] = []

ipcRenderer.on(EVENT_CHANNEL, (_, event: HostEvent) => {
  if (listeners.length === 0) pendingEvents.push(event)
  for (const listener of listeners) listener(event)
})

const bridge: HostBridge = {
  call: (method, args) => ipcRenderer.invoke(CALL_CHANNEL, method, args),
  listen(listener) {
    listeners.push(listener)
    for (const event of pendingEvents.splice(0)) listener(event)
  },
  // The page hands over a `File`, never a path, and only a file that the user dropped has one.
  droppedFile: (file) => ipcRenderer.invoke(DROP_CHANNEL, webUtils.getPathForFile(file)),
}

contextBridge.exposeInMainWorld('brushfire', bridge)

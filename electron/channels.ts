/** The IPC channels between the preload and the main process. */
export const CALL_CHANNEL = 'brushfire:call'
export const DROP_CHANNEL = 'brushfire:drop'
export const EVENT_CHANNEL = 'brushfire:event'

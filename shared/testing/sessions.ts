import { setImmediate } from 'node:timers/promises'
import { TaskQueue } from '../base/task-queue.ts'
import { runToCompletion } from '../base/task.ts'
import { createMapState, MapSession } from '../session/map-session.ts'
import { parseMapText, SMALL_MAP } from './map-text.ts'

export function createTestSession(text = SMALL_MAP, queue = new TaskQueue(setImmediate)) {
  const doc = parseMapText(text)
  return new MapSession(crypto.randomUUID(), runToCompletion(createMapState(doc)), queue)
}

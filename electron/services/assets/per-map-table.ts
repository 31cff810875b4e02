import type { MapId } from '#shared/protocol/host-api.ts'
import type { MapServices } from '../maps/map-services.ts'

export interface PerMapTable<Value> {
  /** Throws if the map has no value. */
  get(mapId: MapId): Value
  /** Throws, without calling `create`, if the map is not open. */
  replace(mapId: MapId, create: () => Value): Value
  values(): Iterable<Value>
}

/** Holds one value for each open map. `dispose` gets each value that is replaced, or whose map is closed or released. */
export function createPerMapTable<Value>(
  getCloseSignal: MapServices['getCloseSignal'],
  missingMessage: string,
  dispose?: (value: Value) => void,
): PerMapTable<Value> {
  const values = new Map<MapId, Value>()

  function deleteValue(mapId: MapId): void {
    dispose?.(values.get(mapId)!)
    values.delete(mapId)
  }

  return {
    get(mapId) {
      if (!values.has(mapId)) throw new Error(missingMessage)
      return values.get(mapId)!
    },
    replace(mapId, create) {
      const signal = getCloseSignal(mapId)
      const value = create()
      if (values.has(mapId)) deleteValue(mapId)
      else signal.addEventListener('abort', () => deleteValue(mapId))
      values.set(mapId, value)
      return value
    },
    values: () => values.values(),
  }
}

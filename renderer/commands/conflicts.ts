import { useApp } from '../platform/app-state.ts'
import { getFlightKeys, getKeyBindings } from './bindings.ts'
import { FLIGHT_DIRECTION_IDS, FLIGHT_DIRECTIONS, type FlightDirection, type FlightKeys } from './flight-keys.ts'
import { MOUSE_ACTIONS, type MouseAction, type MouseMap } from './mouse-map.ts'
import { COMMANDS, listCommandIds, type CommandId } from './registry.ts'
import { formatKeyCode } from './shortcut.ts'

/** The commands that have the key, in the order in which they are tried. The first enabled one runs. */
export function getBoundCommands(shortcut: string): CommandId[] {
  const keys = getKeyBindings(useApp.getState().settings)
  const isGeneral = (id: CommandId): number => Number(!COMMANDS[id].needs)
  return listCommandIds()
    .filter((id) => keys[id]?.includes(shortcut))
    .toSorted((a, b) => isGeneral(a) - isGeneral(b))
}

/** The titles of whatever else would want the key at the same moment. */
export function findKeyConflicts(id: CommandId, shortcut: string): string[] {
  const others = getBoundCommands(shortcut).filter(
    (other) => other !== id && COMMANDS[other].needs === COMMANDS[id].needs,
  )
  const flight = getFlightKeys(useApp.getState().settings)
  return [
    ...others.map((other) => COMMANDS[other].title),
    ...(FLIGHT_DIRECTION_IDS.some((way) => formatKeyCode(flight[way]) === shortcut) ? ['flying in the 3D view'] : []),
  ]
}

export function findFlightConflicts(flight: FlightKeys, way: FlightDirection): string[] {
  const others = FLIGHT_DIRECTION_IDS.filter((other) => other !== way && flight[other] === flight[way])
  return [
    ...others.map((other) => FLIGHT_DIRECTIONS[other]),
    ...getBoundCommands(formatKeyCode(flight[way])).map((id) => COMMANDS[id].title),
    ...(flight[way] === 'Space' ? ['Space+drag'] : []),
  ]
}

export function findMouseConflicts(mouse: MouseMap, action: MouseAction): string[] {
  const [, place] = MOUSE_ACTIONS[action]
  const others = (Object.keys(MOUSE_ACTIONS) as MouseAction[]).filter(
    (other) =>
      other !== action &&
      MOUSE_ACTIONS[other][1] === place &&
      mouse[other] === mouse[action] &&
      mouse[action] !== 'off',
  )
  const takesMove = place === 'selection' && mouse[action] === 'none'
  return [...others.map((other) => MOUSE_ACTIONS[other][0]), ...(takesMove ? ['Move the selection'] : [])]
}

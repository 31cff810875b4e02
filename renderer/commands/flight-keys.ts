import { formatKeyCode } from './shortcut.ts'

export const FLIGHT_DIRECTIONS = {
  forward: 'Fly forward',
  back: 'Fly back',
  left: 'Fly left',
  right: 'Fly right',
  up: 'Fly up',
  down: 'Fly down',
}

export type FlightDirection = keyof typeof FLIGHT_DIRECTIONS

export const FLIGHT_DIRECTION_IDS = Object.keys(FLIGHT_DIRECTIONS) as FlightDirection[]

/** The keys' codes. They name places, so that the cross is the same on every layout. */
export type FlightKeys = Readonly<Record<FlightDirection, string>>

/** Such as WASD. */
export function formatFlightKeys({ forward, left, back, right }: FlightKeys): string {
  const names = [forward, left, back, right].map(formatKeyCode)
  return names.join(names.every(({ length }) => length === 1) ? '' : '/')
}

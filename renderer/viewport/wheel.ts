import { useApp } from '../platform/app-state.ts'

const NOTCH_DELTA = 100

/** Away from the mapper. With Shift, some systems turn the wheel's movement sideways. */
export const getWheelNotches = ({ deltaX, deltaY, shiftKey }: WheelEvent): number =>
  -(deltaY || (shiftKey ? deltaX : 0)) / NOTCH_DELTA

/** The notches to zoom in by, at the mapper's own speed and direction. */
export function getZoomNotches(event: WheelEvent): number {
  const { wheelSpeed, invertWheel } = useApp.getState().settings
  return getWheelNotches(event) * (invertWheel ? -wheelSpeed : wheelSpeed)
}

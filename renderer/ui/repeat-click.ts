import type { MouseEvent } from 'react'

/** Whether `event` belongs to the second or a later click of a multi-click. Keyboard activation has `detail` 0. */
export const isRepeatClick = (event: MouseEvent): boolean => event.detail > 1

/**
 * Wraps the click `handler` of a button whose action removes or moves its row. The second click of a double click would
 * otherwise activate the button of the row that is then under the pointer.
 */
export const ignoreRepeatClicks =
  (handler: () => void) =>
  (event: MouseEvent): void => {
    if (!isRepeatClick(event)) handler()
  }

/** Whether `event` is a single primary click on a list row, outside the row's buttons. */
export const isRowClick = (event: MouseEvent): boolean =>
  event.button === 0 && !isRepeatClick(event) && !(event.target instanceof HTMLButtonElement)

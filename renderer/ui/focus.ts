export const isTextField = (element: EventTarget | null): element is HTMLInputElement | HTMLTextAreaElement =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && !['checkbox', 'radio', 'range'].includes(element.type))

/** Menus and dialogs keep every key to themselves. */
export const isInPopup = (element: EventTarget | null): boolean =>
  element instanceof Element &&
  element.closest(
    '[role=menu], [role=dialog], [role=alertdialog], [aria-expanded=true]:not([role=row], [role=treeitem])',
  ) !== null

import { createElement, type ComponentType, type ReactNode } from 'react'
import { createGlobalStore } from './stores.ts'

interface DialogState {
  readonly dialog: { readonly element: ReactNode; readonly onDismiss?: () => void } | null
}

/** The props of a dialog that `awaitDialog` shows. */
export interface AnswerProps<Answer> {
  readonly answer: (answer: Answer | null) => void
}

export const useDialogs = createGlobalStore<DialogState>({ dialog: null })

export const hasDialog = (): boolean => useDialogs.getState().dialog !== null

/** Closes the open dialog. One that is awaited resolves to `null`. */
export function dismissDialog(): void {
  const { dialog } = useDialogs.getState()
  useDialogs.setState({ dialog: null })
  dialog?.onDismiss?.()
}

/** Replaces the open dialog. */
export function showDialog<Props extends object>(
  Dialog: ComponentType<Props>,
  props?: Props,
  onDismiss?: () => void,
): void {
  dismissDialog()
  const element = createElement(Dialog, { ...props!, key: crypto.randomUUID() })
  useDialogs.setState({ dialog: { element, onDismiss } })
}

/** Shows `Dialog` until it calls its `answer` prop. Resolves to `null` if it is dismissed. */
export function awaitDialog<Answer, Props>(
  Dialog: ComponentType<Props & AnswerProps<Answer>>,
  props: Props,
): Promise<Answer | null> {
  return new Promise((resolve) => {
    function answer(value: Answer | null): void {
      resolve(value)
      dismissDialog()
    }
    showDialog(Dialog, { ...props, answer }, () => resolve(null))
  })
}

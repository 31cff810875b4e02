import type { ReactNode } from 'react'
import { awaitDialog, dismissDialog, type AnswerProps } from '../platform/dialogs.ts'
import { Modal } from './modal.tsx'

interface Question<Answer extends string> {
  readonly title: string
  readonly message: string
  /** The buttons' names. The first is the default. */
  readonly answers: readonly Answer[]
}

function QuestionDialog<Answer extends string>({
  title,
  message,
  answers,
  answer,
}: Question<Answer> & AnswerProps<Answer>): ReactNode {
  return (
    <Modal title={title} onDismiss={dismissDialog}>
      <p className="dialog-message">{message}</p>
      <div className="dialog-buttons">
        {answers.map((name, index) => (
          <button key={name} className={index === 0 ? 'button primary' : 'button'} onClick={() => answer(name)}>
            {name}
          </button>
        ))}
      </div>
    </Modal>
  )
}

/** Resolves to the button that was pressed, or `null` if the question was dismissed. */
export const askQuestion = <const Answer extends string>(question: Question<Answer>): Promise<Answer | null> =>
  awaitDialog<Answer, Question<Answer>>(QuestionDialog, question)

export async function showMessage(title: string, message: string): Promise<void> {
  await askQuestion({ title, message, answers: ['OK'] })
}

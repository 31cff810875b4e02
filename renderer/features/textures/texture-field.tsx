import type { ReactNode } from 'react'
import { useMap } from '../../editor/sessions.ts'
import { SuggestField } from '../../ui/suggest-field.tsx'
import type { TextFieldProps } from '../../ui/text-field.tsx'
import { useTextureEntries } from './browser-state.ts'
import { resolveTypedName, searchEntries } from './entries.ts'

/** A field for a texture's name. `onCommit` gets the name that `resolveTypedName` makes of the text. */
export function TextureField({ onCommit, ...field }: Pick<TextFieldProps, 'label' | 'value' | 'onCommit'>): ReactNode {
  const entries = useTextureEntries()
  const game = useMap(({ doc }) => doc.game)
  return (
    <SuggestField
      {...field}
      suggest={(typed) => (typed ? searchEntries(entries, typed).map(({ name }) => name) : [])}
      onCommit={(text) => {
        const resolved = resolveTypedName({ game }, entries, text)
        return 'error' in resolved ? resolved.error : onCommit(resolved.name)
      }}
    />
  )
}

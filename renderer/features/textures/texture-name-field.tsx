import { Autocomplete } from '@base-ui/react/autocomplete'
import { useMemo, useState, type ReactNode, type Ref } from 'react'
import { searchEntries, type TextureEntry } from './entries.ts'
import { Thumbnail } from './thumbnail.tsx'

const MAX_SUGGESTIONS = 30

interface TextureNameFieldProps {
  readonly label: string
  readonly value: string
  /** What is offered. Any other name can be typed. */
  readonly entries: readonly TextureEntry[]
  readonly ref?: Ref<HTMLInputElement>
  readonly onChange: (value: string) => void
}

export function TextureNameField({ label, value, entries, ref, onChange }: TextureNameFieldProps): ReactNode {
  const names = useMemo(() => {
    const found = searchEntries(entries, value).slice(0, MAX_SUGGESTIONS)
    // A name that is complete needs no list over the rest of the dialog.
    const isComplete = found.length === 1 && found[0]!.key === value.toLowerCase()
    return isComplete ? [] : found.map(({ name }) => name)
  }, [entries, value])
  const [isOpen, setOpen] = useState(false)
  return (
    <Autocomplete.Root
      items={names}
      filter={null}
      value={value}
      onValueChange={onChange}
      open={isOpen && names.length > 0}
      onOpenChange={setOpen}
    >
      <Autocomplete.Input
        ref={ref}
        aria-label={label}
        placeholder="Type part of a name"
        spellCheck={false}
        onFocus={(event) => event.target.select()}
      />
      <Autocomplete.Portal>
        <Autocomplete.Positioner className="floating" align="start" sideOffset={2}>
          <Autocomplete.Popup className="menu texture-suggestions">
            <Autocomplete.List>
              {(name: string) => (
                <Autocomplete.Item key={name} value={name} className="menu-item">
                  <Thumbnail name={name} size={28} />
                  {name}
                </Autocomplete.Item>
              )}
            </Autocomplete.List>
          </Autocomplete.Popup>
        </Autocomplete.Positioner>
      </Autocomplete.Portal>
    </Autocomplete.Root>
  )
}

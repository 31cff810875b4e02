import { Sun } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { setColour } from '#shared/edit/entities/values.ts'
import { mapAxes, readVec3 } from '#shared/geometry/vec3.ts'
import { getColour } from '#shared/queries/lights.ts'
import type { Operation } from '#shared/session/map-session.ts'
import { bindOperation, dispatchEdit, previewEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { NumberField, type NumberChange } from '../../ui/number-field.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { changeCommonNumber } from './shared-values.ts'

/** `null` where the entities differ. */
export interface SharedColour {
  /** Three numbers from 0 to 255. */
  readonly rgb: string | null
  /** Left out for a colour that has none. */
  readonly brightness?: number | null
}

const rgbToHex = (rgb: string): string =>
  `#${rgb.replaceAll(/(\d+) ?/g, (_, part: string) => Number(part).toString(16).padStart(2, '0'))}`

const changeBrightness = (key: string, change: NumberChange): Operation =>
  changeCommonNumber(
    (doc, entity) => getColour(doc, entity, key).brightness,
    change,
    (brightness) => bindOperation(setColour, key, { brightness }),
  )

export function ColourField({ name, label, value }: { name: string; label: string; value: SharedColour }): ReactNode {
  const session = useSession()
  const { rgb, brightness } = value
  const picker = useRef<HTMLInputElement>(null)

  // React's `onChange` comes with every move in the picker, and each would be an undo step.
  useEffect(() => {
    const input = picker.current!
    input.value = rgbToHex(rgb ?? '128 128 128')
    function createOperation(): Operation {
      const parts = mapAxes((part) => parseInt(input.value.slice(1 + part * 2, 3 + part * 2), 16))
      return bindOperation(setColour, name, { rgb: parts })
    }
    function commit(): void {
      endPreview()
      void dispatchEdit(session, createOperation())
      input.blur()
    }
    const controller = new AbortController()
    let isPreviewing = false
    function endPreview(): void {
      if (isPreviewing) previewEdit(session, null)
      isPreviewing = false
    }
    function preview(): void {
      isPreviewing = true
      previewEdit(session, createOperation())
    }
    input.addEventListener('input', preview, controller)
    input.addEventListener('change', commit, controller)
    input.addEventListener('blur', endPreview, controller)
    return () => {
      controller.abort()
      endPreview()
    }
  }, [session, name, rgb])

  return (
    <div className="colour-field">
      <input ref={picker} type="color" aria-label={`Pick ${label}`} data-mixed={rgb === null} />
      <TextField
        label={label}
        value={rgb}
        onCommit={(text) => {
          const parts = text
            .trim()
            .split(/[\s,]+/)
            .map(Number)
          if (parts.length !== 3 && (parts.length !== 4 || brightness === undefined))
            return 'Give red, green and blue from 0 to 255.'
          return tryDispatchEdit(
            session,
            bindOperation(setColour, name, { rgb: readVec3(parts, 0), brightness: parts[3] }),
          )
        }}
      />
      {brightness !== undefined && (
        <NumberField
          label={/^_(?:light|color)$/i.test(name) && label !== 'Brightness' ? 'Brightness' : `${label} amount`}
          prefix={<Sun />}
          value={brightness}
          step={10}
          onChange={(change) => tryDispatchEdit(session, changeBrightness(name, change))}
          onPreview={(change) => previewEdit(session, change && changeBrightness(name, change))}
        />
      )}
    </div>
  )
}

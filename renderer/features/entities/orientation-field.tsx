import { ArrowDownToLine, ArrowUpToLine } from 'lucide-react'
import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import { getKeyOwners } from '#shared/edit/entities/keys.ts'
import { setOrientation } from '#shared/edit/entities/values.ts'
import { snapToGrid } from '#shared/geometry/grid.ts'
import { getOrientation, type Orientation } from '#shared/queries/orientation.ts'
import type { MapSession, Operation } from '#shared/session/map-session.ts'
import { wrapDegrees } from '#shared/texturing/rotation.ts'
import { bindOperation, dispatchEdit, previewEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { NumberField, type NumberChange } from '../../ui/number-field.tsx'
import { changeCommonNumber, getCommonValue } from './shared-values.ts'

/** `null` where the entities differ. */
export type SharedOrientation = { readonly [Part in keyof Orientation]: number | null }

const STEP = 15
const ARROW_SIGNS: Readonly<Record<string, number>> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }
const TITLES = { yaw: 'Yaw', pitch: 'Pitch', roll: 'Roll' } as const

const updateOrientation = (session: MapSession, change: Partial<Orientation>): void =>
  void dispatchEdit(session, bindOperation(setOrientation, change))

const changeAngle = (part: keyof Orientation, change: NumberChange): Operation =>
  changeCommonNumber(
    (doc, entity) => getOrientation(doc, entity)[part],
    change,
    (degrees) => bindOperation(setOrientation, { [part]: degrees }),
  )

/** Mixed yaws count as 0. */
const stepYaw =
  (degrees: number): Operation =>
  ({ doc, selection }) => {
    const yaw = getCommonValue(getKeyOwners(doc, selection), (entity) => getOrientation(doc, entity).yaw)
    return setOrientation(doc, selection, { yaw: wrapDegrees((yaw ?? 0) + degrees) })
  }

function getPointerYaw({ currentTarget, clientX, clientY, shiftKey }: PointerEvent): number {
  const { left, top, width, height } = currentTarget.getBoundingClientRect()
  const radians = Math.atan2(top + height / 2 - clientY, clientX - left - width / 2)
  return wrapDegrees(snapToGrid((radians * 180) / Math.PI, shiftKey ? 1 : STEP))
}

/** The heading, as the top view shows it. */
function YawDial({ yaw, isVertical }: { yaw: number | null; isVertical: boolean }): ReactNode {
  const session = useSession()
  const [dragged, setDraggedYaw] = useState<number | null>(null)
  const shown = dragged ?? (isVertical ? null : yaw)

  function setDragged(degrees: number | null): void {
    if (degrees === dragged) return
    setDraggedYaw(degrees)
    previewEdit(session, degrees === null ? null : bindOperation(setOrientation, { yaw: degrees }))
  }

  function onKeyDown(event: KeyboardEvent): void {
    const sign = ARROW_SIGNS[event.key]
    if (sign) void dispatchEdit(session, stepYaw(sign * (event.shiftKey ? 1 : STEP)))
    if (!sign && (event.key !== 'Escape' || dragged === null)) return
    event.preventDefault()
    setDragged(null)
  }

  return (
    <div
      className="dial"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A range input cannot be round.
      role="slider"
      tabIndex={0}
      aria-label="Heading"
      aria-valuemin={0}
      aria-valuemax={360}
      aria-valuenow={dragged ?? yaw ?? 0}
      title="As seen from above. Shift turns by single degrees."
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        if (event.button !== 0) return
        event.currentTarget.setPointerCapture(event.pointerId)
        setDragged(getPointerYaw(event))
      }}
      onPointerMove={(event) => dragged !== null && setDragged(getPointerYaw(event))}
      onPointerUp={() => dragged !== null && updateOrientation(session, { yaw: dragged })}
      onLostPointerCapture={() => setDragged(null)}
    >
      <svg viewBox="-25 -25 50 50" aria-hidden>
        <path className="ticks" d="M20 0h4M-20 0h-4M0 20v4M0 -20v-4" />
        <circle r={2} />
        {shown !== null && <path d="M0 0H18m-5 -4l5 4l-5 4" transform={`rotate(${-shown})`} />}
      </svg>
    </div>
  )
}

export function OrientationField({ value }: { value: SharedOrientation }): ReactNode {
  const session = useSession()
  const number = (part: keyof Orientation): ReactNode => (
    <NumberField
      label={TITLES[part]}
      prefix={TITLES[part]}
      value={value[part]}
      step={STEP}
      onChange={(change) => tryDispatchEdit(session, changeAngle(part, change))}
      onPreview={(change) => previewEdit(session, change && changeAngle(part, change))}
    />
  )
  const vertical = (pitch: number) => ({
    pressed: value.pitch === pitch,
    onClick: () => updateOrientation(session, { pitch: value.pitch === pitch ? 0 : pitch }),
  })
  return (
    <div className="aim-field">
      <YawDial yaw={value.yaw} isVertical={Math.abs(value.pitch ?? 0) === 90} />
      {number('yaw')}
      <div className="button-group">
        <IconButton icon={ArrowUpToLine} title="Straight Up" {...vertical(90)} />
        <IconButton icon={ArrowDownToLine} title="Straight Down" {...vertical(-90)} />
      </div>
      {number('pitch')}
      {number('roll')}
    </div>
  )
}

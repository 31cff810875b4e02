import { X } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { MapDocument } from '#shared/document/document.ts'
import { ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import { removeKey } from '#shared/edit/entities/keys.ts'
import type { InspectorRow } from '#shared/queries/inspect-entities.ts'
import { getColour } from '#shared/queries/lights.ts'
import { isDangling } from '#shared/queries/links.ts'
import { getOrientation } from '#shared/queries/orientation.ts'
import { getValueType, validateValue } from '#shared/queries/value-types.ts'
import { bindOperation, dispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { createGlobalStore } from '../../platform/stores.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { ColourField, type SharedColour } from './colour-field.tsx'
import { KeyControl } from './key-control.tsx'
import { useModelRows } from './model-rows.ts'
import { OrientationField, type SharedOrientation } from './orientation-field.tsx'
import { getCommonValue } from './shared-values.ts'

/** The key that has the focus or, more recently, the pointer. */
const useHelpKey = createGlobalStore('')

interface PropertyRowProps {
  readonly row: InspectorRow
  readonly orientation?: SharedOrientation
  readonly colour?: SharedColour
  /** What is wrong with the stored value. */
  readonly error: string | null
}

const PropertyRow = memo(
  function Property({ row, orientation, colour, error }: PropertyRowProps): ReactNode {
    const session = useSession()
    const { name, label, state } = row
    const showHelp = (): void => useHelpKey.setState(name, true)
    return (
      <div
        className="property"
        data-state={state}
        data-wide={orientation !== undefined || row.flags.length > 0}
        onFocus={showHelp}
        onPointerEnter={showHelp}
      >
        <span className="property-name">{label}</span>
        <div className="property-value">
          {orientation ? (
            <OrientationField value={orientation} />
          ) : colour ? (
            <ColourField name={name} label={label} value={colour} />
          ) : (
            <KeyControl row={row} />
          )}
        </div>
        {state !== 'absent' && (
          <button
            className="icon-button property-remove"
            aria-label={`Remove ${label}`}
            title="Remove the key"
            onClick={ignoreRepeatClicks(
              () => void dispatchEdit(session, bindOperation(removeKey, { key: name, overriddenBy: 0 })),
            )}
          >
            <X aria-hidden />
          </button>
        )}
        {error && <small className="refusal">{error}</small>}
      </div>
    )
  },
  // Every edit makes all rows anew, though it changes few.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
)

function getSharedOrientation(doc: MapDocument, owners: readonly Entity[]): SharedOrientation {
  const orientations = owners.map((entity) => getOrientation(doc, entity))
  const part = (name: keyof SharedOrientation): number | null =>
    getCommonValue(orientations, (orientation) => orientation[name])
  return { yaw: part('yaw'), pitch: part('pitch'), roll: part('roll') }
}

function getSharedColour(doc: MapDocument, owners: readonly Entity[], key: string): SharedColour {
  const colours = owners.map((entity) => getColour(doc, entity, key))
  const hasBrightness = colours.every(({ brightness }) => brightness !== null)
  return {
    rgb: getCommonValue(colours, ({ rgb }) => rgb.join(' ')),
    ...(hasBrightness && { brightness: getCommonValue(colours, ({ brightness }) => brightness) }),
  }
}

function describeValueError(doc: MapDocument, owner: Entity, { name, type, value }: InspectorRow): string | null {
  const expected = validateValue(getValueType(doc, owner, name), value)
  if (expected) return `"${value}" is not ${expected}.`
  const isBroken = type === 'target_destination' && value !== '' && !ownsWorldBrushes(owner) && isDangling(doc, value)
  return isBroken ? `Nothing is named ${value}.` : null
}

export interface PropertyRowsProps {
  readonly doc: MapDocument
  readonly owners: readonly Entity[]
  readonly rows: readonly InspectorRow[]
}

export function PropertyRows({ doc, owners, rows }: PropertyRowsProps): ReactNode {
  const isWorld = owners.some(ownsWorldBrushes)
  const orientationRow = rows.find(({ type, name }) => type === 'angle' && /^(?:angles?|mangle)$/i.test(name))
  return useModelRows(doc, owners, rows).map((row) => (
    <PropertyRow
      key={row.name}
      row={row}
      orientation={row === orientationRow && !isWorld ? getSharedOrientation(doc, owners) : undefined}
      colour={row.type.startsWith('color') ? getSharedColour(doc, owners, row.name) : undefined}
      error={describeValueError(doc, owners[0]!, row)}
    />
  ))
}

export function KeyHelp({ rows }: Pick<PropertyRowsProps, 'rows'>): ReactNode {
  const key = useHelpKey()
  const row = rows.find(({ name }) => name === key)
  return (
    <footer className="entity-help" aria-label="Help">
      {row ? (
        <>
          <strong>
            {row.label} <kbd>{row.name}</kbd>
          </strong>
          <p>{row.isKnown ? row.help : 'The definition does not list this key. It is kept as it is.'}</p>
          {row.default && <small>Default: {row.default}</small>}
        </>
      ) : (
        <p>Point at a property to read about it. Dimmed values are defaults, which the map does not hold.</p>
      )}
    </footer>
  )
}

import type { ReactNode } from 'react'
import { getSkyPreset, setSky } from '#shared/edit/entities/world.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { InspectorRow } from '#shared/queries/inspect-entities.ts'
import { bindOperation, dispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { Select } from '../../ui/select.tsx'
import { PropertyRows, type PropertyRowsProps } from './property-rows.tsx'

/** A key goes into the first section that takes it. */
const SECTIONS = [
  ['Game', /^(?:message|worldtype|defaultctf|maxrange|mapteams|defaultteam)$/i],
  ['Sky', /^(?:sky(?!cloud)|fog$)/i],
  ['Clouds', /^skycloud/i],
  ['Lighting', /^(?:light$|_(?:sun|minlight|bounce|dirt|range$|dist$|gamma$|anglescale$))/i],
  ['Other', /(?:)/],
] as const

const getSectionTitle = ({ name }: InspectorRow): string => SECTIONS.find(([, keys]) => keys.test(name))![0]

function SkyPreset({ doc }: Pick<PropertyRowsProps, 'doc'>): ReactNode {
  const session = useSession()
  const preset = getSkyPreset(doc)
  const options = getProfile(doc).skyPresets.map((name) => [name, name] as const)
  return (
    <div className="property" data-state={preset ? 'present' : 'absent'} title="Sets dome, terrain and low clouds.">
      <span className="property-name">Whole sky</span>
      <div className="property-value">
        <Select
          label="Whole sky"
          value={preset ?? ''}
          options={preset ? options : [['', 'Choose a place'], ...options]}
          onChange={(chosen) => chosen && void dispatchEdit(session, bindOperation(setSky, chosen))}
        />
      </div>
    </div>
  )
}

/** Worldspawn's keys, by what they are for. */
export function WorldPage({ doc, owners, rows }: PropertyRowsProps): ReactNode {
  const sections = Map.groupBy(rows, getSectionTitle)
  return SECTIONS.filter(([title]) => sections.has(title)).map(([title]) => (
    <section key={title} aria-label={title}>
      <h3>{title}</h3>
      {title === 'Sky' && getProfile(doc).skyPresets.length > 0 && <SkyPreset doc={doc} />}
      <PropertyRows doc={doc} owners={owners} rows={sections.get(title)!} />
    </section>
  ))
}

import { useState, type ReactNode } from 'react'
import { validatePrefix } from '#shared/base/sanitize-path.ts'
import type { ConversionLoss } from '#shared/features/convert/losses.ts'
import { getFormatTitle, getMapFormat, listTargetFormats, type MapFormat } from '#shared/formats/map/map-format.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import { useMap, useSession } from '../../editor/sessions.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { Select } from '../../ui/select.tsx'
import { ExportForm } from './export-form.tsx'
import { saveConverted } from './save-converted.ts'
import { DirectoryField, PrefixField, useDestination, useWadTextures } from './texture-destination.tsx'
import { useConversion } from './use-conversion.ts'

// The conversion restarts when its format is another object, so these must outlive a render.
const FORMATS = listTargetFormats()

function LossList({ losses, isConverting }: { losses?: readonly ConversionLoss[]; isConverting: boolean }): ReactNode {
  return (
    <section
      className="loss-list"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keys scroll it.
      tabIndex={0}
      aria-label="What the format cannot hold"
      aria-busy={!losses}
    >
      {!losses && isConverting && <progress aria-label="Converting" />}
      {losses?.length === 0 && <p className="empty-state">Nothing is lost in this format.</p>}
      <ul>
        {losses?.map(({ kind, message, names }) => (
          <li key={kind}>
            {message}
            {names.length > 0 && <small>{names.join(', ')}</small>}
          </li>
        ))}
      </ul>
    </section>
  )
}

export function ConvertDialog({ initialFormat }: { initialFormat?: MapFormat }): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const from = getMapFormat(doc)
  const others = FORMATS.filter((format) => getFormatTitle(format) !== getFormatTitle(from))
  const [title, setTitle] = useState(initialFormat && getFormatTitle(initialFormat))
  const to = others.find((format) => getFormatTitle(format) === title) ?? others[0]!

  const isPort = to.game === TEXTURE_PORT_GAME && from.game !== to.game
  const [{ prefix: typed, directory }, change] = useDestination()
  const prefix = isPort ? typed : ''
  const converted = useConversion(doc, to, prefix)

  const { found, used, obstacle } = useWadTextures()
  const [wantsTextures, setWantsTextures] = useState(directory !== null)
  const writesTextures = isPort && wantsTextures && !obstacle
  const textures = writesTextures && directory !== null ? { prefix, directory } : null

  return (
    <ExportForm
      title="Save As Another Format"
      verb="Save As…"
      failure="The map was not saved"
      work={converted && (textures || !writesTextures) ? () => saveConverted(session, converted, to, textures) : null}
    >
      <span>Format</span>
      <Select
        label="Format"
        value={getFormatTitle(to)}
        options={others.map((format) => [getFormatTitle(format), getFormatTitle(format)])}
        onChange={setTitle}
      />
      {isPort && <PrefixField prefix={prefix} onChange={(text) => change({ prefix: text })} />}
      {isPort && obstacle && <small>{obstacle}</small>}
      {isPort && !obstacle && (
        <Checkbox
          label={`Write the WAD textures as PNG files (${found} of ${used} found)`}
          checked={wantsTextures}
          onChange={setWantsTextures}
        />
      )}
      {writesTextures && <DirectoryField directory={directory} onChange={(chosen) => change({ directory: chosen })} />}
      <h3>What the format cannot hold</h3>
      <LossList losses={converted?.losses} isConverting={!validatePrefix(prefix)} />
      <p>The new file opens in its own tab. This map and its file stay as they are.</p>
    </ExportForm>
  )
}

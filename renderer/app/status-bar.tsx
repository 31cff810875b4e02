import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { getFormatTitle } from '#shared/formats/map/map-format.ts'
import type { GameId } from '#shared/games/game.ts'
import { listDialectProfiles } from '#shared/games/profiles.ts'
import { getBoxSize } from '#shared/geometry/box.ts'
import { AXES } from '#shared/geometry/vec3.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { setGame } from '../assets/definitions.ts'
import { runCommand } from '../commands/registry.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import { useMap, useSession, useSessionStore } from '../editor/sessions.ts'
import { getPreviewStore } from '../editor/tool-preview.ts'
import { useCursor, useWorkspace } from '../editor/workspace.ts'
import { useTracked } from '../platform/stores.ts'
import { getActiveTool } from '../tools/active-tool.ts'
import { getToolContext } from '../tools/tool-context.ts'
import { formatShort, formatVector } from '../ui/format.ts'
import { Select } from '../ui/select.tsx'
import { FEATURES } from './features.ts'
import { JobStatus } from './job-status.tsx'

function ToolHint(): ReactNode {
  const session = useSession()
  const hint = useTracked(() => getActiveTool(session).hint(getToolContext(session)))
  return (
    <span className="hint" title={hint}>
      {hint}
    </span>
  )
}

function describeSelection({ selection: { objects, faces } }: MapState): string {
  if (objects.size) return `${objects.size} selected`
  return faces.size
    ? formatCount(
        faces.values().reduce((sum, { length }) => sum + length, 0),
        'face',
      )
    : ''
}

function SelectionSize(): ReactNode {
  const count = useMap(describeSelection)
  const selected = useMap((state) => (state.selection.objects.size ? getSelectionBounds(state) : null))
  const box = useSessionStore(getPreviewStore, (state) => state.preview?.box) ?? selected
  if (!count && !box) return null
  return (
    <span className="selection-size" data-testid="selection">
      {[count, box && formatVector(getBoxSize(box), ' × ')].filter(Boolean).join(' · ')}
    </span>
  )
}

function CursorPosition(): ReactNode {
  const { position, depthAxis } = useCursor()
  const parts =
    position && AXES.filter((axis) => axis !== depthAxis).map((axis) => `${'xyz'[axis]} ${formatShort(position[axis])}`)
  return (
    <span className="cursor-position" data-testid="cursor">
      {parts?.join('  ')}
    </span>
  )
}

function FormatStatus(): ReactNode {
  const session = useSession()
  const dialect = useMap(({ doc }) => doc.dialect)
  const game = useMap(({ doc }) => doc.game)
  const games = new Set([...listDialectProfiles(dialect).map(({ id }) => id), game])
  if (games.size === 1) return <span>{dialect.title}</span>
  const options = Array.from(games, (option) => [option, getFormatTitle({ dialect, game: option })] as const)
  return <Select<GameId> label="Game" value={game} options={options} onChange={(chosen) => setGame(session, chosen)} />
}

export function StatusBar(): ReactNode {
  const grid = useWorkspace((state) => state.grid)
  const brushes = useMap((state) => state.doc.brushes.size)
  const entities = useMap((state) => state.doc.entities.size)
  const invalid = useMap((state) => state.space.invalidBrushes.size)
  return (
    <footer className="status-bar">
      <ToolHint />
      <JobStatus />
      <SelectionSize />
      <CursorPosition />
      <span>Grid {grid}</span>
      {FEATURES.map(({ StatusItem }, index) => StatusItem && <StatusItem key={index} />)}
      {invalid > 0 && (
        <button className="status-warning" title="Select them" onClick={() => runCommand('select.invalid')}>
          <TriangleAlert aria-hidden /> {invalid} without a volume
        </button>
      )}
      {/* oxlint-disable-next-line jsx-a11y/no-redundant-roles -- Scripts look for this attribute. */}
      <output role="status">
        {formatCount(brushes, 'brush', 'brushes')}, {formatCount(entities, 'entity', 'entities')}
      </output>
      <FormatStatus />
    </footer>
  )
}

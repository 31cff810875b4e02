import { useState, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { isProblem } from '#shared/features/compile/log-lines.ts'
import { CommandButtons } from '../../commands/command-button.tsx'
import { runCommand } from '../../commands/registry.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { useApp } from '../../platform/app-state.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { Select } from '../../ui/select.tsx'
import { VectorFields } from '../../ui/vector-fields.tsx'
import { CompileLog } from './compile-log.tsx'
import { getCompileStore, updateCompileSettings } from './compile-state.ts'

function CordonFields(): ReactNode {
  const session = useSession()
  const box = useSessionStore(getCompileStore, ({ isCordoned, cordonBox }) => (isCordoned ? cordonBox : null))
  const step = useWorkspace((state) => state.grid)
  if (!box) return null
  return (
    <div className="compile-cordon">
      <VectorFields
        label="Cordon from"
        value={box.min}
        step={step}
        onChange={(min) => getCompileStore(session).setState({ cordonBox: { ...box, min } })}
      />
      <VectorFields
        label="Cordon to"
        value={box.max}
        step={step}
        onChange={(max) => getCompileStore(session).setState({ cordonBox: { ...box, max } })}
      />
    </div>
  )
}

function CompileStatus(): ReactNode {
  const activity = useSessionStore(getCompileStore, (state) => state.activity)
  const result = useSessionStore(getCompileStore, (state) => state.result)
  return (
    <p className="compile-verdict" data-outcome={result?.outcome} title={result?.message}>
      <span aria-live="polite">{result?.message}</span>
      {activity}
    </p>
  )
}

function EmptyLog({ hasRun }: { hasRun: boolean }): ReactNode {
  const lacksTools = useSessionStore(getCompileStore, ({ result }) => result?.outcome === 'not-set-up')
  if (hasRun && !lacksTools) return null
  return (
    <div className="empty-state compile-start">
      {lacksTools
        ? 'Choose the folder that holds the compilers, then compile again.'
        : 'A compile works on a copy of the map as it is now, so there is no need to save first.'}
      <button className="button" onClick={() => runCommand('compile.run')}>
        Compile
      </button>
      <button className="button" onClick={() => runCommand('compile.setUp')}>
        Set Up…
      </button>
    </div>
  )
}

export function CompilePanel(): ReactNode {
  const { profile, launch } = useApp((state) => state.settings.compile)
  const lines = useSessionStore(getCompileStore, (state) => state.lines)
  const hasRun = useSessionStore(getCompileStore, ({ running, result }) => running !== null || result !== null)
  const hasPointfile = useSessionStore(getCompileStore, ({ walk }) => walk !== null)
  const [onlyProblems, setOnlyProblems] = useState(false)
  const problems = lines.filter(isProblem)
  const shown = onlyProblems && problems.length > 0 ? problems : lines
  return (
    <div className="compile">
      <div className="compile-bar">
        <CommandButtons ids={['compile.run', 'compile.cancel']} />
        <Select
          label="Profile"
          value={profile}
          options={[
            ['fast', 'Fast'],
            ['final', 'Final'],
          ]}
          onChange={(chosen) => updateCompileSettings({ profile: chosen })}
        />
        <Checkbox label="Start the game" checked={launch} onChange={(on) => updateCompileSettings({ launch: on })} />
        <CompileStatus />
        {problems.length > 0 && (
          <button
            className="text-button"
            title="Show only warnings and errors"
            aria-pressed={onlyProblems}
            onClick={() => setOnlyProblems(!onlyProblems)}
          >
            {formatCount(problems.length, 'problem line')}
          </button>
        )}
        {hasPointfile && <CommandButtons ids={['compile.walkBack', 'compile.walk', 'compile.unload']} />}
        <CommandButtons ids={['compile.portals', 'cordon.use', 'cordon.selection', 'compile.setUp']} />
      </div>
      <CordonFields />
      {shown.length > 0 ? <CompileLog lines={shown} /> : <EmptyLog hasRun={hasRun} />}
    </div>
  )
}

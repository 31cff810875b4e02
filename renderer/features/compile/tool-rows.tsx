import { Check, TriangleAlert } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import { joinOptions, splitOptions } from '#shared/features/compile/option-text.ts'
import type { ToolLookupResult, ToolReport } from '#shared/protocol/compile-api.ts'
import {
  COMPILE_PROFILES,
  listTools,
  TOOL_TITLES,
  type ToolChain,
  type ToolSetting,
} from '#shared/protocol/compile-settings.ts'
import { TextField } from '../../ui/text-field.tsx'

/** Windows copies a path with quotes around it. */
export const unquotePath = (text: string): string => text.trim().replace(/^"(.*)"$/, '$1')

function ToolStatus({ finding }: { finding: ToolLookupResult | undefined }): ReactNode {
  if (!finding || finding.kind === 'unused') return <small>{finding && 'Left out'}</small>
  const text =
    finding.kind === 'found'
      ? `Found ${finding.path.split(/[\\/]/).at(-1)}${finding.wine ? ', runs through Wine' : ''}`
      : finding.reason
  return (
    <small data-kind={finding.kind} title={finding.kind === 'found' ? finding.path : text}>
      {finding.kind === 'found' ? <Check aria-hidden /> : <TriangleAlert aria-hidden />}
      <span>{text}</span>
    </small>
  )
}

interface ToolRowsProps {
  readonly chain: ToolChain
  readonly findings: ToolReport['tools']
  readonly onChange: (change: Partial<ToolChain>) => void
}

export function ToolRows({ chain, findings, onChange }: ToolRowsProps): ReactNode {
  return (
    <div className="tool-rows">
      {['', 'Program', 'Fast options', 'Final options', ''].map((title, column) => (
        <small key={column}>{title}</small>
      ))}
      {listTools(chain).map(([role, tool]) => {
        const title = TOOL_TITLES[role]
        function change(fields: Partial<ToolSetting>): null {
          onChange({ [role]: { ...tool, ...fields } })
          return null
        }
        return (
          <Fragment key={role}>
            <span>{title}</span>
            <TextField
              label={`${title} program`}
              value={tool.program}
              title={tool.program}
              placeholder="Name or path"
              onCommit={(text) => change({ program: unquotePath(text) })}
            />
            {COMPILE_PROFILES.map((profile) => (
              <TextField
                key={profile}
                label={`${title} ${profile} options`}
                value={joinOptions(tool[profile])}
                title={joinOptions(tool[profile])}
                onCommit={(text) => {
                  const options = splitOptions(text)
                  return options
                    ? change({ [profile]: options })
                    : 'A quote is not closed. Add its partner, or remove it.'
                }}
              />
            ))}
            <ToolStatus finding={findings[role]} />
          </Fragment>
        )
      })}
    </div>
  )
}

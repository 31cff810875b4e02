import { formatCount } from '#shared/base/text-format.ts'
import { fixSeams, type SeamFixResult } from '#shared/edit/faces/fix-seams.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { showNotice } from '../../platform/notices.ts'
import { editTargetFaces } from './uv-target.ts'

function formatSeamReport({ alignedFaceCount = 0, remainingSeamCount = 0 }: SeamFixResult): string {
  if (alignedFaceCount + remainingSeamCount === 0) return 'The selection has no seams.'
  const remaining = remainingSeamCount
    ? `${formatCount(remainingSeamCount, 'seam remains', 'seams remain')}.`
    : 'No seam is left.'
  return `Aligned ${formatCount(alignedFaceCount, 'face')}. ${remaining}`
}

export async function runFixSeams(session: MapSession): Promise<void> {
  let report = ''
  const result = await dispatchEdit(session, () =>
    editTargetFaces(session, function* ({ doc, selection, fullIndex, getTextureSize, source }) {
      const fixed = yield* fixSeams.asTask(doc, selection, new VisibleAreaQuery(doc, fullIndex), getTextureSize, source)
      report = formatSeamReport(fixed)
      return fixed
    }),
  )
  if ('error' in result) return
  if (result.warning) showNotice('warning', `${report} ${result.warning}`)
  else showNotice('info', report)
}

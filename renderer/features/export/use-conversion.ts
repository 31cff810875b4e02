import { useEffect, useState } from 'react'
import { validatePrefix } from '#shared/base/sanitize-path.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { convertMap, type ConvertedMap } from '#shared/features/convert/convert-map.ts'
import { getMapFormat, type MapFormat } from '#shared/formats/map/map-format.ts'
import { runJob } from '../../platform/jobs.ts'
import { reportRejection } from '../../platform/notices.ts'

/**
 * Returns the converted map, or `null` while `prefix` is invalid or the job is running. The job is cancelled when an
 * argument changes or the dialog closes.
 */
export function useConversion(doc: MapDocument, to: MapFormat, prefix: string): ConvertedMap | null {
  const [last, setLast] = useState<{ inputs: readonly unknown[]; converted: ConvertedMap } | null>(null)
  useEffect(() => {
    if (validatePrefix(prefix)) return
    const controller = new AbortController()
    const task = convertMap(doc, { from: getMapFormat(doc), to, prefix })
    const job = runJob(task, { title: 'Converting', signal: controller.signal })
    reportRejection(job.then((converted) => converted && setLast({ inputs: [doc, to, prefix], converted })))
    return () => controller.abort()
  }, [doc, to, prefix])
  return last && [doc, to, prefix].every((value, index) => value === last.inputs[index]) ? last.converted : null
}

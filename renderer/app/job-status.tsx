import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useJobs } from '../platform/jobs.ts'

/** The background jobs, each with its progress and a button that cancels it. */
export function JobStatus(): ReactNode {
  return Array.from(useJobs(), ([controller, { title, progress }], index) => (
    <span key={index} className="job" aria-busy>
      {title}
      <progress aria-label={title} value={progress || undefined} />
      <button aria-label={`Cancel: ${title}`} title="Cancel" onClick={() => controller.abort()}>
        <X aria-hidden />
      </button>
    </span>
  ))
}

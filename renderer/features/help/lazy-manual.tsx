import { lazy, Suspense, type ReactNode } from 'react'

const Manual = lazy(() => import('./manual.tsx'))

/** The pages and the Markdown library load when they are first asked for, so they cost the start nothing. */
export function LazyManual(): ReactNode {
  return (
    <Suspense>
      <Manual />
    </Suspense>
  )
}

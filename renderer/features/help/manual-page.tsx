import { useLayoutEffect, type ComponentProps, type ReactNode, type RefObject } from 'react'
import Markdown from 'react-markdown'
import rehypeSlug from 'rehype-slug'
import remarkGfm from 'remark-gfm'
import { navigateManual, useManualState } from './manual-state.ts'
import { IMAGES, PAGES, resolveLink } from './pages.ts'

/** The editor's window goes nowhere else, so a link that leaves the manual is only text. */
function ManualLink({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const from = useManualState(({ location }) => location.path)
  const target = resolveLink(from, href)
  if (!target || !PAGES.has(target.path)) return <span title={href}>{children}</span>
  return (
    <a
      href={href}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault()
        navigateManual(target)
      }}
    >
      {children}
    </a>
  )
}

function ManualImage({ src = '', alt }: ComponentProps<'img'>): ReactNode {
  const from = useManualState(({ location }) => location.path)
  return <img src={IMAGES.get(resolveLink(from, src)?.path ?? '')} alt={alt} />
}

export function ManualPage({ ref }: { ref: RefObject<HTMLElement | null> }): ReactNode {
  const target = useManualState((state) => state.location)

  useLayoutEffect(() => {
    const { scrollTop } = useManualState.getState()
    const heading = scrollTop === null && target.heading && ref.current!.querySelector(`#${CSS.escape(target.heading)}`)
    if (heading) heading.scrollIntoView()
    else ref.current!.scrollTo(0, scrollTop ?? 0)
  }, [target, ref])

  return (
    <article
      ref={ref}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keys scroll it.
      tabIndex={0}
      onScroll={({ currentTarget }) => useManualState.setState({ scrollTop: currentTarget.scrollTop })}
    >
      <Markdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[rehypeSlug]}
        components={{ a: ManualLink, img: ManualImage }}
        skipHtml
      >
        {PAGES.get(target.path)}
      </Markdown>
    </article>
  )
}

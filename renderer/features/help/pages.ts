// The manual is the Markdown of the repository, bundled as it is. Paths count from the repository's root.

const keyByRootPath = (files: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(files).map(([path, value]) => [path.replace('../../../', ''), value]))

/** The text of each page, by its path. */
export const PAGES = keyByRootPath(
  import.meta.glob<string>(['../../../*.md', '../../../docs/*.md'], { query: '?raw', import: 'default', eager: true }),
)

/** The address of each image, by its path. */
export const IMAGES = keyByRootPath(
  import.meta.glob<string>('../../../docs/images/*', { query: '?url', import: 'default', eager: true }),
)

export interface ManualLocation {
  readonly path: string
  /** A heading's id, or '' for the top of the page. */
  readonly heading: string
}

/** Where a link in the page at `from` leads, or `null` if that is the web. */
export function resolveLink(from: string, link: string): ManualLocation | null {
  const { protocol, pathname, hash } = new URL(link, `manual:/${from}`)
  return protocol === 'manual:' ? { path: pathname.slice(1), heading: decodeURIComponent(hash.slice(1)) } : null
}

/** The README, and then the pages as its table lists them. */
export const CONTENTS: readonly { readonly title: string; readonly path: string }[] = [
  { title: 'About Brushfire', path: 'README.md' },
  ...PAGES.get('README.md')!
    .matchAll(/^\| \[(.+?)\]\((.+?\.md)\) \|/gm)
    .map(([, title, path]) => ({ title: title!, path: path! })),
]

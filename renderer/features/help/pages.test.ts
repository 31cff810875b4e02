import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import rehypeSlug from 'rehype-slug'
import remarkGfm from 'remark-gfm'
import { expect, test } from 'vitest'
import { CONTENTS, IMAGES, PAGES, resolveLink } from './pages.ts'

const HTML = new Map(
  PAGES.entries().map(([path, text]) => [
    path,
    renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm], rehypePlugins: [rehypeSlug] }, text)),
  ]),
)

/** The places that the pages name in an attribute. */
const listAttributeTargets = (attribute) =>
  [...HTML].flatMap(([from, html]) =>
    [...html.matchAll(new RegExp(`<(?:a|img) ${attribute}="(.*?)"`, 'g'))].flatMap(([, link]) => {
      const place = resolveLink(from, link)
      return place ? [{ from, ...place }] : []
    }),
  )

test('links count from their page, and those to the web lead nowhere', () => {
  expect(resolveLink('docs/a.md', '../README.md#limits')).toEqual({ path: 'README.md', heading: 'limits' })
  expect(resolveLink('docs/a.md', '#top')).toEqual({ path: 'docs/a.md', heading: 'top' })
  expect(resolveLink('docs/a.md', 'https://example.org/b.md')).toBeNull()
})

test('the README’s table lists every page', () => {
  expect(CONTENTS.map(({ path }) => path).toSorted()).toEqual([...PAGES.keys()].toSorted())
})

test('every link leads to a page and a heading that exist', () => {
  const links = listAttributeTargets('href')
  expect(links.length).toBeGreaterThan(PAGES.size)
  expect(links.filter(({ path, heading }) => !HTML.get(path)?.includes(heading && ` id="${heading}"`))).toEqual([])
})

test('every image exists and is shown', () => {
  expect(new Set(listAttributeTargets('src').map(({ path }) => path))).toEqual(new Set(IMAGES.keys()))
})

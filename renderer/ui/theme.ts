import type { Settings } from '#shared/protocol/settings.ts'

const VIEW_TOKENS = [
  'view-background',
  'view-grid',
  'view-text',
  'view-label',
  'outline-world',
  'outline-detail',
  'outline-entity',
  'selection',
  'handle',
  'camera',
  'focus',
  'seam',
  'leak',
  'portal',
  'cordon',
  'added',
  'removed',
  'changed',
  'link-target',
  'link-kill',
  'link-master',
  'link-path',
  'axis-x',
  'axis-y',
  'axis-z',
] as const

export type ViewToken = (typeof VIEW_TOKENS)[number]

/** Those that the mapper can choose, with their titles. */
export const CUSTOM_COLOURS: readonly (readonly [ViewToken, string])[] = [
  ['view-background', 'Background'],
  ['view-grid', 'Grid'],
  ['selection', 'Selection'],
  ['handle', 'Handles'],
  ['outline-world', 'World brushes'],
  ['outline-detail', 'Detail brushes'],
  ['outline-entity', 'Brush entities'],
  ['camera', '3D camera'],
  ['view-text', 'Labels'],
  ['link-target', 'Links'],
  ['leak', 'Leak trail'],
  ['seam', 'Seams'],
  ['cordon', 'Cordon'],
  ['portal', 'Portals'],
  ['axis-x', 'X axis'],
  ['added', 'Added objects'],
  ['axis-y', 'Y axis'],
  ['removed', 'Removed objects'],
  ['axis-z', 'Z axis'],
  ['changed', 'Changed objects'],
]

export const AXIS_TOKENS = ['axis-x', 'axis-y', 'axis-z'] as const

const colours = new Map<ViewToken, string>()

export function applyTheme({ theme, colours: own }: Settings): void {
  const root = document.documentElement
  root.dataset.theme = theme
  for (const [token] of CUSTOM_COLOURS) root.style.setProperty(`--${token}`, own[theme][token] ?? null)
  const style = getComputedStyle(root)
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  for (const token of VIEW_TOKENS) {
    // A canvas spells out the short forms that the style sheet is minified to.
    context.fillStyle = style.getPropertyValue(`--${token}`)
    colours.set(token, context.fillStyle)
  }
}

/** A colour of `tokens.css`, for what is drawn on a canvas. An opaque one is `#rrggbb`. */
export const getThemeColour = (token: ViewToken): string => colours.get(token)!

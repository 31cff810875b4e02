import { sanitizePath } from '../../base/sanitize-path.ts'
import type { Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { isOtherGame, type MapFormat } from '../../formats/map/map-format.ts'
import { getProfile } from '../../games/profiles.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import type { TextureRule, ToolKind } from '../../games/texture-rules.ts'
import { getTextureContents, getTextureRule, getToolKind } from '../../games/tool-textures.ts'
import { getDecidingRule } from '../../queries/contents.ts'
import type { LossCounter } from './losses.ts'
import { assignUniqueNames } from './unique-names.ts'

export interface ConversionOptions {
  readonly from: MapFormat
  readonly to: MapFormat
  /** The directory for textures that become image files. It must pass `validatePrefix`. */
  readonly prefix: string
}

/** A texture that is drawn, and what the converted map calls it. */
export interface PortedTexture {
  readonly name: string
  readonly ported: string
}

export interface TextureRenaming {
  /** The target's name for each face of the brush. */
  readonly getFaceNames: (brush: Brush) => string[]
  /** The textures for which the target needs an image, each once. */
  readonly ported: readonly PortedTexture[]
}

/** The editor shows these in a map of any game. */
const isStarterName = (name: string): boolean => /^starter\/\w+$/i.test(name)

export const stripDirectory = (name: string): string => name.replace(/^.*[\\/]/, '')

const getBrushTextures = ({ slab, firstFace, faceCount }: Brush): string[] =>
  slab.textures.slice(firstFace, firstFace + faceCount)

/** Joins the directories to the name, behind any mark of a mask, a liquid or an animation's frame. */
const flattenPath = (name: string): string => name.replace(/^(.*[\\/])([{!*]|[+-]\w)/, '$2$1').replaceAll(/[\\/]/g, '_')

/**
 * The tool that a face with `rule` must have so that its brush, whose contents `brushRule` decides, keeps them. The games
 * resolve mixed contents in different ways. `undefined` for a face that is drawn.
 */
function chooseTool(rule: TextureRule, brushRule: TextureRule): ToolKind | undefined {
  const { contents } = brushRule
  if (brushRule.isUnique) return 'skip'
  if (contents === 'clip' || contents === 'origin') return contents
  if (contents === 'hint' || contents === 'skip') return rule.contents === 'hint' ? 'hint' : 'skip'
  return rule.tool && (rule.contents === 'solid' || rule.contents === contents ? rule.tool : 'nodraw')
}

function recordToolLoss(name: string, { isUnique, isVariant, hasImage }: TextureRule, losses: LossCounter): void {
  if (isUnique) losses.add('noTool', name)
  else if (isVariant) losses.add('nearTool', name)
  else if (hasImage) losses.add('skies', name)
}

/** The name that suits the target, whatever its length. `keepsDirectory` is for names that differ by nothing else. */
function convertDrawnName(
  name: string,
  isLiquid: boolean,
  keepsDirectory: boolean,
  { from, to, prefix }: ConversionOptions,
  losses: LossCounter,
): string {
  const { hasDirectories, hasHarmfulLiquids, liquidMark, liquidDirectory } = getProfile(to).textures
  const isHarmful = getProfile(from).textures.hasHarmfulLiquids && /^.(?:lava|slime)/i.test(name)
  if (isLiquid && isHarmful && !hasHarmfulLiquids) losses.add('liquids', name)
  const short = hasDirectories ? name : keepsDirectory ? flattenPath(name) : stripDirectory(name)
  if (short !== name) losses.add('folders', name)
  const requested = short.replace(/^[!*]?/, isLiquid ? liquidMark : '')
  const plain = hasDirectories ? sanitizePath(requested) : requested.replaceAll(/[\s;]/g, '_')
  const path = hasDirectories ? sanitizePath(`${isLiquid ? liquidDirectory : ''}/${prefix}/${plain}`) : plain
  // A wall called "skylight" would be sky in Quake, and one called "door_hidden" invisible in Half-Life.
  const isMistaken = (candidate: string): boolean =>
    getToolKind(to, candidate) !== undefined || getTextureContents(to, candidate) !== (isLiquid ? 'liquid' : 'solid')
  const safe = [path, `_${path}`, `${path}_`].find((candidate) => !isMistaken(candidate)) ?? `_${path}_`
  if (plain !== requested || safe !== path) losses.add('renamed', `${name} → ${safe}`)
  return safe
}

/** By spelling, for the faces of solid brushes and for those of liquid ones. */
type DrawnNames = readonly [solid: Map<string, string>, liquid: Map<string, string>]

/** The textures that `doc` draws, each mapped to itself. Records what becomes of the others. */
function collectDrawnNames(doc: MapDocument, { from }: ConversionOptions, losses: LossCounter): DrawnNames {
  const drawn: DrawnNames = [new Map(), new Map()]
  const tools = new Map<string, TextureRule>()
  for (const brush of doc.brushes.values()) {
    const brushRule = getDecidingRule(from, brush)
    const isLiquid = brushRule.contents === 'liquid'
    for (const name of getBrushTextures(brush)) {
      const rule = getTextureRule(from, name)
      if (rule.tool)
        tools.set(name, rule.contents === 'solid' || rule.tool !== 'nodraw' ? rule : { ...rule, isVariant: true })
      else if (name && !chooseTool(rule, brushRule) && (isLiquid || !isStarterName(name)))
        drawn[isLiquid ? 1 : 0].set(name, name)
    }
  }
  for (const [name, rule] of tools) recordToolLoss(name, rule, losses)
  return drawn
}

/** Replaces the values of `drawn` by names that the target can hold. Textures that differ keep different names. */
function convertDrawnNames(drawn: DrawnNames, options: ConversionOptions, losses: LossCounter): void {
  const keys = new Set(drawn.flatMap((names) => Array.from(names.keys(), getTextureKey)))
  const keysByBasename = Map.groupBy(keys, stripDirectory)
  const requests = drawn.flatMap((names, index) =>
    Array.from(names.keys(), (name) => {
      const keepsDirectory = keysByBasename.get(stripDirectory(getTextureKey(name)))!.length > 1
      return { names, name, requested: convertDrawnName(name, index === 1, keepsDirectory, options, losses) }
    }),
  )
  for (const [index, unique] of assignUniqueNames(requests, getProfile(options.to).textures.maxNameLength).entries()) {
    const { names, name, requested } = requests[index]!
    if (unique !== requested) losses.add('longNames', `${name} → ${unique}`)
    names.set(name, unique)
  }
}

/** Chooses the target's name for the texture of every face of `doc`. */
export function renameTextures(doc: MapDocument, options: ConversionOptions, losses: LossCounter): TextureRenaming {
  const { from, to } = options
  if (!isOtherGame(from, to)) return { getFaceNames: getBrushTextures, ported: [] }
  const { toolNames, hiddenLiquidName } = getProfile(to).textures
  const drawn = collectDrawnNames(doc, options, losses)
  // Text is pasted into Quake 2 maps too, whose textures are files in directories.
  if (to.dialect.extras !== 'quake2') convertDrawnNames(drawn, options, losses)
  else for (const names of drawn) for (const name of names.keys()) names.set(name, name.replaceAll(/[\s;]/g, '_'))

  function getFaceNames(brush: Brush): string[] {
    const brushRule = getDecidingRule(from, brush)
    const textures = getBrushTextures(brush)
    if (brushRule.contents === 'liquid') {
      // One face of a solid tool would make the brush solid.
      const names = textures.map((name) => drawn[1].get(name))
      const fallback = names.find(Boolean) ?? hiddenLiquidName
      return names.map((name) => name ?? fallback)
    }
    return textures.map((name) => {
      const tool = chooseTool(getTextureRule(from, name), brushRule)
      return tool ? toolNames[tool] : (drawn[0].get(name) ?? name)
    })
  }

  const entries = drawn.flatMap((names) => [...names])
  const ported = new Map(entries.map(([name, renamed]) => [getTextureKey(renamed), { name, ported: renamed }]))
  return { getFaceNames, ported: [...ported.values()] }
}

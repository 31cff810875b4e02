import { changeFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { getToolKind } from '../../games/tool-textures.ts'
import { CONTENTS, hasContents, SURFACE } from '../../queries/quake2-flags.ts'
import { collectHull } from '../leaks/find-leak.ts'
import { findOuterSolids } from '../leaks/flood.ts'
import type { LossCounter } from './losses.ts'
import { stripDirectory } from './texture-names.ts'

const LIQUIDS = CONTENTS.lava | CONTENTS.slime | CONTENTS.water

/** Quake's name for a texture that does to the face what its bits do. */
function getQuakeTextureName(doc: MapDocument, { texture, extras }: Face, has: (contents: number) => boolean): string {
  const flags = extras?.[1] ?? 0
  if (has(CONTENTS.origin)) return 'origin'
  if (has(CONTENTS.clip) && !has(CONTENTS.solid)) return 'clip'
  if (has(LIQUIDS)) {
    return `*${has(CONTENTS.lava) ? 'lava_' : has(CONTENTS.slime) ? 'slime_' : ''}${stripDirectory(texture)}`
  }
  if (getToolKind(doc, texture)) return texture
  if (flags & SURFACE.hint) return 'hint'
  if (flags & SURFACE.skip) return 'hintskip'
  if (flags & SURFACE.sky) return 'sky'
  return flags & SURFACE.nodraw ? 'skip' : texture
}

/** Only in Quake 2 does detail keep the void out. */
function findSealingDetail(doc: MapDocument): Set<Brush> {
  const { walls, occupants } = collectHull(doc)
  const isDetail = (brush: Brush): boolean => hasContents(doc, brush, CONTENTS.detail)
  if (!walls.some(isDetail)) return new Set()
  const solids = walls.map((brush) => getBrushSolid(doc, brush))
  const isOuter = findOuterSolids(solids, occupants, doc.game)
  return new Set(walls.filter((brush, index) => isOuter?.[index] && isDetail(brush)))
}

/** A Quake 2 map whose liquids and tools have the names of Quake's, and which is sealed without its detail. */
export function convertFromQuake2(doc: MapDocument, losses: LossCounter): MapDocument {
  const sealing = findSealingDetail(doc)
  losses.add('sealing', '', sealing.size)
  const brushes = changeFaces(doc.brushes.values(), (face, brush) => {
    const has = (contents: number): boolean => hasContents(doc, brush, contents)
    const [contents, flags, value] = face.extras ?? [0, 0, 0]
    const staysDetail = !sealing.has(brush) && !has(LIQUIDS | CONTENTS.mist)
    const extras = face.extras && ([staysDetail ? contents : contents & ~CONTENTS.detail, flags, value] as const)
    return { ...face, texture: getQuakeTextureName(doc, face, has), extras }
  })
  return applyPatch(doc, { ...EMPTY_PATCH, brushes })
}

import type { LineSegments } from 'three'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { createPlane } from '#shared/geometry/plane.ts'
import type { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import { addScaled } from '#shared/geometry/vec3.ts'
import { findBrushesNear } from '#shared/queries/contact.ts'
import { findSeams } from '#shared/queries/seams.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getTextureSize } from '../assets/sizes.ts'
import { getCameraBasis, getFrustumPlanes, type View } from '../editor/view.ts'
import { MAX_SEAM_DISTANCE } from '../tools/click-seam.ts'
import { getVisibleIndex } from '../tools/tool-context.ts'
import { createSelectionLines } from './face-outlines.ts'

const SLICE_MS = 8
/** After a larger edit it is quicker to start over than to find the neighbours. */
const MAX_INCREMENTAL_CHANGES = 500

/** The seams of the brushes in view, found a few at a time and kept until their brush or a neighbour changes. */
export class SeamLines {
  readonly #byBrush = new Map<Id, number[]>()
  #lines: LineSegments | null = null

  clear(): void {
    this.#byBrush.clear()
    this.#lines?.geometry.dispose()
  }

  edit(before: MapDocument, doc: MapDocument, index: SpatialIndex, changed: readonly Id[]): void {
    if (changed.length > MAX_INCREMENTAL_CHANGES || this.#byBrush.size === 0) return this.clear()
    for (const id of changed) {
      this.#byBrush.delete(id)
      for (const version of [before, doc]) {
        const brush = version.brushes.get(id)
        const box = brush && getBrushSolid(version, brush).box
        if (box) for (const near of findBrushesNear(doc, index, [box.min, box.max], 1)) this.#byBrush.delete(near.id)
      }
    }
  }

  /** What has been found so far, and whether that is all. */
  getVisibleLines(session: MapSession, view: View): { lines: LineSegments | null; isComplete: boolean } {
    const { doc } = session.getState()
    const index = getVisibleIndex(session.getState())
    const { origin, forward } = getCameraBasis(view.camera)
    const ids = index.findNear([
      ...getFrustumPlanes(view),
      createPlane(addScaled(origin, forward, MAX_SEAM_DISTANCE), forward),
    ])
    const end = performance.now() + SLICE_MS
    const missing = ids.filter((id) => !this.#byBrush.has(id))
    while (missing.length && performance.now() < end) {
      const id = missing.pop()!
      this.#byBrush.set(
        id,
        findSeams(doc, index, id, (name) => getTextureSize(session, name)).flatMap(({ segment }) => segment.flat()),
      )
    }
    this.#lines?.geometry.dispose()
    this.#lines = createSelectionLines(ids.flatMap((id) => this.#byBrush.get(id) ?? []))
    return { lines: this.#lines, isComplete: missing.length === 0 }
  }
}

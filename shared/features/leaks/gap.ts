import type { MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import { getBoxSize } from '../../geometry/box.ts'
import { getBoxPlanes } from '../../geometry/plane.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import { AXES } from '../../geometry/vec3.ts'
import { isSealingId } from './find-leak.ts'
import type { LeakGap } from './min-cut.ts'

const SEARCH_MARGIN = 0.1

/** The walls that border on a gap. Those that only meet a crack's ends are left out. */
export function findBrushesAtGap(doc: MapDocument, index: SpatialIndex, { box, width }: LeakGap): Id[] {
  const least = Math.max(...getBoxSize(box)) > width * 8 ? width * 2 + SEARCH_MARGIN * 4 : SEARCH_MARGIN * 4
  return index
    .findNear(getBoxPlanes(box, SEARCH_MARGIN))
    .filter((id) => {
      const own = index.getSolid(id)!.box!
      const shared = AXES.map((axis) => Math.min(own.max[axis], box.max[axis]) - Math.max(own.min[axis], box.min[axis]))
      return Math.max(...shared) > least && isSealingId(doc, id)
    })
    .sort((a, b) => a - b)
}

import { minBy } from 'es-toolkit'
import { measureSegment, type Traversal } from '#shared/features/movement/measure.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { computeCentroid, distance, equal, withAxis, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Draft } from '../editor/draft.ts'
import { createProjector, type Pointer } from '../editor/view.ts'
import { formatShort } from '../ui/format.ts'
import { createOutlineMarks, createPointMarks, createSegmentProjector } from './marks.ts'
import { getRegionAround } from './picking.ts'
import { pickGridPoint, pickPointIndex } from './placement.ts'
import { createDraftState, createDrag, type OverlayMark, type Tool, type ToolContext } from './tool.ts'

const VERTEX_SNAP_PIXELS = 6

const TRAVERSAL_TITLES: Readonly<Record<Traversal, string>> = {
  level: 'level',
  step: 'a step',
  drop: 'a drop',
  jump: 'a possible jump',
  'crouch-jump': 'a possible crouch jump',
  'too-high': 'too high to jump',
  'too-far': 'too far to jump',
}

type RulerDraft = Extract<Draft, { kind: 'ruler' }>

const getRuler = ({ draft }: ToolContext): RulerDraft | null => (draft?.kind === 'ruler' ? draft : null)

/** A grid point, or a visible vertex if that is nearer. In a 2D view it has the depth of `depthPoint`. */
function pickRulerPoint(context: ToolContext, pointer: Pointer, depthPoint?: Vec3): Vec3 {
  const { doc, view, visibleIndex } = context
  const { point, axis } = pickGridPoint({ ...context, index: visibleIndex }, pointer)
  if (view.camera.kind === '3d') return point
  const project = createProjector(view)
  const getPixelDistance = (candidate: Vec3): number =>
    Math.hypot(project(candidate)!.x - pointer.x, project(candidate)!.y - pointer.y)
  const vertices = visibleIndex
    .findNear(getRegionAround(view, pointer, VERTEX_SNAP_PIXELS))
    .filter((id) => doc.brushes.get(id))
    .flatMap((id) => visibleIndex.getSolid(id)!.getPolygons().flat())
    .map((vertex) => withAxis(vertex, axis, point[axis]))
    .filter((vertex) => getPixelDistance(vertex) <= VERTEX_SNAP_PIXELS)
  return withAxis(minBy([point, ...vertices], getPixelDistance)!, axis, (depthPoint ?? point)[axis])
}

function describeRuler({ doc }: ToolContext, from: Vec3, to: Vec3): string {
  const { length, run, rise, slope, isWalkable, traversal, reverseTraversal } = measureSegment(
    getProfile(doc),
    from,
    to,
  )
  const steepness = run > 0 && rise !== 0 ? (isWalkable ? ' (walkable)' : ' (too steep)') : ''
  const reverse = rise < 0 && reverseTraversal !== traversal ? `, and back ${TRAVERSAL_TITLES[reverseTraversal]}` : ''
  const sizes = `Length ${formatShort(length, 2)} · run ${formatShort(run, 2)} · rise ${formatShort(rise, 2)}`
  return `${sizes} · slope ${formatShort(slope, 1)}°${steepness} · ${TRAVERSAL_TITLES[traversal]}${reverse}`
}

/** The segment with its length, and the run and rise as the other sides of a right triangle. */
function createRulerMarks({ view }: ToolContext, from: Vec3, to: Vec3): OverlayMark[] {
  const points = createSegmentProjector(view)([from, to])
  const centre = createProjector(view)(computeCentroid([from, to]))
  const text = formatShort(distance(from, to), 2)
  return [
    ...createOutlineMarks(view, [[from, withAxis(to, 2, from[2]), to]], 'camera', true),
    ...(points ? [{ kind: 'line', colour: 'camera', points } as const] : []),
    ...createPointMarks(view, [from, to], 'dot', 'handle'),
    ...(centre && !equal(from, to)
      ? [{ kind: 'label', colour: 'camera', text, at: { x: centre.x, y: centre.y - 14 } } as const]
      : []),
  ]
}

function pickEndIndex(context: ToolContext, pointer: Pointer): number {
  const ruler = getRuler(context)
  return ruler?.to ? pickPointIndex(context, [ruler.from, ruler.to], pointer) : -1
}

export const RULER_TOOL: Tool = {
  hint: () => 'Drag, or click two points, to measure. Drag an end to move it. Esc clears the ruler.',
  cursor: (context, pointer) => (pickEndIndex(context, pointer) < 0 ? 'crosshair' : 'move'),
  marks(context) {
    const ruler = getRuler(context)
    return ruler ? createRulerMarks(context, ruler.from, ruler.to ?? ruler.from) : []
  },
  hoverMarks(context, pointer) {
    const ruler = getRuler(context)
    return ruler && !ruler.to
      ? createRulerMarks(context, ruler.from, pickRulerPoint(context, pointer, ruler.from))
      : createPointMarks(context.view, [pickRulerPoint(context, pointer)], 'dot', 'camera')
  },
  draftPreview(context) {
    const ruler = getRuler(context)
    return ruler?.to ? { readout: describeRuler(context, ruler.from, ruler.to) } : null
  },
  click(context, pointer) {
    const ruler = getRuler(context)
    if (ruler && !ruler.to) return { draft: { ...ruler, to: pickRulerPoint(context, pointer, ruler.from) } }
    return { draft: { kind: 'ruler', from: pickRulerPoint(context, pointer) } }
  },
  startDrag(start, pressed) {
    const [ruler, endIndex] = [getRuler(start), pickEndIndex(start, pressed)]
    const pressedPoint = endIndex < 0 ? pickRulerPoint(start, pressed) : endIndex === 0 ? ruler!.from : ruler!.to!
    const fixedPoint = endIndex < 0 ? pressedPoint : endIndex === 0 ? ruler!.to! : ruler!.from
    return createDrag(
      pressedPoint,
      (context, pointer) => pickRulerPoint(context, pointer, pressedPoint),
      (point) => {
        const [from, to] = endIndex === 0 ? [point, fixedPoint] : [fixedPoint, point]
        return createDraftState({ kind: 'ruler', from, to }, { readout: describeRuler(start, from, to) })
      },
    )
  },
}

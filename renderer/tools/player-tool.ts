import { clamp, sortBy } from 'es-toolkit'
import type { Id } from '#shared/document/id-table.ts'
import { getBrushRole } from '#shared/features/movement/brush-roles.ts'
import { CollisionWorld } from '#shared/features/movement/collision-world.ts'
import { fitOnFloor, type FloorFit } from '#shared/features/movement/fit.ts'
import { getHull } from '#shared/features/movement/player.ts'
import { getBoxCentre, getBoxSize, moveBox, type Box } from '#shared/geometry/box.ts'
import { buildBoxSolid } from '#shared/geometry/build-solid.ts'
import { add, addScaled, withAxis, type Axis, type Vec3 } from '#shared/geometry/vec3.ts'
import { isBlocking } from '#shared/queries/contents.ts'
import { computeExposure, findGaps, type Interval } from '#shared/queries/interior.ts'
import { createProjector, getCameraBasis, getPickRay, type Point, type View } from '../editor/view.ts'
import { formatShort } from '../ui/format.ts'
import type { ViewToken } from '../ui/theme.ts'
import { createOutlineMarks, createSegmentProjector } from './marks.ts'
import { pickSupportSurface } from './picking.ts'
import { MAX_ROOM_EXPOSURE, PROBE_OFFSET } from './place-tool.ts'
import type { OverlayMark, Tool, ToolContext } from './tool.ts'

const VERDICTS: Readonly<Record<FloorFit['verdict'], { readonly title: string; readonly colour: ViewToken }>> = {
  stand: { title: 'Can stand', colour: 'added' },
  crouch: { title: 'Must crouch', colour: 'cordon' },
  'too-steep': { title: 'Too steep to stand', colour: 'removed' },
  blocked: { title: 'Does not fit', colour: 'removed' },
  'no-floor': { title: 'No floor', colour: 'removed' },
}

type Polyline = readonly (readonly [right: number, up: number])[]

/** The figure below its head, in fractions of the hull's half width and of the height of the neck. */
// prettier-ignore
const STANDING_LINES: readonly Polyline[] = [
  [[-0.5, 0], [0, 0.55], [0.5, 0]],
  [[0, 0.55], [0, 1]],
  [[-0.7, 0.55], [0, 0.93], [0.7, 0.55]],
]
// prettier-ignore
const CROUCHING_LINES: readonly Polyline[] = [
  [[-0.4, 0], [-0.8, 0.45], [0, 0.3], [0.8, 0.45], [0.4, 0]],
  [[0, 0.3], [0, 1]],
  [[-0.7, 0.55], [0, 0.9], [0.7, 0.55]],
]
const MAX_SHOWN_HEADROOM = 256
const HEAD_RADIUS = 5
const HEAD_SEGMENT_COUNT = 12

/** The point of the room, along a 2D view's depth `axis`, that is nearest to the last selection. */
function pickRoomPoint({ doc, fullIndex, visibleIndex, view, lastBox }: ToolContext, at: Point, axis: Axis): Vec3 {
  const depth = axis === 2 ? lastBox.max[2] + 1 : getBoxCentre(lastBox)[axis]
  const point = add(withAxis(getPickRay(view, at).origin, axis, depth), PROBE_OFFSET)
  const gaps = findGaps(doc, visibleIndex, point, axis)
  const getDistance = ({ min, max }: Interval): number => Math.max(min - depth, depth - max)
  const roomPoint = sortBy(gaps, [getDistance])
    .values()
    .filter(({ min, max }) => max - min > 2)
    .map(({ min, max }) => withAxis(point, axis, clamp(depth, min + 1, max - 1)))
    .find((candidate) => computeExposure(doc, fullIndex, candidate) <= MAX_ROOM_EXPOSURE)
  return roomPoint ?? point
}

/** The point below which the floor is looked for. `null` if the 3D view has no brush at the pointer. */
function pickProbePoint(context: ToolContext, at: Point): Vec3 | null {
  const { doc, visibleIndex, view } = context
  if (view.camera.kind === '2d') return pickRoomPoint(context, at, view.camera.axes[2])
  const isPickable = (id: Id): boolean => {
    const brush = doc.brushes.get(id)
    return brush !== undefined && (getBrushRole(doc, brush) === 'solid' || isBlocking(doc, brush, 'sight'))
  }
  const hit = pickSupportSurface(context, at, isPickable)
  return hit && addScaled(hit.point, visibleIndex.getSolid(hit.id)!.getPlane(hit.face).normal, 0.5)
}

const fitPlayer = ({ doc, fullIndex }: ToolContext, point: Vec3): FloorFit =>
  fitOnFloor(new CollisionWorld(doc, fullIndex), point)

/** How a player fits on the floor at the pointer. */
export function pickPlayerFit(context: ToolContext, at: Point): FloorFit | null {
  const point = pickProbePoint(context, at)
  return point && fitPlayer(context, point)
}

export function describeFit({ verdict, headroom }: FloorFit): string {
  const { title } = VERDICTS[verdict]
  return headroom > 0 && headroom <= MAX_SHOWN_HEADROOM ? `${title} · headroom ${formatShort(headroom, 0)}` : title
}

/** The segments of a stick figure that fills `box` and faces the camera of `view`. */
function createFigureSegments(view: View, box: Box, isCrouching: boolean): [Vec3, Vec3][] {
  const [width, , height] = getBoxSize(box)
  const [feet, { right }] = [withAxis(getBoxCentre(box), 2, box.min[2]), getCameraBasis(view.camera)]
  const neckHeight = height - HEAD_RADIUS * 2 - 1
  const getPoint = (across: number, up: number): Vec3 => add(addScaled(feet, right, across), [0, 0, up])
  const body = (isCrouching ? CROUCHING_LINES : STANDING_LINES).map((line) =>
    line.map(([across, up]) => getPoint((across * width) / 2, up * neckHeight)),
  )
  const head = Array.from({ length: HEAD_SEGMENT_COUNT + 1 }, (_, index) => {
    const angle = (index / HEAD_SEGMENT_COUNT) * 2 * Math.PI
    return getPoint(Math.sin(angle) * HEAD_RADIUS, neckHeight + (1 - Math.cos(angle)) * HEAD_RADIUS)
  })
  return [...body, head].flatMap((line) => line.slice(1).map((end, index): [Vec3, Vec3] => [line[index]!, end]))
}

function createFigureMarks({ doc, view }: ToolContext, fit: FloorFit): OverlayMark[] {
  const { colour } = VERDICTS[fit.verdict]
  const box = moveBox(getHull({ doc }, fit.isCrouching), fit.origin)
  const isTopView = view.camera.kind === '2d' && view.camera.axes[2] === 2
  const figure = (isTopView ? [] : createFigureSegments(view, box, fit.isCrouching)).map(createSegmentProjector(view))
  const top = createProjector(view)(
    withAxis(isTopView ? withAxis(fit.origin, 1, box.max[1]) : fit.origin, 2, box.max[2]),
  )
  return [
    ...createOutlineMarks(view, buildBoxSolid(box).getPolygons(), colour, !isTopView),
    ...figure.filter((points) => points !== null).map((points): OverlayMark => ({ kind: 'line', colour, points })),
    ...(top ? [{ kind: 'label', colour, text: describeFit(fit), at: { x: top.x, y: top.y - 14 } } as const] : []),
  ]
}

export const PLAYER_TOOL: Tool = {
  hint: () => 'Point at a floor to see whether a player fits. A click leaves the figure there, in all views.',
  cursor: () => 'crosshair',
  marks: (context) =>
    context.draft?.kind === 'player' ? createFigureMarks(context, fitPlayer(context, context.draft.point)) : [],
  hoverMarks(context, pointer) {
    const fit = pickPlayerFit(context, pointer)
    return fit ? createFigureMarks(context, fit) : []
  },
  click(context, pointer) {
    const point = pickProbePoint(context, pointer)
    return { draft: point && { kind: 'player', point } }
  },
  startDrag: () => null,
}

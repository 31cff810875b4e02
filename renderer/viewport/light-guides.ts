import type { MapDocument } from '#shared/document/document.ts'
import type { Entity } from '#shared/document/entity.ts'
import type { LightReach } from '#shared/features/lighting/light-reach.ts'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import {
  add,
  addScaled,
  AXES,
  createAxisVector,
  cross,
  getDominantAxis,
  normalize,
  rotateAbout,
  scale,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { getEdges, type Segment } from '#shared/texturing/resolved-face.ts'
import { useApp } from '../platform/app-state.ts'
import { reportRejection } from '../platform/notices.ts'
import { createGlobalStore } from '../platform/stores.ts'

const RING_SIDE_COUNT = 40
/** The length of the cone of a spotlight that does not fade with distance. */
const UNBOUNDED_CONE_LENGTH = 512

const NO_ARGUMENTS: readonly string[] = []

type ReachFunction = (compilerArguments: readonly string[], doc: MapDocument, light: Entity) => LightReach | null

/** A game's light model is loaded when one of its lights is first selected. */
export const useReachFunctions = createGlobalStore<Partial<Record<GameId, ReachFunction>>>({})
const requestedGames = new Set<GameId>()

async function loadReachFunction(game: GameId): Promise<void> {
  requestedGames.add(game)
  const [model, { computeLightReach }] = await Promise.all([
    getGameProfile(game).loadLightModel(),
    import('#shared/features/lighting/light-reach.ts'),
  ])
  useReachFunctions.setState({ [game]: computeLightReach.bind(null, model) })
}

function createRing(centre: Vec3, axis: Vec3, radius: number): Vec3[] {
  const spoke = scale(normalize(cross(axis, createAxisVector(getDominantAxis(...axis) === 2 ? 0 : 2))), radius)
  return Array.from({ length: RING_SIDE_COUNT }, (_, side) =>
    add(centre, rotateAbout(spoke, axis, (side * 360) / RING_SIDE_COUNT)),
  )
}

function createReachSegments({ origin, radius, cone }: LightReach): Segment[] {
  if (!cone) return radius ? AXES.flatMap((axis) => getEdges(createRing(origin, createAxisVector(axis), radius))) : []
  const length = radius ?? UNBOUNDED_CONE_LENGTH
  const [inner, outer] = [cone.inner, cone.outer].map((cosine) =>
    createRing(addScaled(origin, cone.axis, length * cosine), cone.axis, length * Math.sqrt(1 - cosine * cosine)),
  )
  const rays = outer!.filter((_, side) => side % 5 === 0).map((point): Segment => [origin, point])
  return [...getEdges(inner!), ...getEdges(outer!), ...rays]
}

/** The outline of the sphere or the cone that `light` brightens. Empty until `useReachFunctions` has the map's game. */
export function getLightReachSegments(doc: MapDocument, light: Entity): Segment[] {
  if (!requestedGames.has(doc.game)) reportRejection(loadReachFunction(doc.game))
  const { compile } = useApp.getState().settings
  const reach = useReachFunctions
    .getState()
    [doc.game]?.(compile[doc.game].light?.[compile.profile] ?? NO_ARGUMENTS, doc, light)
  return reach ? createReachSegments(reach) : []
}

// Random walks through a map, verified by code that shares nothing with the traces.
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { isPointEntity, type MapDocument } from '#shared/document/document.ts'
import { getVector } from '#shared/document/entity.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { collectHull, findLeak } from '#shared/features/leaks/find-leak.ts'
import { floodFill } from '#shared/features/leaks/flood.ts'
import { createSealingSolid } from '#shared/features/leaks/sealing-solids.ts'
import { getBrushRole } from '#shared/features/movement/brush-roles.ts'
import { CollisionWorld, POINT_HULL } from '#shared/features/movement/collision-world.ts'
import { fitAtOrigin } from '#shared/features/movement/fit.ts'
import { createPlayer, getHull, TIME_STEP, type PlayerInput, type Stance } from '#shared/features/movement/player.ts'
import { stepPlayer } from '#shared/features/movement/step-player.ts'
import { moveBox } from '#shared/geometry/box.ts'
import type { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import { distance, type Vec3 } from '#shared/geometry/vec3.ts'
import { findCollidingBrushes } from '#shared/queries/collision.ts'
import { findPlayerStarts } from '#shared/queries/player-starts.ts'
import { createSeededRandom, type Random } from './random/seeded-random.ts'

/** The number of steps for which one random input is held. */
const STEPS_PER_INPUT = 50
const STEPS_PER_CHECK = 5

export const createRandomInput = (random: Random): PlayerInput => ({
  forward: [1, 1, 1, 1, 0, -1][random(6)]!,
  right: [0, 0, 1, -1][random(4)]!,
  isJumpPressed: random(3) === 0,
  isCrouchPressed: random(5) === 0,
  isSpeedPressed: random(4) === 0,
  // Half of the directions are parallel or diagonal to the axes, where traces run along faces and edges.
  yaw: random(2) ? random(8) * 45 : random(36_000) / 100,
  pitch: random(121) - 60,
})

export const buildIndex = (doc: MapDocument): SpatialIndex => runToCompletion(buildDocumentIndexTask(doc)).index

/** `count` stances: at the first player start, and then at random point entities that are outside solid brushes. */
export function pickStarts(world: CollisionWorld, random: Random, count: number): Stance[] {
  const { doc } = world
  const entities = doc.entities.values().filter((entity) => isPointEntity(doc, entity))
  const stances = [...findPlayerStarts(doc).slice(0, 1), ...entities]
    .map((entity) => getVector(entity, 'origin'))
    .filter((origin) => origin.some(Boolean) && world.isClear(POINT_HULL, origin))
    .flatMap((origin) => fitAtOrigin(world, origin) ?? [])
  return Array.from({ length: stances.length && count }, (_, index) => stances[index && random(stances.length)]!)
}

export interface WalkReport {
  readonly walkCount: number
  readonly isSealed: boolean
  readonly totalDistance: number
  readonly teleportCount: number
  readonly failures: readonly string[]
}

export function runSeededWalks(doc: MapDocument, seed: string, walkCount: number, seconds: number): WalkReport {
  const index = buildIndex(doc)
  const world = new CollisionWorld(doc, index)
  const random = createSeededRandom(seed)
  const isInSolid = ({ origin, isCrouching }: Stance): boolean =>
    findCollidingBrushes(doc, index, moveBox(getHull(world, isCrouching), origin)).some(
      (brush) => getBrushRole(doc, brush) === 'solid',
    )
  const failures: string[] = []
  const endOrigins: Vec3[] = []
  let [totalDistance, teleportCount] = [0, 0]
  for (const [walkIndex, start] of pickStarts(world, random, walkCount).entries()) {
    let player = createPlayer(start)
    let input = createRandomInput(random)
    for (let step = 1; step <= seconds / TIME_STEP; step++) {
      if (step % STEPS_PER_INPUT === 0) input = createRandomInput(random)
      const { origin } = player
      player = stepPlayer(world, player, input)
      if (player.teleportYaw === null) totalDistance += distance(origin, player.origin)
      else teleportCount++
      if (player.origin.every(Number.isFinite) && (step % STEPS_PER_CHECK !== 0 || !isInSolid(player))) continue
      failures.push(`Walk ${walkIndex} is inside a solid at step ${step}, at ${player.origin.join(' ')}`)
      break
    }
    endOrigins.push(player.origin)
  }

  const isSealed = findLeak(doc).kind === 'sealed'
  if (isSealed) {
    const walls = collectHull(doc).walls.map((brush) => createSealingSolid(getBrushSolid(doc, brush)))
    const occupants = endOrigins.map((origin, id) => ({ id, origin }))
    if (floodFill(walls, occupants, doc.game).kind === 'leak') failures.push('A walk ended outside the sealed map')
  }
  return { walkCount: endOrigins.length, isSealed, totalDistance, teleportCount, failures }
}

import { clamp } from 'es-toolkit'
import { add, addScaled, distance, dot, normalize, subtract, type Vec3 } from '../../geometry/vec3.ts'
import type { CollisionWorld } from './collision-world.ts'
import { fitAtEye } from './fit.ts'
import {
  createPlayer,
  getEye,
  getHull,
  isOnGround,
  TIME_STEP,
  type Player,
  type PlayerInput,
  type Stance,
} from './player.ts'
import { stepPlayer } from './step-player.ts'

/** The distance between the recorded points of the path. */
const PATH_SPACING = 8
const MIN_STRAIGHT_COSINE = 0.9999
/** The speed at which the eye follows a step or a crouch. */
const EYE_SPEED = 200
/** Only a player who falls this fast is compared with the bottom of the map. */
const MIN_FALL_OUT_SPEED = 800

/** Appends `point` if it is `PATH_SPACING` from the end of `line`. A straight run stays one segment. */
function extendLine(line: Vec3[], point: Vec3): void {
  const [start, end] = [line.at(-2), line.at(-1)!]
  if (distance(end, point) < PATH_SPACING) return
  if (start && dot(normalize(subtract(end, start)), normalize(subtract(point, end))) > MIN_STRAIGHT_COSINE) line.pop()
  line.push(point)
}

/** What happened during one call of `Walk.advance`. */
export interface WalkEvents {
  /** The direction to look in, after a teleport. */
  readonly teleportYaw: number | null
  /** The player fell below all brushes, and is back at the start. */
  readonly hasFallenOut: boolean
}

/** Runs `stepPlayer` in whole steps, however the elapsed time is divided, and records the path. */
export class Walk {
  #world: CollisionWorld
  #start: Stance
  #player: Player
  #lines: Vec3[][]
  /** The time that has not been simulated yet, in steps. */
  #pendingSteps = 0
  /** A press of the jump key that no step has seen yet. */
  #isJumpPending = false
  /** The displayed eye's height above the player's. */
  #eyeOffset = 0
  #previousEye: Vec3

  constructor(world: CollisionWorld, start: Stance) {
    this.#world = world
    this.#start = start
    this.#player = createPlayer(start)
    this.#lines = [[start.origin]]
    this.#previousEye = getEye(world, start)
  }

  get world(): CollisionWorld {
    return this.#world
  }

  get player(): Player {
    return this.#player
  }

  /** The origins that were passed. A teleport starts a new line. */
  getPath(): Vec3[][] {
    return this.#lines.with(-1, [...this.#lines.at(-1)!, this.#player.origin])
  }

  /** The eye for display, interpolated between the last two steps. */
  getSmoothedEye(): Vec3 {
    return addScaled(this.#previousEye, subtract(this.#getOffsetEye(), this.#previousEye), this.#pendingSteps)
  }

  advance(seconds: number, input: PlayerInput): WalkEvents {
    let teleportYaw: number | null = null
    let hasFallenOut = false
    this.#isJumpPending ||= input.isJumpPressed
    // The tolerance keeps a sum of rounded durations from losing a step.
    for (this.#pendingSteps += seconds / TIME_STEP; this.#pendingSteps > 1 - 1e-6; this.#pendingSteps--) {
      this.#step({ ...input, yaw: teleportYaw ?? input.yaw, isJumpPressed: input.isJumpPressed || this.#isJumpPending })
      this.#isJumpPending = false
      teleportYaw = this.#player.teleportYaw ?? teleportYaw
      const { origin, velocity } = this.#player
      if (velocity[2] > -MIN_FALL_OUT_SPEED || origin[2] > this.#world.getBottom()) continue
      hasFallenOut = true
      this.#relocate(createPlayer(this.#start))
    }
    return { teleportYaw, hasFallenOut }
  }

  /** Continues in another version of the map. Returns false if that has no room for the player. */
  setWorld(world: CollisionWorld): boolean {
    const refit = (stance: Stance): Stance | null =>
      world.isClear(getHull(world, stance.isCrouching), stance.origin) ? stance : fitAtEye(world, getEye(world, stance))
    const stance = refit(this.#player)
    if (!stance) return false
    this.#world = world
    this.#start = refit(this.#start) ?? stance
    if (stance !== this.#player) this.#relocate(createPlayer(stance))
    return true
  }

  #getOffsetEye(): Vec3 {
    return add(getEye(this.#world, this.#player), [0, 0, this.#eyeOffset])
  }

  #relocate(player: Player): void {
    this.#lines.at(-1)!.push(this.#player.origin)
    this.#lines.push([player.origin])
    this.#player = player
    this.#eyeOffset = 0
    this.#previousEye = this.#getOffsetEye()
  }

  #step(input: PlayerInput): void {
    const [world, previous] = [this.#world, this.#player]
    const player = stepPlayer(world, previous, input)
    if (player.teleportYaw !== null) return this.#relocate(player)
    this.#previousEye = this.#getOffsetEye()
    this.#player = player
    const isDiscontinuous =
      player.isCrouching !== previous.isCrouching || (isOnGround(world, previous) && isOnGround(world, player))
    if (isDiscontinuous) this.#eyeOffset -= getEye(world, player)[2] - getEye(world, previous)[2]
    const maxCorrection = Math.max(EYE_SPEED * TIME_STEP, Math.abs(this.#eyeOffset) / 5)
    this.#eyeOffset -= clamp(this.#eyeOffset, -maxCorrection, maxCorrection)
    extendLine(this.#lines.at(-1)!, player.origin)
  }
}

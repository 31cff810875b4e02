// Cuts space into convex cells that are either inside a wall or empty, and finds where the empty ones meet.
import type { Task } from '../../base/task.ts'
import type { Box } from '../../geometry/box.ts'
import {
  BEHIND,
  classifyPoints,
  createBoxCell,
  IN_FRONT,
  splitCell,
  splitClassifiedPolygon,
  type ConvexCell,
  type PackedPlane,
  type PackedPoints,
} from '../../geometry/convex-cell.ts'
import { SEAL_EPSILON } from '../../geometry/tolerances.ts'
import { add, readVec3, scale, type Vec3 } from '../../geometry/vec3.ts'
import {
  classifySealingSolid,
  dotNormals,
  findBisectingPlane,
  removeCoplanarFaces,
  TOUCHES_PLANE,
  withFaces,
  type SealingFace,
  type SealingSolid,
} from './sealing-solids.ts'

/** A number is an empty cell's, or `SOLID_LEAF`. */
type BspTree = BspNode | number

interface BspNode extends PackedPlane {
  readonly back: BspTree
  readonly front: BspTree
}

interface CellSplit {
  readonly plane: PackedPlane
  readonly parts: ReturnType<typeof splitCell>
  readonly behind: SealingSolid[]
  readonly inFront: SealingSolid[]
}

/** Told of an opening between two empty cells. */
export type PortalVisitor = (polygon: PackedPoints, from: number, to: number) => void

export const SOLID_LEAF = -1
/** With more walls than this in a cell, halving it comes first. */
const BISECTION_THRESHOLD = 12
const WALLS_PER_STEP = 100
const PLANES_PER_BLOCK = 1024

export class BspPartition {
  /** Of empty cells. */
  cellCount = 0
  /** Those that reach the edge of the box, each with a point there. */
  readonly outside = new Map<number, Vec3>()
  readonly #box: Box
  #root: BspTree = SOLID_LEAF
  #planes = new Float64Array(0)
  #planesEnd = 0

  /** `box` must hold all the walls, with room to spare. */
  constructor(box: Box) {
    this.#box = box
  }

  /** Run it once, before any query. The list of walls is used up. */
  *build(walls: SealingSolid[], visit: PortalVisitor): Task<void> {
    this.#root = yield* this.#buildTreeInSteps(createBoxCell(this.#box), walls, visit)
  }

  /** The cells that the point is in or on. */
  findCellsAt(point: Vec3, tree = this.#root): number[] {
    if (typeof tree === 'number') return [tree]
    const sides = classifyPoints(point, tree, SEAL_EPSILON)
    return [
      ...(sides === IN_FRONT ? [] : this.findCellsAt(point, tree.back)),
      ...(sides === BEHIND ? [] : this.findCellsAt(point, tree.front)),
    ]
  }

  /** Whether one of the cells that a polygon in `plane` faces passes `accepts`. */
  facesCell(polygon: PackedPoints, plane: PackedPlane, accepts: (cell: number) => boolean, tree = this.#root): boolean {
    if (typeof tree === 'number') return accepts(tree)
    const sides = classifyPoints(polygon, tree, SEAL_EPSILON)
    if (sides === (BEHIND | IN_FRONT)) {
      const [back, front] = splitClassifiedPolygon(polygon)
      return this.facesCell(back, plane, accepts, tree.back) || this.facesCell(front, plane, accepts, tree.front)
    }
    const isInFront = sides ? sides === IN_FRONT : dotNormals(plane, tree) > 0
    return this.facesCell(polygon, plane, accepts, isInFront ? tree.front : tree.back)
  }

  /** Finds the same portals again. They would take several times the room of the tree, and few searches need them. */
  visitPortals(visit: PortalVisitor, tree = this.#root, cell = createBoxCell(this.#box)): void {
    if (typeof tree === 'number') return
    const { back, front, cut } = splitCell(cell, tree)
    this.visitPortals(visit, tree.back, back)
    this.visitPortals(visit, tree.front, front)
    visitCut(cut, tree, visit)
  }

  *#buildTreeInSteps(cell: ConvexCell, walls: SealingSolid[], visit: PortalVisitor): Task<BspTree> {
    yield 0
    if (walls.length <= WALLS_PER_STEP) return this.#buildTree(cell, walls, visit)
    const split = this.#splitWalls(cell, walls)
    if (typeof split === 'number') return split
    const back = yield* this.#buildTreeInSteps(split.parts.back, split.behind, visit)
    return this.#joinTrees(split, back, yield* this.#buildTreeInSteps(split.parts.front, split.inFront, visit), visit)
  }

  #buildTree(cell: ConvexCell, walls: SealingSolid[], visit: PortalVisitor): BspTree {
    const split = this.#splitWalls(cell, walls)
    if (typeof split === 'number') return split
    const back = this.#buildTree(split.parts.back, split.behind, visit)
    return this.#joinTrees(split, back, this.#buildTree(split.parts.front, split.inFront, visit), visit)
  }

  /** A number if `cell` is a leaf. */
  #splitWalls(cell: ConvexCell, reaching: SealingSolid[]): CellSplit | number {
    let walls = reaching
    let plane = walls.length > BISECTION_THRESHOLD ? findBisectingPlane(walls, cell) : null
    if (!plane) {
      const cutting = findIntersectingSolids(cell, walls)
      if (!cutting) return SOLID_LEAF
      if (cutting.length === 0) return this.#addCell(cell)
      walls = cutting
      plane = findLargestFace(cutting)
    }
    const behind: SealingSolid[] = []
    const inFront: SealingSolid[] = []
    for (const wall of walls) {
      const sides = classifySealingSolid(wall, plane)
      const rest = sides & TOUCHES_PLANE ? removeCoplanarFaces(wall, plane) : wall
      if ((sides & ~TOUCHES_PLANE) !== IN_FRONT) behind.push(rest)
      if ((sides & ~TOUCHES_PLANE) !== BEHIND) inFront.push(rest)
    }
    if (walls.length > BISECTION_THRESHOLD) reaching.length = walls.length = 0
    return { plane, parts: splitCell(cell, plane), behind, inFront }
  }

  #joinTrees({ plane, parts }: CellSplit, back: BspTree, front: BspTree, visit: PortalVisitor): BspTree {
    if (back === SOLID_LEAF && front === SOLID_LEAF) return SOLID_LEAF
    const fork = this.#createNode(plane, back, front)
    visitCut(parts.cut, fork, visit)
    return fork
  }

  /** The plane is copied, or it would keep its solid alive. */
  #createNode({ data, offset }: PackedPlane, back: BspTree, front: BspTree): BspNode {
    if (this.#planesEnd === this.#planes.length) {
      this.#planes = new Float64Array(PLANES_PER_BLOCK * 4)
      this.#planesEnd = 0
    }
    for (let number = 0; number < 4; number++) this.#planes[this.#planesEnd++] = data[offset + number]!
    return { data: this.#planes, offset: this.#planesEnd - 4, back, front }
  }

  #addCell({ corners }: ConvexCell): number {
    const { min, max } = this.#box
    const atEdge: Vec3[] = []
    for (let at = 0; at < corners.length; at++) {
      const isAtEdge = corners[at]! < min[at % 3]! + SEAL_EPSILON || corners[at]! > max[at % 3]! - SEAL_EPSILON
      if (isAtEdge) atEdge.push(readVec3(corners, at - (at % 3)))
    }
    if (atEdge.length) this.outside.set(this.cellCount, scale(atEdge.reduce(add), 1 / atEdge.length))
    return this.cellCount++
  }
}

function visitCut(cut: PackedPoints, fork: BspNode, visit: PortalVisitor): void {
  if (fork.back !== SOLID_LEAF && fork.front !== SOLID_LEAF) clipPortalToTree(cut, fork, fork.back, SOLID_LEAF, visit)
}

/** Passes a piece of a fork's cut down its back, and then, having found the empty cell `behind` it, down its front. */
function clipPortalToTree(
  piece: PackedPoints,
  fork: BspNode,
  tree: BspTree,
  behind: number,
  visit: PortalVisitor,
): void {
  if (typeof tree === 'number') {
    if (tree === SOLID_LEAF) return
    if (behind === SOLID_LEAF) clipPortalToTree(piece, fork, fork.front, tree, visit)
    else visit(piece, behind, tree)
    return
  }
  const sides = classifyPoints(piece, tree, SEAL_EPSILON)
  if (sides === (BEHIND | IN_FRONT)) {
    const parts = splitClassifiedPolygon(piece)
    clipPortalToTree(parts[0], fork, tree.back, behind, visit)
    clipPortalToTree(parts[1], fork, tree.front, behind, visit)
  } else if (sides) clipPortalToTree(piece, fork, sides === BEHIND ? tree.back : tree.front, behind, visit)
  else {
    // The two planes count as one, so the piece opens into what lies beyond both.
    const isForward = dotNormals(fork, tree) > 0 === (behind !== SOLID_LEAF)
    clipPortalToTree(piece, fork, isForward ? tree.front : tree.back, behind, visit)
  }
}

/** The walls that reach into the cell, each with just the faces that pass through it; `null` if one of them fills it. */
function findIntersectingSolids({ corners }: ConvexCell, walls: readonly SealingSolid[]): SealingSolid[] | null {
  const cutting: SealingSolid[] = []
  for (const wall of walls) {
    const all = wall.faces
    const faces: SealingFace[] = []
    let misses = false
    for (let index = 0; index < all.length && !misses; index++) {
      const sides = classifyPoints(corners, all[index]!, SEAL_EPSILON)
      misses = sides === IN_FRONT
      if (sides === (BEHIND | IN_FRONT)) faces.push(all[index]!)
    }
    if (misses) continue
    if (faces.length === 0) return null
    cutting.push(faces.length === all.length ? wall : withFaces(wall, faces))
  }
  return cutting
}

/** Large faces leave the fewest cells, and their planes are the surest. */
function findLargestFace(walls: readonly SealingSolid[]): SealingFace {
  let largest = walls[0]!.faces[0]!
  for (const { faces } of walls) for (const face of faces) if (face.area > largest.area) largest = face
  return largest
}

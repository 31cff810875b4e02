/** Which empty cells are joined, as a disjoint-set forest. A room is named by one of its cells. */
export class CellUnionFind {
  readonly #parents: number[] = []
  /** By room. */
  readonly #portalCounts: number[] = []

  findRoot(cell: number): number {
    const parents = this.#parents
    while (parents.length <= cell) {
      parents.push(parents.length)
      this.#portalCounts.push(0)
    }
    let room = cell
    while (parents[room] !== room) room = parents[room] = parents[parents[room]!]!
    return room
  }

  getPortalCount(room: number): number {
    return this.#portalCounts[room]!
  }

  addPortal(from: number, to: number): void {
    const [room, other] = [this.findRoot(from), this.findRoot(to)]
    this.#portalCounts[room]! += other === room ? 1 : this.#portalCounts[other]! + 1
    this.#parents[other] = room
  }
}

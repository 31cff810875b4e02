// How coarse each face's luxels are. A level halves the resolution each way.
import { sumBy } from 'es-toolkit'
import type { LightModel } from '../../games/lighting/light-model.ts'
import { getDistanceToBox } from '../../geometry/box.ts'
import { distance, type Vec3 } from '../../geometry/vec3.ts'
import type { BakerShard } from './baker-types.ts'
import type { FaceLight } from './face-light.ts'
import type { FaceTable } from './face-table.ts'
import { getLuxelSize } from './luxel-grid.ts'

/** A luxel takes about 40 bytes. */
const LUXEL_BUDGET = 4_000_000
/** It leaves two or three luxels each way of the largest grid. */
const MAX_LEVEL = 8
/** Faces up to this far from the camera are the last to get coarser. The levels follow a camera that moves as far. */
const NEAR_DISTANCE = 512
/** A draft's luxels are at least this large, and this large for each unit of distance. */
const MIN_DRAFT_SIZE = 4
const DRAFT_SIZE_RATIO = 1 / 48
/** A face with no more luxels is lit only once, with no draft. */
const MAX_UNDRAFTED_LUXELS = 64

/** The level at which a face in view is lit before the budget is known. One that has been shown gets no coarser. */
export function getDraftLevel({ face, lightmap, plannedLevel }: FaceLight, model: LightModel, eye: Vec3): number {
  if (lightmap) return plannedLevel
  const grid = face.getGrid(model, 0)
  if (grid.width * grid.height <= MAX_UNDRAFTED_LUXELS) return plannedLevel
  const size = Math.max(MIN_DRAFT_SIZE, getDistanceToBox(face.box, eye) * DRAFT_SIZE_RATIO)
  return Math.max(plannedLevel, Math.min(MAX_LEVEL, Math.floor(Math.log2(size / getLuxelSize(grid, face.normal)))))
}

/** Keeps one shard within its part of the budget, with luxels that grow with the distance from the camera. */
export class LuxelBudget {
  readonly #maxLuxelCount: number
  #centre: Vec3 | undefined
  #isStale = true
  #isExceeded = false

  constructor({ count, luxelBudget = LUXEL_BUDGET }: BakerShard) {
    this.#maxLuxelCount = luxelBudget / count
  }

  invalidate(): void {
    this.#isStale = true
  }

  /** Returns whether any level may change. */
  moveCentre(eye: Vec3): boolean {
    if (this.#isExceeded && this.#centre && distance(eye, this.#centre) < NEAR_DISTANCE) return false
    this.#centre = eye
    this.#isStale ||= this.#isExceeded
    return this.#isExceeded
  }

  /** Sets `plannedLevel` on the faces that are inside the map, and marks those as dirty that are lit at another. */
  planLevels(table: FaceTable, model: LightModel): void {
    if (!this.#isStale) return
    this.#isStale = false
    const faces = table.findFaces(({ isOutside }) => !isOutside)
    const grids = faces.map(({ face }) => face.getGrid(model, 0))
    this.#isExceeded = sumBy(grids, ({ width, height }) => width * height) > this.#maxLuxelCount
    const levels = this.#isExceeded ? this.#fitLevels(faces, model) : null
    faces.forEach((face, index) => {
      face.plannedLevel = levels?.[index] ?? 0
      if (face.plannedLevel !== face.level) table.dirtyIds.add(face.face.brushId)
    })
  }

  #fitLevels(faces: readonly FaceLight[], model: LightModel): number[] {
    const centre = this.#centre
    const octaves = faces.map(({ face }) =>
      centre ? Math.ceil(Math.log2(Math.max(1, getDistanceToBox(face.box, centre) / NEAR_DISTANCE))) : 0,
    )
    for (let bias = 1 - octaves.reduce((a, b) => Math.max(a, b)); ; bias++) {
      const levels = octaves.map((octave) => Math.max(0, Math.min(MAX_LEVEL, octave + bias)))
      const luxelCount = sumBy(faces, ({ face }, index) => {
        const { width, height } = face.getGrid(model, 0)
        const step = 1 << levels[index]!
        return (Math.ceil((width - 2) / step) + 2) * (Math.ceil((height - 2) / step) + 2)
      })
      if (luxelCount <= this.#maxLuxelCount || bias === MAX_LEVEL) return levels
    }
  }
}

import type { MapSession } from '#shared/session/map-session.ts'
import { BufferAttribute, BufferGeometry, LineSegments, type Mesh } from 'three'
import { getGuideStore, type Guide } from '../editor/guides.ts'
import { createArrowMesh } from './arrow-mesh.ts'
import { disableCulling } from './disable-culling.ts'

export interface GuideMesh {
  readonly guide: Guide
  readonly mesh: Mesh | LineSegments
}

function createGuideMesh({ lines, isDirected }: Guide): Mesh | LineSegments {
  if (isDirected) {
    const arrows = lines.flatMap((line) => line.slice(1).map((end, index) => ({ start: line[index]!, end, colour: 0 })))
    return createArrowMesh(arrows, 3)
  }
  const numbers = new Float32Array(lines.reduce((count, { length }) => count + Math.max(0, length - 1), 0) * 6)
  let offset = 0
  for (const line of lines) {
    for (let index = 1; index < line.length; index++, offset += 6) {
      numbers.set(line[index - 1]!, offset)
      numbers.set(line[index]!, offset + 3)
    }
  }
  return disableCulling(
    new LineSegments(new BufferGeometry().setAttribute('position', new BufferAttribute(numbers, 3))),
  )
}

/** A mesh for each guide, for as long as it is shown. */
export class GuideMeshes {
  #shown: readonly GuideMesh[] = []

  getMeshes(session: MapSession): readonly GuideMesh[] {
    const guides = Object.values(getGuideStore(session).getState()).flat()
    for (const { guide, mesh } of this.#shown) if (!guides.includes(guide)) mesh.geometry.dispose()
    this.#shown = guides.map(
      (guide) => this.#shown.find((old) => old.guide === guide) ?? { guide, mesh: createGuideMesh(guide) },
    )
    return this.#shown
  }

  dispose(): void {
    for (const { mesh } of this.#shown) mesh.geometry.dispose()
  }
}

import { Sphere, type LineSegments, type Mesh } from 'three'

/** The scene culls and sorts by its own boxes, so three need not measure the geometry. */
export function disableCulling<Drawn extends Mesh | LineSegments>(drawn: Drawn): Drawn {
  drawn.geometry.boundingSphere = new Sphere()
  drawn.frustumCulled = false
  drawn.matrixAutoUpdate = false
  return drawn
}

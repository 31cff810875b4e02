/** A vertex this close to a plane lies on it, when a solid is cut from its planes. */
export const ON_PLANE_EPSILON = 1e-7

/** A derived coordinate this close to a whole number is that number. */
export const INTEGER_EPSILON = 1e-7

/** A derived vertex this close to a whole point is that point, if three planes pass within `INCIDENCE_EPSILON` of it. */
export const VERTEX_SNAP_EPSILON = 1e-3
export const INCIDENCE_EPSILON = 1e-10

/** Three plane points are collinear when the sine of their angle is below this. */
export const COLLINEAR_EPSILON = 1e-10

/** Two unit vectors point the same way when their cosine is within this of 1. */
export const PARALLEL_EPSILON = 1e-9

/** Two faces of a brush lie on one plane when their normals, by component, and their distances are this close. */
export const NORMAL_EPSILON = 1e-10
export const DISTANCE_EPSILON = 1e-6

/** The compiler takes two sides for one plane when their normals, by component, and their distances are this close. */
export const COMPILER_NORMAL_EPSILON = 1e-5
export const COMPILER_DISTANCE_EPSILON = 0.01

/** A vertex that was derived from planes is this close to each of them, and to itself as derived on another face. */
export const DERIVED_EPSILON = 1e-6

/** A hull face takes in points this near its plane. Real maps round their plane points, which bends faces this much. */
export const COPLANAR_EPSILON = 0.01

/** In the search for leaks, a point this close to a plane lies on it, as it does for the compilers. */
export const SEAL_EPSILON = 0.01

/** Vertices this close are one corner to the mapper. */
export const VERTEX_EPSILON = 0.02

/** No cut takes off less than this. */
export const MIN_CUT_THICKNESS = 0.05

/** The finest grid. A point on it is taken to be exactly where the mapper wants it. */
export const MIN_GRID_SIZE = 1 / 8

/** Texture axes are perpendicular when their cosine is below this. */
export const PERPENDICULAR_EPSILON = 1e-5

/** Smaller faces and solids are rounding dust. */
export const MIN_AREA = 1e-9
export const MIN_VOLUME = 1e-6

/** A solid that reaches this far from the origin is open on that side. */
export const UNBOUNDED_EXTENT = 2 ** 21

/** Removes the binary dust of decimal arithmetic, so that 177.043 + 16 − 16 is 177.043 again, and turns −0 into 0. */
export function roundFloatError(value: number): number {
  const short = Math.round(value * 1e8) / 1e8
  return (Math.abs(short - value) < 2e-11 ? short : value) + 0
}

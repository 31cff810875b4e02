/** How the game and its compiler treat brushes by their entity. Their textures' part is in `TextureProfile`. */
export interface SolidityRules {
  /** The classes whose brushes the compiler builds the world's hull from. */
  readonly hullClasses: RegExp
  /** The classes whose brushes the compiler moves into the world, sealing or not. */
  readonly worldClasses: RegExp
  /** The other classes whose brushes never move. */
  readonly staticClasses: RegExp
  /** The classes whose brushes a player walks through. */
  readonly passableClasses: RegExp
  /** Whether an entity's brushes block light. `getNumber` reads its keys, and `isWorld` follows `worldClasses`. */
  readonly castsShadows: (getNumber: (key: string) => number, isWorld: boolean, className: string) => boolean
  /** Whether the search for leaks also starts from the `origin` or the origin brush of brush entities. */
  readonly floodsFromBrushEntities: boolean
  /** Whether it also starts from an `origin` key of 0 0 0. */
  readonly floodsFromZero: boolean
  /** Whether it also starts from an origin that lies on the surface of a wall. */
  readonly floodsFromSurfaces: boolean
  /** The key that excludes an entity from that search, if the compiler has one. */
  readonly noFloodKey: string | null
  /** The classes, besides `hullClasses`, that the compiler removes before that search. */
  readonly noFloodClasses: RegExp | null
}

/** The rule of Zoner's light compiler and its descendants: bit 2 of `zhlt_lightflags` makes an entity opaque. */
export const isOpaqueByLightFlags: SolidityRules['castsShadows'] = (getNumber, isWorld) =>
  isWorld || (getNumber('zhlt_lightflags') & 2) !== 0

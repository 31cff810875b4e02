import { getProfile } from '../../../games/profiles.ts'
import { formatEntityBlock, parseMapText } from '../../../testing/map-text.ts'
import { CEILING_BOUNDS, formatOpenRoom, formatSlab } from '../../../testing/room-maps.ts'
import { LightBaker } from '../baker.ts'
import { mergeHints } from '../hints.ts'
import { LightmapStore } from '../lightmap-store.ts'
import { sampleProbes } from '../probes.ts'

const DIALECTS = { quake: 'quake', halfLife: '220', nightfire: '510' }
const NO_COLORS = new Map()

const formatKeys = (keys) =>
  Object.entries(keys)
    .map(([key, value]) => `"${key}" "${String(value)}"\n`)
    .join('')

export const formatBox = (game, min, max, texture = 'wall') =>
  formatSlab(min, max, { dialect: DIALECTS[game], textures: [texture] })

/** A room from -128 to 128 each way. Its floor has the id 1, and its ceiling 6. An entity is its class, keys and brushes. */
export function createRoom(game, { world = {}, ceiling = 'wall', brushes = [], entities = [] } = {}) {
  const hull = formatOpenRoom(DIALECTS[game]) + (ceiling ? formatBox(game, ...CEILING_BOUNDS, ceiling) : '')
  const blocks = entities.map(([className, keys, ...rest]) => formatEntityBlock(className, formatKeys(keys), ...rest))
  return {
    ...parseMapText(formatEntityBlock('worldspawn', formatKeys(world), hull, ...brushes) + blocks.join('')),
    game,
  }
}

/** Bakers that are driven as the workers' are. */
export class TestBake {
  store = new LightmapStore()
  revision = 0

  constructor(model, { count = 1, luxelBudget, options } = {}) {
    this.options = { compilerArguments: [], radFiles: [], ...options }
    this.bakers = Array.from(
      { length: count },
      (_, index) => new LightBaker(model, { index, count, luxelBudget, hasBackFaces: true }),
    )
  }

  update(doc) {
    this.doc = doc
    const input = { doc, options: this.options, textureColors: NO_COLORS, revision: ++this.revision }
    for (const baker of this.bakers) baker.update(input)
    return this
  }

  /** Returns each shard's stage. With a duration of 0, each does one unit of work. */
  step(durationMs = 0) {
    return this.bakers.map((baker) => {
      const { lightmaps, message, stage } = baker.step(durationMs)
      this.store.apply(lightmaps)
      if (message) for (const other of this.bakers) if (other !== baker) other.receive(structuredClone(message))
      return message ? 'waiting' : stage
    })
  }

  finish() {
    while (this.step(Infinity).some((stage) => stage !== 'done'));
    return this
  }

  /** The bytes at `position` on the face with this `normal`. */
  probe(position, normal = [0, 0, 1]) {
    return sampleProbes(this.doc, this.store, [{ position, normal }])[0]
  }

  listHints() {
    return mergeHints(this.bakers.map((baker) => baker.getReport())).map(({ kind, object }) => `${kind} ${object}`)
  }

  /** All lightmaps, in a form that compares quickly. */
  serialize() {
    const entries = this.store
      .values()
      .map(({ brushId, faceIndex, grid, bytes }) => [
        `${brushId} ${faceIndex}`,
        `${JSON.stringify(grid)} ${bytes.join()}`,
      ])
    return Object.fromEntries(entries)
  }
}

export const bakeRoom = async (doc, settings) =>
  new TestBake(await getProfile(doc).loadLightModel(), settings).update(doc).finish()

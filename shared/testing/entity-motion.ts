// Simulates what each game does with an entity, from the rules of its game code. It must not use the profiles' tables.
import { getFaces } from '../document/brush.ts'
import { getEntityBrushes } from '../document/document.ts'
import { buildBrushSolid } from '../document/solids.ts'
import { add, addScaled, computeCentroid, cross, dot, scale, subtract } from '../geometry/vec3.ts'

const readKeys = (entity) => Object.fromEntries(entity.keys.map(({ key, value }) => [key.toLowerCase(), value]))
const parseVector = (text = '0 0 0') => text.split(' ').map(Number)
const parseFloatKey = (text) => Number(text ?? 0)
const readAngles = (keys) => (keys.angle === undefined ? parseVector(keys.angles) : [0, Number(keys.angle), 0])
const isZero = (vector) => vector.every((component) => component === 0)

/** The engines' forward, right and up vectors. A positive pitch looks down. */
function makeVectors(angles) {
  const [[sp, cp], [sy, cy], [sr, cr]] = angles.map((degrees) =>
    [Math.sin, Math.cos].map((compute) => compute((degrees * Math.PI) / 180)),
  )
  const forward = [cp * cy, cp * sy, -sp]
  const up = [cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp]
  return { forward, right: cross(forward, up), up }
}

function getMoveDirection(angles) {
  const isCode = (yaw) => angles[0] === 0 && angles[1] === yaw && angles[2] === 0
  return isCode(-1) ? [0, 0, 1] : isCode(-2) ? [0, 0, -1] : makeVectors(angles).forward
}

/** The compiled model: the centre of each of its brushes, its bounds, and the centre of its origin brush. */
function compileModel(doc, entity) {
  const { pivots = [], solids = [] } = Object.groupBy(getEntityBrushes(doc, entity), (brush) =>
    getFaces(brush)[0].texture.endsWith('origin') ? 'pivots' : 'solids',
  )
  const getVertices = (brush) => buildBrushSolid(brush).getMesh().vertices
  const vertices = solids.flatMap(getVertices)
  const [min, max] = [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...vertices.map((v) => v[axis]))))
  return {
    markers: solids.map((brush) => computeCentroid(getVertices(brush))),
    pivot: pivots.length ? computeCentroid(getVertices(pivots[0])) : [0, 0, 0],
    min,
    size: subtract(max, min),
  }
}

const translateModel = ({ markers }, offset) => markers.map((marker) => add(marker, offset))

function poseModel({ markers, pivot }, angles, origin = pivot) {
  const { forward, right, up } = makeVectors(angles)
  return markers.map((marker) => {
    const [x, y, z] = subtract(marker, pivot)
    return addScaled(addScaled(addScaled(origin, forward, x), right, -y), up, z)
  })
}

/** The rates of pitch, yaw and roll that the flags choose. */
const getAngularDirection = (flags, rollFlag, pitchFlag) =>
  flags & rollFlag ? [0, 0, 1] : flags & pitchFlag ? [1, 0, 0] : [0, 1, 0]

const sampleRotation = (model, angles, change, origin) =>
  [0, 0.3, 1].flatMap((time) => poseModel(model, addScaled(angles, change, time), origin))

function simulateSlide({ game, keys, model }, defaultLip) {
  const direction = getMoveDirection(readAngles(keys))
  const extent = game === 'quake' ? Math.abs(dot(direction, model.size)) : dot(direction.map(Math.abs), model.size)
  return translateModel(model, scale(direction, extent - (parseFloatKey(keys.lip) || defaultLip)))
}

function simulateSwing({ keys, flags, model, player }, isDoor) {
  const direction = getAngularDirection(flags, 64, 128)
  let sign = flags & 2 ? -1 : 1
  if (isDoor && !(flags & 16) && direction[1]) {
    const side = cross(subtract(player.origin, model.pivot), makeVectors(player.angles).forward)[2]
    if (side < 0) sign = -sign
  }
  return sampleRotation(model, readAngles(keys), scale(direction, sign * parseFloatKey(keys.distance)))
}

const getLiftOffset = ({ game, keys, model }) => [
  0,
  0,
  -(parseFloatKey(keys.height) || model.size[2] + (game === 'quake' ? 0 : 2) - 8),
]

const simulateDirection = ({ keys, model }, angles = readAngles(keys)) => ({
  from: model?.markers[0] ?? parseVector(keys.origin),
  direction: getMoveDirection(angles),
})

/** Each returns the points that the entity passes through, or a direction. */
const SIMULATORS = {
  func_door: (state) => simulateSlide(state, state.game === 'quake' ? 8 : 0),
  func_button: (state) => simulateSlide(state, 4),
  func_door_rotating: (state) => simulateSwing(state, true),
  func_rot_button: (state) => simulateSwing(state, false),
  func_rotating: ({ keys, flags, model }) =>
    sampleRotation(model, readAngles(keys), scale(getAngularDirection(flags, 4, 8), flags & 2 ? -100 : 100)),
  func_pendulum: ({ keys, flags, model }) =>
    sampleRotation(model, readAngles(keys), scale(getAngularDirection(flags, 64, 128), parseFloatKey(keys.distance))),
  func_plat: (state) => translateModel(state.model, getLiftOffset(state)),
  func_platrot(state) {
    const { keys, flags, model } = state
    const change = scale(getAngularDirection(flags, 64, 128), parseFloatKey(keys.rotation))
    return sampleRotation(model, [0, 0, 0], change, add(model.pivot, getLiftOffset(state)))
  },
  func_door_secret({ keys, flags, model }) {
    const { forward, right, up } = makeVectors(readAngles(keys))
    const width = parseFloatKey(keys.t_width) || Math.abs(dot(flags & 4 ? up : right, model.size))
    const first = flags & 4 ? scale(up, -width) : scale(right, width * (1 - (flags & 2)))
    const second = addScaled(first, forward, parseFloatKey(keys.t_length) || Math.abs(dot(forward, model.size)))
    return [...translateModel(model, first), ...translateModel(model, second)]
  },
  func_train({ game, model, path }) {
    const anchor = game === 'quake' ? model.min : addScaled(model.min, model.size, 0.5)
    return path.flatMap((corner) => translateModel(model, subtract(corner, anchor)))
  },
  func_tracktrain({ keys, model, path }) {
    const [x, y] = subtract(path[1], path[0])
    const origin = add(path[0], [0, 0, parseFloatKey(keys.height)])
    return poseModel(model, [0, (Math.atan2(y, x) * 180) / Math.PI + 180, 0], origin)
  },
  func_tank({ keys, model }) {
    const muzzle = add(model.pivot, [
      parseFloatKey(keys.barrel),
      -parseFloatKey(keys.barrely),
      parseFloatKey(keys.barrelz),
    ])
    return poseModel({ ...model, markers: [...model.markers, muzzle] }, readAngles(keys))
  },
  func_wall: ({ keys, model }) => poseModel(model, readAngles(keys)),
  func_conveyor: simulateDirection,
  trigger_push: (state) =>
    state.game === 'quake' && isZero(readAngles(state.keys)) ? state.model.markers : simulateDirection(state),
  trigger_monsterjump: simulateDirection,
  trap_spikeshooter: simulateDirection,
  env_shooter: simulateDirection,
  light_spot(state) {
    const [pitch, yaw] = readAngles(state.keys)
    return simulateDirection(state, [-(parseFloatKey(state.keys.pitch) || pitch), yaw + 360, 0])
  },
  item_shells: ({ keys }) => [add(parseVector(keys.origin), [16, 16, 0])],
}

/** The motion of the map's entity of class `className`. A player start opens doors, and `path_*` entities are the path. */
export function simulateEntity(doc, game, className) {
  const entities = doc.entities.values().map((entity) => ({ entity, keys: readKeys(entity) }))
  const { entity, keys } = entities.find((candidate) => candidate.keys.classname === className)
  const start = entities.find((candidate) => candidate.keys.classname === 'info_player_start').keys
  return SIMULATORS[className]({
    game,
    keys,
    flags: parseFloatKey(keys.spawnflags),
    model: getEntityBrushes(doc, entity).length ? compileModel(doc, entity) : undefined,
    player: { origin: parseVector(start.origin), angles: readAngles(start) },
    path: entities
      .filter((other) => other.keys.classname.startsWith('path_'))
      .map((other) => parseVector(other.keys.origin)),
  })
}

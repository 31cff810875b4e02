import { createKeyLines, type KeyLine } from '#shared/document/entity.ts'
import { createGroup, DEFAULT_LAYER, type GroupId } from '#shared/document/group.ts'
import type { Id } from '#shared/document/id-table.ts'
import { ObjectBuilder } from '#shared/document/object-builder.ts'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import { createTransaction } from '#shared/document/transaction.ts'
import { createGroupPatch } from '#shared/edit/groups/group-patch.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { NIGHTFIRE_PROFILE } from '#shared/games/nightfire/profile.ts'
import { buildChapel, CHAPEL_DOOR, LADDER_VOLUME } from './chapel.ts'
import { buildCourtyard } from './courtyard.ts'
import { POINT_ENTITIES, type EntityKeys } from './entities.ts'
import { createBlockFaces } from './faces.ts'
import { buildLanterns, LIGHTS_WITHOUT_LANTERN } from './lights.ts'
import type { BrushSpec } from './shapes.ts'
import { buildSurroundings } from './surroundings.ts'
import { buildTerraces } from './terraces.ts'
import { buildTower } from './tower.ts'
import { buildWings } from './wings.ts'

const WORLD: EntityKeys = {
  classname: 'worldspawn',
  mapversion: '510',
  ...Object.fromEntries(NIGHTFIRE_PROFILE.newWorldKeys),
  skydome: 'sky_dome_austria',
  skyterrain: 'sky_terrain_austria',
  skycloudlow: 'sky_lower_austria',
  message: 'Monastery',
  _minlight: '0.015',
}

const toKeyLines = (keys: EntityKeys): KeyLine[] => createKeyLines(Object.entries(keys))

/** The text of the sample map. North is +y, and the origin is on the ground under the fountain. */
export function buildMonasteryBytes(): Uint8Array {
  const objects = new ObjectBuilder(readMap(new Uint8Array()))
  const build = (keys: EntityKeys, blocks: readonly BrushSpec[]): Id => {
    const entity = objects.addBrushEntity(toKeyLines(keys))
    for (const block of blocks) objects.addBrush(entity, createBlockFaces(block), block.detail)
    return entity
  }
  build(
    WORLD,
    [buildSurroundings, buildCourtyard, buildWings, buildTerraces, buildChapel, buildTower].flatMap((part) => part()),
  )
  // These angles mean "up".
  build({ classname: 'func_door', angles: '0 -1 0', speed: '200', wait: '3', lip: '8' }, [CHAPEL_DOOR])
  build({ classname: 'func_ladder' }, [LADDER_VOLUME])
  for (const keys of [...POINT_ENTITIES, ...LIGHTS_WITHOUT_LANTERN]) objects.addPointEntity(toKeyLines(keys))
  // A func_wall casts no shadow, so it can enclose its light. As a group, the two move together.
  const moves = new Map<Id, GroupId>()
  const groups = buildLanterns().map(({ brushes, light }, index) => {
    const group = createGroup(index + 1, 'group', `Lantern ${index + 1}`, DEFAULT_LAYER)
    moves.set(build({ classname: 'func_wall' }, brushes), group.id)
    moves.set(objects.addPointEntity(toKeyLines(light)), group.id)
    return group
  })
  const { doc } = objects.toTransaction('Generate')
  const groupPatch = createGroupPatch(doc, { put: groups, moves })
  return serializeMap(createTransaction(doc, 'Group', groupPatch, EMPTY_SELECTION).doc)
}

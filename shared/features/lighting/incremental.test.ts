import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { withProperty } from '../../document/entity.ts'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { setTexture } from '../../edit/faces/face-fields.ts'
import { moveObjects } from '../../edit/move.ts'
import { transformObjects } from '../../edit/transform.ts'
import { getGameProfile } from '../../games/profiles.ts'
import { forAll } from '../../testing/for-all.ts'
import { createRoom, formatBox, TestBake } from './testing/test-bake.ts'

const RAD_KEYS = [
  ['_light', '255 40 40 30'],
  ['_light', '10 200 255 400'],
  ['pitch', '-50'],
  ['_cone2', '70'],
  ['style', '3'],
  ['target', 'aim'],
  ['zhlt_lightflags', '2'],
  ['_minlight', '0.2'],
  ['rad_options', '-bounce 0'],
  ['classname', 'light_environment'],
]
const describeRadMap = (sky) => ({
  sky,
  world: {},
  light: { _light: '255 255 200 60' },
  sun: ['light_environment', { origin: '0 0 100', _light: '200 200 255 80', pitch: -60 }],
  keys: RAD_KEYS,
  textures: ['lamp', sky, 'wall', '!water'],
})
const GAMES = {
  quake: {
    sky: 'sky1',
    world: { _sunlight2: 60, _dirt: 1, _dirtdepth: 48 },
    light: { light: 160 },
    sun: ['light', { origin: '0 0 100', _surface: 'lamp', light: 90 }],
    keys: [
      ['light', '90'],
      ['light', '420'],
      ['light', '-80'],
      ['_color', '255 30 90'],
      ['delay', '2'],
      ['delay', '4'],
      ['style', '3'],
      ['target', 'aim'],
      ['_shadow', '1'],
      ['_shadowself', '1'],
      ['_phong', '1'],
      ['_minlight', '30'],
      ['_bounce', '2'],
      ['_sunlight', '100'],
      ['_dirt', '0'],
    ],
    textures: ['lamp', 'sky1', '*water', '*slime', 'clip', 'wall'],
  },
  halfLife: describeRadMap('sky'),
  nightfire: describeRadMap('special/sky'),
}

function createMap(game) {
  const { sky, world, light, sun } = GAMES[game]
  return createRoom(game, {
    world,
    ceiling: sky,
    brushes: [formatBox(game, [-40, -24, -128], [8, 24, -40]), formatBox(game, [64, 64, -64], [96, 96, -48], 'lamp')],
    entities: [
      ['func_wall', {}, formatBox(game, [-96, 48, -100], [-32, 64, -30])],
      ['light', { origin: '60 -20 -60', ...light }],
      ['light', { origin: '-80 90 -20', ...light }],
      ['info_null', { origin: '0 -60 -120', targetname: 'aim' }],
      ['info_player_start', { origin: '90 -90 -90' }],
      sun,
    ],
  })
}

const arbitraryEdit = fc.record({
  kind: fc.constantFrom('move', 'move', 'move', 'key', 'key', 'key', 'texture', 'turn', 'delete', 'duplicate', 'undo'),
  index: fc.nat(),
  choice: fc.nat(),
  offset: fc.tuple(...Array(3).fill(fc.integer({ min: -12, max: 12 }).map((steps) => steps * 4))),
  // The edit interrupts the previous bake after this many units of work, or follows its end.
  stepCount: fc.option(fc.nat(150), { freq: 2 }),
})

function applyEdit(history, { kind, index, choice, offset }) {
  const doc = history.at(-1)
  const { keys, textures } = GAMES[doc.game]
  if (kind === 'undo') return history[index % history.length]
  if (kind === 'key') {
    const entity = doc.entities.values()[index % doc.entities.size]
    const [key, value] = keys[choice % keys.length]
    if (key === 'classname' && doc.members.get(entity.id)) return doc
    return { ...doc, entities: doc.entities.with([entity.id], [withProperty(entity, key, value)]) }
  }
  const ids = getAllObjectIds(doc)
  const selection = selectObjects([ids[index % ids.length]])
  const rows = [
    [0.8, -0.6, 0],
    [0.6, 0.8, 0],
    [0, 0, 1],
  ]
  const operations = {
    move: () => moveObjects(doc, selection, offset, true),
    texture: () => setTexture(doc, selection, textures[choice % textures.length]),
    turn: () => transformObjects(doc, selection, { rows, offset }, true, 'Turn'),
    delete: () => deleteObjects(doc, selection),
    duplicate: () => duplicateObjects(doc, selection, offset, true),
  }
  return operations[kind]().doc ?? doc
}

test.each(Object.keys(GAMES))(
  'in %s, two shards that follow edits end with the result of one fresh bake',
  async (game) => {
    const model = await getGameProfile(game).loadLightModel()
    const options = {
      radFiles: ['lamp 255 200 100 300'],
      missingLiquids: ['*slime'],
      compilerArguments: ['-chop', '128'],
    }
    await forAll(
      [fc.array(arbitraryEdit, { minLength: 3, maxLength: 8 })],
      (edits) => {
        const history = [createMap(game)]
        const live = new TestBake(model, { count: 2, options }).update(history[0])
        for (const baker of live.bakers)
          baker.setCamera({ position: [100, 0, 0], planes: [{ normal: [1, 0, 0], distance: 0 }] })
        for (const edit of edits) {
          if (edit.stepCount === null) live.finish()
          for (let step = 0; step < edit.stepCount; step++) live.step()
          history.push(applyEdit(history, edit))
          live.update(history.at(-1))
        }
        const fresh = new TestBake(model, { options }).update(history.at(-1)).finish()
        expect(live.finish().serialize()).toEqual(fresh.serialize())
        expect(live.listHints()).toEqual(fresh.listHints())
      },
      4,
    )
  },
)

import { expect, test } from 'vitest'
import { selectObjects } from '../../document/selection.ts'
import { createDefinitions } from '../../games/definitions.ts'
import { inspectEntities } from '../../queries/inspect-entities.ts'
import { createEntityMap, getEntityKeys, parseFgdText } from '../../testing/entities.ts'
import { getKeyOwners, setKey } from './keys.ts'
import { createDefaultKeys } from './new-entity.ts'
import { setProperty } from './property.ts'

function setEntityProperty(doc, id, key, value) {
  const selection = selectObjects([id])
  const row = inspectEntities(doc, getKeyOwners(doc, selection)).rows.find(({ name }) => name === key)
  return setProperty(doc, selection, row, value)
}

test.each(['a b c', '1 2', '1,5 0 0', '1 2 3 4', ''])('"%s" is no position', (text) => {
  expect(setEntityProperty(createEntityMap([['light', { origin: '0 0 0' }]]), 2, 'origin', text).error).toMatch(
    /three numbers/,
  )
})

test('a number field takes numbers only, and is cleared by leaving it empty', () => {
  const doc = createEntityMap([['func_button', { speed: '5' }]])
  expect(['fast', '1,5'].map((text) => setEntityProperty(doc, 3, 'speed', text).error)).toEqual(
    ['fast', '1,5'].map((text) => `speed cannot be "${text}". It must be a number, such as 100 or 1.5.`),
  )
  expect(setEntityProperty(doc, 3, 'speed', '-1.5').label).toBe('Set Speed')
  expect(getEntityKeys(setEntityProperty(doc, 3, 'speed', '-1.5').doc, 2)).toEqual({ speed: '-1.5' })
  expect(getEntityKeys(setEntityProperty(doc, 3, 'speed', '').doc, 2)).toEqual({})
})

test("a team brings its colours and its stand, but leaves the mapper's own model", () => {
  const base = (model) => createEntityMap([['item_ctfbase', { goal_no: '1', skin: '1', model }]])
  expect(getEntityKeys(setEntityProperty(base('models/ctf_flag_stand_mi6.mdl'), 2, 'goal_no', '2').doc, 2)).toEqual({
    goal_no: '2',
    skin: '2',
    model: 'models/ctf_flag_stand_phoenix.mdl',
  })
  expect(getEntityKeys(setEntityProperty(base('models/mine.mdl'), 2, 'goal_no', '2').doc, 2).model).toBe(
    'models/mine.mdl',
  )
})

test('a new base matches its team, whatever the defaults of the FGD', async () => {
  const { classes } = await parseFgdText(`@PointClass = item_ctfbase [ goal_no(integer) : "" : 1 skin(integer) : "" : 2
    model(string) : "" : "models/ctf_flag_stand_phoenix.mdl" ]`)
  const keys = createDefaultKeys(createEntityMap([], '510', createDefinitions(classes)), 'item_ctfbase', 'point')
  expect(keys.map(({ value }) => value)).toEqual(['item_ctfbase', '1', '1', 'models/ctf_flag_stand_mi6.mdl'])
})

test('a class of the other kind is refused', () => {
  const doc = createEntityMap([['light'], ['func_button']])
  const reclass = (id, name) => setKey(doc, selectObjects([id]), { key: 'classname', overriddenBy: 0 }, name).error
  expect(reclass(2, 'func_wall')).toMatch(/made of brushes/)
  expect(reclass(4, 'light')).toMatch(/has no brushes/)
  expect([reclass(2, 'info_target'), reclass(4, 'func_wall'), reclass(4, 'unheard_of')]).toEqual([
    undefined,
    undefined,
    undefined,
  ])
})

test('a default that only the help states is the default of the row, and no key of a new entity', async () => {
  const { classes } = await parseFgdText('@PointClass = lamp [ cone(float) : "Cone" : : "In degrees. 40 unless set." ]')
  const doc = createEntityMap([['lamp', { origin: '0 0 0' }]], '510', createDefinitions(classes))
  const { rows } = inspectEntities(doc, getKeyOwners(doc, selectObjects([2])))
  expect(rows.find(({ name }) => name === 'cone')).toMatchObject({ state: 'absent', default: '40' })
  expect(createDefaultKeys(doc, 'lamp', 'point').map(({ key }) => key)).toEqual(['classname'])
})

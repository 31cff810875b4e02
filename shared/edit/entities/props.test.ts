import { expect, test } from 'vitest'
import { createDefinitions } from '../../games/definitions.ts'
import { createEntityMap, parseFgdText } from '../../testing/entities.ts'
import { findPropClass } from './props.ts'

const STOCK = '@PointClass studio("progs/dog.mdl") = monster_dog []'

test.each([
  [STOCK, 'progs/dog.mdl', { className: 'monster_dog', keys: [] }],
  [STOCK, 'progs/tree.mdl', { className: 'misc_model', keys: [['model', 'progs/tree.mdl']] }],
  [
    `${STOCK} @PointClass = misc_model [ mdl(string) ]`,
    'progs/dog.mdl',
    { className: 'misc_model', keys: [['mdl', 'progs/dog.mdl']] },
  ],
])('with the Quake classes %s, %s is placed as %o', async (fgd, path, expected) => {
  const definitions = createDefinitions((await parseFgdText(fgd)).classes)
  expect(findPropClass({ ...createEntityMap([]), game: 'quake', definitions }, path)).toEqual(expected)
})

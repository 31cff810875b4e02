import { readFileSync } from 'node:fs'
import { withDefinitions } from '../document/definitions.ts'
import { readFgd } from '../formats/fgd/read-fgd.ts'
import { createDefinitions } from '../games/definitions.ts'
import { getGameProfile } from '../games/profiles.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from './map-text.ts'

export const parseFgdText = (text) => readFgd({ file: 'test.fgd', text })

export const readBuiltInFgd = (game) =>
  parseFgdText(
    readFileSync(new URL(`../../assets/definitions/${getGameProfile(game).builtInFgd}`, import.meta.url), 'utf8'),
  )

export const BUILT_IN_FGD = await readBuiltInFgd('nightfire')

const NIGHTFIRE_CLASSES = createDefinitions(BUILT_IN_FGD.classes)

/**
 * A world (0) with a cube (1), and then the entities, each `[class, keys]` with the keys as an object or as pairs.
 * A `func_` gets a cube, and so takes two ids. Nightfire maps have the built-in definitions unless others are given.
 */
export function createEntityMap(
  entities,
  dialect = '510',
  definitions = dialect === '510' ? NIGHTFIRE_CLASSES : createDefinitions([]),
) {
  const cube = formatCube(0, FACE_ENDS[dialect])
  const texts = entities.map(([className, keys = {}]) => {
    const lines = (Array.isArray(keys) ? keys : Object.entries(keys)).map(([key, value]) => `"${key}" "${value}"\n`)
    return formatEntityBlock(className, ...lines, className.startsWith('func_') ? cube : '')
  })
  return withDefinitions(parseMapText(formatEntityBlock('worldspawn', cube) + texts.join('')), definitions).doc
}

/** As `createEntityMap`, in the first dialect of `game` and with its built-in definitions. */
export async function createGameMap(game, entities) {
  const definitions = createDefinitions((await readBuiltInFgd(game)).classes)
  return { ...createEntityMap(entities, getGameProfile(game).dialects[0], definitions), game }
}

/** An entity's keys, without its class. */
export const getEntityKeys = ({ entities }, id) =>
  Object.fromEntries(entities.get(id).keys.flatMap(({ key, value }) => (key === 'classname' ? [] : [[key, value]])))

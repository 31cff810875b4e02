import { readFile } from 'node:fs/promises'
import type { MapDocument } from '#shared/document/document.ts'
import { readFgd } from '#shared/formats/fgd/read-fgd.ts'
import { getBuiltInFgdName } from '#shared/games/built-in-fgd.ts'
import { createDefinitions } from '#shared/games/definitions.ts'
import type { Fgd } from '#shared/games/entity-class.ts'

/** The build puts a copy at the same relative path from the bundle. */
const BUILT_IN_DIRECTORY_URL = new URL('../assets/definitions/', import.meta.url)

/** `doc` with the built-in definitions of its game, and `customFgd` loaded over them. */
export async function loadDefinitions(doc: MapDocument, customFgd?: Fgd): Promise<MapDocument> {
  const file = getBuiltInFgdName(doc)
  const builtIn = file
    ? await readFgd({ file, text: await readFile(new URL(file, BUILT_IN_DIRECTORY_URL), 'utf8') })
    : null
  return { ...doc, definitions: createDefinitions(builtIn?.classes ?? [], customFgd?.classes) }
}

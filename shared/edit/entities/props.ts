import type { MapDocument } from '../../document/document.ts'
import { findClass } from '../../games/definitions.ts'
import { getProfile } from '../../games/profiles.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getModelKey, isSpritePath } from '../../queries/model-reference.ts'
import type { KeyPairs } from './point-entities.ts'

/**
 * The class and keys of an entity that shows the model or sprite at `path`. Stock Quake has no class for props, so
 * without a definition of one, a class that has this model is preferred.
 */
export function findPropClass(doc: MapDocument, path: string): { className: string; keys: KeyPairs } {
  const className = getProfile(doc).assets.propClasses[isSpritePath(path) ? 'sprite' : 'model']
  const definition = findClass(doc.definitions, className, 'point')
  const owner = definition
    ? undefined
    : doc.definitions.classes.find(({ model, sprite }) => getTextureKey(model ?? sprite ?? '') === getTextureKey(path))
  return owner ? { className: owner.name, keys: [] } : { className, keys: [[getModelKey(definition), path]] }
}

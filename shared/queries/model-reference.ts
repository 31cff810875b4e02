import { getDefinition } from '../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { getProperty, getVector, hasKey, type Entity } from '../document/entity.ts'
import type { ModelVariant } from '../formats/models/model.ts'
import { findKey } from '../games/definitions.ts'
import type { EntityClass, ModelRule } from '../games/entity-class.ts'
import { getProfile } from '../games/profiles.ts'
import type { Affine } from '../geometry/affine.ts'
import { scale } from '../geometry/vec3.ts'
import { createOrientationTransform, getOrientation } from './orientation.ts'

/** The model or sprite that an entity shows. */
export interface ModelReference extends ModelVariant {
  /** For `readEntityFile`. */
  readonly path: string
  /** The entity's key that holds `path`. `null` if the class decides it. */
  readonly pathKey: string | null
  /** Whether the entity's render mode adds a sprite to the background. */
  readonly isAdditive: boolean
  /** From the model's space to the world. */
  readonly placement: Affine
}

const MODEL_PATH = /\.(?:mdl|bsp|sp[rz])$/i
/** Glow and additive. */
const ADDITIVE_RENDER_MODES = new Set([3, 5])

export const isSpritePath = (path: string): boolean => /\.sp[rz]$/i.test(path)

/** The key by which an entity of the class chooses its model. */
export const getModelKey = (definition: EntityClass | undefined): string =>
  definition?.modelRules?.find(({ pathKey }) => pathKey)?.pathKey ?? (findKey(definition, 'mdl') ? 'mdl' : 'model')

/** Whether the entity has that key, or its class defines it. */
export function hasModelKey(doc: MapDocument, entity: Entity): boolean {
  const definition = getDefinition(doc, entity)
  const key = getModelKey(definition)
  return hasKey(entity, key) || findKey(definition, key) !== undefined
}

function isRuleMatch({ condition }: ModelRule, entity: Entity): boolean {
  if (!condition) return true
  const { key, isBitTest, value } = condition
  return isBitTest ? (getVector(entity, key)[0] & Number(value)) !== 0 : getProperty(entity, key) === value
}

/** The model or sprite of a point entity: that of its model key, or else that of its class. */
export function getModelReference(doc: MapDocument, entity: Entity): ModelReference | null {
  if (!isPointEntity(doc, entity)) return null
  const definition = getDefinition(doc, entity)
  const key = getModelKey(definition)
  const rule = definition?.modelRules?.find((candidate) => isRuleMatch(candidate, entity))
  const keyPaths = [getProperty(entity, key), findKey(definition, key)?.default]
  const path = [...keyPaths, rule?.path, definition?.model, definition?.sprite].find(
    (value) => value && MODEL_PATH.test(value),
  )
  if (!path) return null
  const readInteger = (name: string): number => Math.trunc(getVector(entity, name)[0])
  const isSprite = isSpritePath(path)
  const factor = (isSprite && Math.abs(getVector(entity, 'scale')[0])) || 1
  const { rows, offset } = createOrientationTransform(getOrientation(doc, entity), getVector(entity, 'origin'))
  return {
    path: path.replaceAll('\\', '/'),
    pathKey: keyPaths.includes(path) ? key : null,
    skin: rule?.skin ?? readInteger('skin'),
    body: rule?.body ?? readInteger('body'),
    sequence: rule?.sequence ?? readInteger(getProfile(doc).assets.sequenceKey),
    isAdditive: isSprite && ADDITIVE_RENDER_MODES.has(readInteger('rendermode')),
    placement: { rows: [scale(rows[0], factor), scale(rows[1], factor), scale(rows[2], factor)], offset },
  }
}

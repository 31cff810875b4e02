import {
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapNearestFilter,
  RepeatWrapping,
  type Texture,
} from 'three'
import { createStore, toDisposable } from '#shared/base/store.ts'
import { getClassAppearance } from '#shared/document/class-appearance.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getClassname, getVector, type Entity } from '#shared/document/entity.ts'
import type { Model, ModelMesh, SkinImage } from '#shared/formats/models/model.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { Affine } from '#shared/geometry/affine.ts'
import type { Box } from '#shared/geometry/box.ts'
import { computeModelBox } from '#shared/queries/model-geometry.ts'
import { isPlayerStart } from '#shared/queries/entity-category.ts'
import { getModelReference, type ModelReference } from '#shared/queries/model-reference.ts'
import { createOrientationTransform, getOrientation } from '#shared/queries/orientation.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { getErrorMessage } from '../platform/notices.ts'
import { createPlayerFigure } from './entity-figure.ts'
import { getEntityFileStore } from './entity-files.ts'
import { loadModel, loadSkinBitmap } from './entity-models.ts'

/** A model or sprite with its skins as textures. */
export interface EntityMesh extends Omit<Model, 'meshes'> {
  readonly box: Box
  readonly meshes: readonly (Omit<ModelMesh, 'skin'> & { readonly skin: Texture | null })[]
}

export interface PlacedMesh {
  readonly mesh: EntityMesh
  readonly placement: Affine
}

/** What was loaded from one listing of the entity files. */
interface MeshCache {
  readonly meshes: Map<string, EntityMesh | null>
  readonly pngSkins: Map<string, Promise<Texture | null>>
  /** By `getTextureKey`, why a file cannot be read. The map is replaced when it changes. */
  readonly errors: ReadonlyMap<string, string>
  readonly disposables: DisposableStack
}

const getMeshStore = defineSessionValue((session) => {
  const createCache = (): MeshCache => ({
    meshes: new Map(),
    pngSkins: new Map(),
    errors: new Map(),
    disposables: new DisposableStack(),
  })
  const store = createStore(createCache())
  const disposeCache = (): void => store.getState().disposables.dispose()
  getEntityFileStore(session).subscribe(() => {
    disposeCache()
    store.setState(createCache())
  })
  if (session.disposables.disposed) disposeCache()
  else session.disposables.defer(disposeCache)
  return store
})

/** Calls `listener` when `getEntityMesh` has a new result for some model. */
export const subscribeToEntityMeshes = (session: MapSession, listener: () => void): Disposable =>
  toDisposable(getMeshStore(session).subscribe(() => listener()))

/** By `getTextureKey`, why the files that `getEntityMesh` was asked for cannot be read. Missing ones are left out. */
export const getModelErrors = (session: MapSession): MeshCache['errors'] => getMeshStore(session).getState().errors

function createSkinTexture({ disposables }: MeshCache, image: SkinImage | ImageBitmap): Texture {
  const texture: Texture =
    'bytes' in image ? new DataTexture(image.bytes, image.width, image.height) : new CanvasTexture(image)
  function dispose(): void {
    texture.dispose()
    if ('close' in image) image.close()
  }
  if (disposables.disposed) dispose()
  else disposables.defer(dispose)
  return Object.assign(texture, {
    flipY: false,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapNearestFilter,
    generateMipmaps: true,
    needsUpdate: true,
  })
}

/** `pngSkins` has, for each of the model's meshes that names a PNG, its texture. */
function createEntityMesh(cache: MeshCache, model: Model, pngSkins: readonly (Texture | null)[] = []): EntityMesh {
  const meshes = model.meshes.map(({ skin, ...mesh }, index) => ({
    ...mesh,
    skin: skin && typeof skin === 'object' ? createSkinTexture(cache, skin) : (pngSkins[index] ?? null),
  }))
  return { ...model, box: computeModelBox(model.positions), meshes }
}

async function loadEntityMesh(session: MapSession, key: string, reference: ModelReference): Promise<void> {
  const store = getMeshStore(session)
  const cache = store.getState()
  const getPngSkin = (path: string): Promise<Texture | null> =>
    cache.pngSkins.getOrInsertComputed(path, async () => {
      const bitmap = await loadSkinBitmap(session, path)
      return bitmap && createSkinTexture(cache, bitmap)
    })
  try {
    const model = await loadModel(session, reference.path, reference)
    if (!model) return
    const pngSkins = await Promise.all(
      model.meshes.map(async ({ skin }) => (typeof skin === 'string' ? getPngSkin(skin) : null)),
    )
    const meshes = model.meshes.map((mesh) => (reference.isAdditive ? { ...mesh, blend: 'additive' as const } : mesh))
    cache.meshes.set(key, createEntityMesh(cache, { ...model, meshes }, pngSkins))
    if (!cache.disposables.disposed) store.setState({})
  } catch (error) {
    if (cache.disposables.disposed) return
    store.setState(({ errors }) => ({
      errors: new Map(errors).set(getTextureKey(reference.path), getErrorMessage(error)),
    }))
  }
}

/** Starts loading at the first call. `null` until then, and if the file is missing or unreadable. */
export function getEntityMesh(session: MapSession, reference: ModelReference): EntityMesh | null {
  const { path, skin, body, sequence, isAdditive } = reference
  const key = `${getTextureKey(path)} ${skin} ${body} ${sequence} ${isAdditive}`
  const { meshes } = getMeshStore(session).getState()
  const { studio, sprite } = getEntityFileStore(session).getState()
  if (!meshes.has(key) && studio.length + sprite.length > 0) {
    meshes.set(key, null)
    void loadEntityMesh(session, key, reference)
  }
  return meshes.get(key) ?? null
}

/** What the 3D view draws for a point entity: its model or sprite, or else the figure of a player start. */
export function getPlacedMesh(session: MapSession, doc: MapDocument, entity: Entity): PlacedMesh | null {
  const reference = getModelReference(doc, entity)
  const mesh = reference && getEntityMesh(session, reference)
  if (mesh) return { mesh, placement: reference.placement }
  if (!isPlayerStart(entity)) return null
  const cache = getMeshStore(session).getState()
  const { box, colour } = getClassAppearance(doc, getClassname(entity))
  const createFigure = (): EntityMesh => createEntityMesh(cache, createPlayerFigure(box, colour))
  const orientation = { yaw: getOrientation(doc, entity).yaw, pitch: 0, roll: 0 }
  return {
    mesh: cache.meshes.getOrInsertComputed(JSON.stringify([box, colour]), createFigure)!,
    placement: createOrientationTransform(orientation, getVector(entity, 'origin')),
  }
}

/** For a label, the file name of a model that is not drawn. A class's own model is named only if it is damaged. */
export function getUnloadedModelName(session: MapSession, doc: MapDocument, entity: Entity): string | null {
  const reference = getModelReference(doc, entity)
  if (!reference || getEntityMesh(session, reference)) return null
  const isNamed = reference.pathKey !== null || getModelErrors(session).has(getTextureKey(reference.path))
  return isNamed ? reference.path.slice(reference.path.lastIndexOf('/') + 1) : null
}

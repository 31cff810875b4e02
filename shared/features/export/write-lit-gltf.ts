import { Document, type Material, type Primitive, type Texture } from '@gltf-transform/core'
import { KHRMaterialsUnlit } from '@gltf-transform/extensions'
import type { LitMeshes } from './lit-meshes.ts'
import type { TextureVariant } from './lit-texture.ts'
import type { ExportMaterial } from './materials.ts'
import type { ExportMesh, ModelNode } from './model.ts'
import { addAccessor, addMaterial, addTexture, getIndexArrayType, writeNodes } from './write-gltf.ts'

/** Below a half, so that the lit and the fullbright texels of a face overlap and leave no gap. */
const FULLBRIGHT_CUTOFF = 0.45

/** As `writeGltf`, with materials that ignore the viewer's lights, and so without normals. */
export function writeLitGltf(nodes: readonly ModelNode[], litMeshes: LitMeshes): Promise<Uint8Array> {
  const gltf = new Document()
  const unlit = gltf.createExtension(KHRMaterialsUnlit).createUnlit()
  const textures = new Map<TextureVariant, Texture>()
  const materials = new Map<ExportMaterial, Map<TextureVariant, Material>>()

  function addVariantMaterial(source: ExportMaterial, variant: TextureVariant): Material {
    const name = source.texture + variant.suffix
    const texture = textures.getOrInsertComputed(variant, () => addTexture(gltf, name, variant.image))
    const material = addMaterial(gltf, source, texture).setName(name).setExtension(unlit.extensionName, unlit)
    return variant.isMasked ? material.setAlphaMode('MASK').setAlphaCutoff(FULLBRIGHT_CUTOFF) : material
  }

  const addPrimitives = (mesh: ExportMesh): Primitive[] =>
    Array.from(litMeshes.get(mesh)!, ([variant, { positions, uvs, colors, indices }]) => {
      const material = materials
        .getOrInsert(mesh.material, new Map())
        .getOrInsertComputed(variant, () => addVariantMaterial(mesh.material, variant))
      const colorAccessor = colors.length
        ? addAccessor(gltf, 'VEC3', new Uint16Array(colors)).setNormalized(true)
        : null
      return gltf
        .createPrimitive()
        .setMaterial(material)
        .setAttribute('POSITION', addAccessor(gltf, 'VEC3', new Float32Array(positions)))
        .setAttribute('TEXCOORD_0', addAccessor(gltf, 'VEC2', new Float32Array(uvs)))
        .setAttribute('COLOR_0', colorAccessor)
        .setIndices(addAccessor(gltf, 'SCALAR', getIndexArrayType(uvs.length / 2).from(indices)))
    })

  return writeNodes(gltf, nodes, addPrimitives, [KHRMaterialsUnlit])
}

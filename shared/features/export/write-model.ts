import type { ExportImages } from './images.ts'
import type { LitMeshes } from './lit-meshes.ts'
import type { ModelFiles, ModelFormat } from './model-files.ts'
import type { ModelNode } from './model.ts'

export interface ModelRequest {
  readonly format: ModelFormat
  readonly fileName: string
  readonly nodes: readonly ModelNode[]
  readonly images: ExportImages
}

/** `litMeshes` are for glTF only. */
export async function writeModel(
  { format, fileName, nodes, images }: ModelRequest,
  litMeshes?: LitMeshes,
): Promise<ModelFiles> {
  if (format === 'obj') return (await import('./write-obj.ts')).writeObj(nodes, images, fileName)
  const bytes = litMeshes
    ? await (await import('./write-lit-gltf.ts')).writeLitGltf(nodes, litMeshes)
    : await (await import('./write-gltf.ts')).writeGltf(nodes, images)
  return { bytes, library: null, images: [] }
}

interface ProvokingVertexExtension {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum
  provokingVertexWEBGL(convention: GLenum): void
}

/**
 * WebGL takes `flat` varyings from a primitive's last vertex, which Direct3D and Metal emulate slowly. Browsers offer
 * the extension only where the first is faster, so every `flat` varying must be equal at all vertices of a primitive.
 */
export function selectFirstProvokingVertex(context: WebGLRenderingContext | WebGL2RenderingContext): void {
  const extension = context.getExtension('WEBGL_provoking_vertex') as ProvokingVertexExtension | null
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL)
}

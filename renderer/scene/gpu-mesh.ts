import { EDGES } from './index-lists.ts'
import { VERTEX_SIZE, type MeshData } from './mesher.ts'

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT
const LIGHT_LOCATION = 4

/**
 * A mesh's buffers on the GPU. A frame draws hundreds of these, and three takes about 10 µs to prepare each object, so
 * it only sets up the material and these draw themselves. The attribute locations are those of `object.glsl`.
 */
export class GpuMesh {
  readonly #gl: WebGL2RenderingContext
  readonly #data: MeshData
  readonly #buffers: WebGLBuffer[] = []
  readonly #vertexArray: WebGLVertexArrayObject
  readonly #vertices: WebGLBuffer
  readonly #states: WebGLBuffer
  /** Exists only while the mesh is drawn lit. */
  #lightCoordinates: WebGLBuffer | null = null
  /** Where each index list starts in the one index buffer, in bytes. */
  readonly #offsets: number[] = []

  /** Like `draw`, it leaves its own vertex array bound. */
  constructor(gl: WebGL2RenderingContext, data: MeshData, states: Uint8Array) {
    this.#gl = gl
    this.#data = data
    this.#vertexArray = gl.createVertexArray()
    gl.bindVertexArray(this.#vertexArray)
    const attribute = (location: number, size: number, type: GLenum, stride = 0, offset = 0): void => {
      gl.enableVertexAttribArray(location)
      gl.vertexAttribPointer(location, size, type, false, stride, offset)
    }
    this.#vertices = this.#buffer(gl.ARRAY_BUFFER, data.vertices)
    attribute(0, 3, gl.FLOAT, VERTEX_SIZE * FLOAT_BYTES)
    attribute(3, 2, gl.FLOAT, VERTEX_SIZE * FLOAT_BYTES, 3 * FLOAT_BYTES)
    this.#buffer(gl.ARRAY_BUFFER, data.styles)
    attribute(1, 4, gl.UNSIGNED_BYTE)
    this.#states = this.#buffer(gl.ARRAY_BUFFER, states)
    attribute(2, 1, gl.UNSIGNED_BYTE)
    this.#buffer(gl.ELEMENT_ARRAY_BUFFER, data.indices)
    let offset = 0
    for (const size of data.listSizes) {
      this.#offsets.push(offset)
      offset += size * data.indices.BYTES_PER_ELEMENT
    }
  }

  /** Sends the vertices, or their states, again. */
  update(numbers: Float32Array | Uint8Array): void {
    const gl = this.#gl
    gl.bindBuffer(gl.ARRAY_BUFFER, numbers instanceof Float32Array ? this.#vertices : this.#states)
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, numbers)
  }

  /** Uploads two numbers for each vertex. Like `draw`, it leaves its own vertex array bound. */
  setLightCoordinates(coordinates: Float32Array): void {
    const gl = this.#gl
    gl.bindVertexArray(this.#vertexArray)
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#lightCoordinates ??= gl.createBuffer()))
    gl.bufferData(gl.ARRAY_BUFFER, coordinates, gl.DYNAMIC_DRAW)
    gl.enableVertexAttribArray(LIGHT_LOCATION)
    gl.vertexAttribPointer(LIGHT_LOCATION, 2, gl.FLOAT, false, 0, 0)
  }

  releaseLightCoordinates(): void {
    if (!this.#lightCoordinates) return
    // Deleting the buffer would not free it while the vertex array refers to it.
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#lightCoordinates)
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, 0, this.#gl.DYNAMIC_DRAW)
  }

  draw(list: number): void {
    const gl = this.#gl
    const { indices, listSizes } = this.#data
    const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT
    gl.bindVertexArray(this.#vertexArray)
    gl.drawElements(list >= EDGES ? gl.LINES : gl.TRIANGLES, listSizes[list]!, type, this.#offsets[list]!)
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#vertexArray)
    this.#gl.deleteBuffer(this.#lightCoordinates)
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer)
  }

  #buffer(target: GLenum, contents: ArrayBufferView): WebGLBuffer {
    const buffer = this.#gl.createBuffer()
    this.#gl.bindBuffer(target, buffer)
    this.#gl.bufferData(target, contents, this.#gl.STATIC_DRAW)
    this.#buffers.push(buffer)
    return buffer
  }
}

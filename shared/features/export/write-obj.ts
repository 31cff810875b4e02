import { getFileStem } from '../../base/file-kinds.ts'
import { formatNumber } from '../../base/numbers.ts'
import { sanitizePath } from '../../base/sanitize-path.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import { encodePng } from '../../formats/images/png.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getExportImageSize, type ExportImages } from './images.ts'
import type { ExportMaterial } from './materials.ts'
import { OBJ_SIGNATURE, type ModelFiles } from './model-files.ts'
import { collectMaterials, CORNER_SIZE, CORNER_TEXEL, FACE_CORNERS, MESH_FACE_SIZE, type ModelNode } from './model.ts'

const utf8 = getTextCodec('utf-8')

/** Readers split lines at blanks, and take `#` for a comment. */
const sanitizeObjName = (name: string): string => name.replaceAll(/[\s\p{Cc}\\]/gu, '_').replaceAll('#', '=') || '_'

const formatObjNumber = (value: number): string => formatNumber(Math.round(value * 1e6) / 1e6)

function formatMaterial(
  { texture, alpha, opacity }: ExportMaterial,
  name: string,
  paths: ReadonlyMap<string, string>,
): string {
  const path = paths.get(getTextureKey(texture))
  const lines = [`newmtl ${name}`, 'Kd 1 1 1', 'Ks 0 0 0', `d ${formatObjNumber(opacity)}`]
  if (path) lines.push(`map_Kd ${path}`)
  if (path && alpha !== 'opaque' && opacity === 1) lines.push(`map_d ${path}`)
  return `\n${lines.join('\n')}\n`
}

function assignMaterialNames(skins: readonly ExportMaterial[]): Map<ExportMaterial, string> {
  const namesakes = Map.groupBy(skins, ({ texture }) => sanitizeObjName(texture))
  return new Map(
    namesakes.entries().flatMap(([name, some]) => some.map((skin, at) => [skin, at ? `${name}.${at}` : name] as const)),
  )
}

/** Writes each distinct line of one kind once, and tells its number. */
function createLineTable(lines: string[]): { numberOf: (line: string) => number; forget: () => void } {
  const numbers = new Map<string, number>()
  let count = 0
  return {
    numberOf(line) {
      const known = numbers.get(line)
      if (known) return known
      lines.push(line)
      numbers.set(line, ++count)
      return count
    },
    forget: () => numbers.clear(),
  }
}

function formatObjects(
  nodes: readonly ModelNode[],
  names: ReadonlyMap<ExportMaterial, string>,
  pictures: ExportImages,
): string {
  const objects: string[] = []
  const lines: string[] = []
  // Faces share their corners, so that each object arrives in one piece.
  const positions = createLineTable(lines)
  const normals = createLineTable(lines)
  let uvCount = 0
  for (const { name, meshes } of nodes.filter((node) => node.meshes.length > 0)) {
    lines.push(`o ${sanitizeObjName(name)}`)
    positions.forget()
    for (const { material, faces, corners } of meshes) {
      const { width, height } = getExportImageSize(pictures, material.texture)
      lines.push(`usemtl ${names.get(material)}`)
      for (let face = 0, at = 0; face < faces.length; face += MESH_FACE_SIZE) {
        const normal = normals.numberOf(`vn ${formatTriple(faces, face)}`)
        let line = 'f'
        for (let left = faces[face + FACE_CORNERS]!; left > 0; left--, at += CORNER_SIZE) {
          // OBJ counts V from the bottom of the image.
          lines.push(
            `vt ${formatObjNumber(corners[at + CORNER_TEXEL]! / width)} ${formatObjNumber(1 - corners[at + CORNER_TEXEL + 1]! / height)}`,
          )
          line += ` ${positions.numberOf(`v ${formatTriple(corners, at)}`)}/${++uvCount}/${normal}`
        }
        lines.push(line)
      }
      objects.push(lines.splice(0).join('\n'))
    }
  }
  return objects.join('\n')
}

const formatTriple = (numbers: Float64Array, at: number): string =>
  `${formatObjNumber(numbers[at]!)} ${formatObjNumber(numbers[at + 1]!)} ${formatObjNumber(numbers[at + 2]!)}`

/** The OBJ file called `fileName`, its material library, and a folder of its images. Point entities are left out. */
export function writeObj(nodes: readonly ModelNode[], pictures: ExportImages, fileName: string): ModelFiles {
  const stem = sanitizeObjName(sanitizePath(sanitizeObjName(getFileStem(fileName))))
  const paths = new Map(
    pictures.keys().map((key) => [key, sanitizeObjName(sanitizePath(`${stem}_textures/${key}.png`))]),
  )
  const names = assignMaterialNames(collectMaterials(nodes))
  const materials = Array.from(names, ([skin, name]) => formatMaterial(skin, name, paths))
  return {
    bytes: utf8.encode(`${OBJ_SIGNATURE}mtllib ${stem}.mtl\n${formatObjects(nodes, names, pictures)}\n`.toWellFormed()),
    library: { path: `${stem}.mtl`, bytes: utf8.encode((OBJ_SIGNATURE + materials.join('')).toWellFormed()) },
    images: Array.from(pictures, ([key, image]) => ({ path: paths.get(key)!, bytes: encodePng(image) })),
  }
}

import type { MapDocument } from '#shared/document/document.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { transformObjects } from '#shared/edit/transform.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { createRotation } from '#shared/geometry/transforms.ts'
import { ZERO, type Vec3 } from '#shared/geometry/vec3.ts'

/** The map turned by 37° and then rounded to six decimals, as other editors would save it. */
export function rotateAndRoundMap(doc: MapDocument, axis: Vec3 = [0, 0, 1]): MapDocument {
  const result = transformObjects(
    doc,
    selectObjects(getAllObjectIds(doc)),
    createRotation(ZERO, axis, 37),
    false,
    'Turn',
  )
  if ('error' in result) throw new Error(result.error)
  const text = Buffer.from(serializeMap(result.doc)).toString('latin1')
  return readMap(
    Buffer.from(
      text.replaceAll(/-?\d+\.\d{7,}/g, (number) => Number(number).toFixed(6)),
      'latin1',
    ),
  )
}

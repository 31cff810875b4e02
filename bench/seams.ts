// Times Fix Seams in a fresh process: node bench/seams.ts MAP
import { readFileSync } from 'node:fs'
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { getFaceRefs, selectFaces } from '#shared/document/selection.ts'
import { commitFaces } from '#shared/edit/faces/commit.ts'
import { fixSeams } from '#shared/edit/faces/fix-seams.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { isTexturedFace } from '#shared/queries/seams.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { createTexelShift, transformTexels } from '#shared/texturing/texel-transform.ts'

const FACE_COUNT = 5000

const original = readMap(readFileSync(process.argv[2]!))
const refs = original.brushes
  .values()
  .flatMap((brush) => getFaceRefs(brush).filter(({ face }) => isTexturedFace(original, brush, face)))
  .slice(0, FACE_COUNT)
const selection = selectFaces(refs)
// Each face gets a shift of its own, so that every joint is a seam.
const shifts = refs.map((ref, index) => ({
  ...ref,
  projection: transformTexels(resolveFace(original, ref).projection, createTexelShift([index % 97, index % 89])),
}))
const shifted = commitFaces(original, selection, 'Shift Texture', shifts)
if ('error' in shifted) throw new Error(shifted.error)
const { doc } = shifted
const { index } = runToCompletion(buildDocumentIndexTask(doc))

const start = performance.now()
const result = fixSeams(doc, selection, new VisibleAreaQuery(doc, index), () => ({ width: 128, height: 128 }), refs[0])
if ('error' in result) throw new Error(result.error)
console.log(
  JSON.stringify({ [`Fix Seams on ${refs.length.toLocaleString('en')} faces, ms`]: performance.now() - start }),
)

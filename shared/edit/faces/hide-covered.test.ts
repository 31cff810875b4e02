import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getFaces, getTextureName } from '../../document/brush.ts'
import { getOwner } from '../../document/document.ts'
import { getClassname } from '../../document/entity.ts'
import { isOmitted } from '../../document/group-tree.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { getProfile } from '../../games/profiles.ts'
import { normalize } from '../../geometry/vec3.ts'
import { getBrushContents, isBlocking } from '../../queries/contents.ts'
import { computeVisibility, NO_OVERRIDES } from '../../queries/visibility.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { formatSlab } from '../../testing/room-maps.ts'
import { buildSpatialIndex, roundTripResult } from '../../testing/texels.ts'
import { hideFaces, planHideCoveredFaces } from './hide-covered.ts'

const createPlan = (doc, selection = EMPTY_SELECTION) =>
  planHideCoveredFaces(doc, selection, buildSpatialIndex(doc), computeVisibility(doc, NO_OVERRIDES))
const hideCovered = (doc) => roundTripResult(hideFaces(doc, EMPTY_SELECTION, createPlan(doc).faces))
const formatValveCube = (x) => formatCube(x, FACE_ENDS[220])
const formatGroup = (id, type, keys, ...brushes) =>
  formatEntityBlock('func_group', `"_tb_type" "_tb_${type}"\n"_tb_name" "G"\n"_tb_id" "${id}"\n`, keys, ...brushes)

const GAMES = [
  { header: '', dialect: '510', noDraw: 'special/nodraw', others: ['liquids/!water', 'special/sky', 'special/clip'] },
  { header: '// Game: Half-Life\n', dialect: '220', noDraw: 'NULL', others: ['!water', 'SKY', 'CLIP', '{grate'] },
  { header: '// Game: Quake\n', dialect: '220', noDraw: 'skip', others: ['*water', 'sky1', 'clip', '{grate'] },
]

test.for(GAMES)('two faces that cover each other get $noDraw', ({ header, dialect, noDraw }) => {
  const cubes = [0, 64].map((x) => formatCube(x, FACE_ENDS[dialect]))
  const doc = hideCovered(parseMapText(header + formatEntityBlock('worldspawn', ...cubes)))
  const hidden = doc.brushes.values().map((brush) => getFaces(brush).map(({ texture }) => texture))
  expect(hidden).toEqual([1, 0].map((face) => Array(6).fill('wall').with(face, noDraw)))
  expect(createPlan(doc).faces).toEqual([])
})

test('duplicate brushes keep all their faces', () => {
  expect(createPlan(parseMapText(formatEntityBlock('worldspawn', formatCube(), formatCube()))).faces).toEqual([])
})

test('only the selection changes, though any brush covers', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(0), formatCube(64)))
  expect(createPlan(doc, selectObjects([2])).faces).toEqual([{ brush: 2, face: 0 }])
})

test('locked brushes and linked groups cover, and do not change', () => {
  const link = '"_tb_linked_group_id" "{a}"\n'
  const doc = parseMapText(
    formatEntityBlock('worldspawn', formatValveCube(0)) +
      formatGroup(1, 'layer', '"_tb_layer_locked" "1"\n', formatValveCube(64)) +
      formatGroup(2, 'group', link, formatValveCube(-64)) +
      formatGroup(3, 'group', link, formatValveCube(512)),
  )
  expect(createPlan(doc)).toEqual({ faces: [0, 1].map((face) => ({ brush: 1, face })), skippedCount: 2 })
})

test('a face that shows through the no-draw faces of several brushes stays', () => {
  const formatDetail = (x, textures) =>
    formatSlab([x, 0, 0], [x + 64, 64, 64], { head: '"BRUSHFLAGS" "DETAIL"\n', textures })
  const findFaces = (lastTexture) => {
    const row = [
      formatCube(0),
      formatDetail(64, ['wall', 'special/nodraw', 'wall']),
      formatDetail(128, ['special/nodraw', lastTexture, 'wall']),
    ]
    return createPlan(parseMapText(formatEntityBlock('worldspawn', ...row)), selectObjects([1])).faces
  }
  expect(findFaces('wall')).toEqual([{ brush: 1, face: 1 }])
  expect(findFaces('special/nodraw')).toEqual([])
})

test('a Quake 2 map is refused', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake2)))
  expect(createPlan(doc).error).toMatch(/glass or liquid/)
})

const OWNERS = [
  ['func_detail'],
  ['func_door'],
  ['func_illusionary'],
  ['func_wall', '"rendermode" "2"\n"renderamt" "99"\n'],
  ['func_group', '"_tb_type" "_tb_layer"\n"_tb_name" "G"\n"_tb_id" "1"\n"_tb_layer_omit_from_export" "1"\n'],
]

const arbitraryTriple = (min, max) => fc.tuple(...Array(3).fill(fc.integer({ min, max })))
const arbitraryBrush = fc.record({
  min: arbitraryTriple(0, 2),
  size: arbitraryTriple(1, 2),
  // Negative indices select the world, and an ordinary texture.
  ownerIndex: fc.integer({ min: -4, max: OWNERS.length - 1 }),
  textureIndex: fc.integer({ min: -8, max: 3 }),
  noDrawFace: fc.integer({ min: -12, max: 5 }),
})

function createRandomMap({ header, dialect, noDraw, others }, brushes) {
  const formatBrushes = (ownerIndex) =>
    brushes
      .filter((brush) => Math.max(-1, brush.ownerIndex) === ownerIndex)
      .map(({ min, size, textureIndex, noDrawFace }) => {
        const texture = others[textureIndex] ?? 'wall'
        const textures = Array.from({ length: 6 }, (_, face) => (face === noDrawFace ? noDraw : texture))
        return formatSlab(
          min,
          min.map((value, axis) => value + size[axis]),
          { dialect, textures },
        )
      })
  const entities = OWNERS.map((owner, index) => formatEntityBlock(...owner, ...formatBrushes(index)))
  return parseMapText(header + formatEntityBlock('worldspawn', ...formatBrushes(-1)) + entities.join(''))
}

/** The drawn faces that a ray meets up to the first opaque one. `isCompiled` selects the brushes that are present. */
function traceDrawnFaces(doc, index, ray, isCompiled) {
  const noDraw = getProfile(doc).textures.toolNames.nodraw
  const hits = []
  let end = Infinity
  for (const { id, face, distance } of index.findAllHits(ray, isCompiled)) {
    const brush = doc.brushes.get(id)
    const texture = getTextureName(brush, face)
    if (distance > end + 1e-9) break
    if (texture !== noDraw) hits.push([id, face, texture])
    const isOpaque = texture === 'wall' && getClassname(getOwner(doc, brush)) !== 'func_wall'
    if (isOpaque || isBlocking(doc, brush, 'void')) end = distance
  }
  return hits
}

test('hiding changes nothing that a ray sees, with doors open or shut, and nothing that a brush blocks', async () => {
  let hiddenCount = 0
  const rays = Array.from({ length: 300 }, (_, step) => {
    const target = [0.7548, 0.5698, 0.4142].map((ratio) => ((step * ratio + 0.01) % 1) * 4)
    const direction = normalize([Math.cos(step), Math.sin(step), Math.sin(step * 0.37 + 1)])
    return { origin: target.map((value, axis) => value - direction[axis] * 20), direction }
  })
  await forAll(
    [fc.constantFrom(...GAMES), fc.array(arbitraryBrush, { minLength: 6, maxLength: 14 })],
    (game, brushes) => {
      const before = createRandomMap(game, brushes)
      const after = hideCovered(before)
      hiddenCount += createPlan(before).faces.length
      const index = buildSpatialIndex(before)
      const getOwnerClass = (id) => getClassname(getOwner(before, before.brushes.get(id)))
      for (const isPresent of [
        () => true,
        (id) => getOwnerClass(id) !== 'func_door',
        (id) => getOwnerClass(id) === 'func_door',
      ]) {
        const isCompiled = (id) => before.brushes.get(id) !== undefined && !isOmitted(before, id) && isPresent(id)
        const traceAll = (doc) => JSON.stringify(rays.map((ray) => traceDrawnFaces(doc, index, ray, isCompiled)))
        expect(traceAll(after)).toBe(traceAll(before))
      }
      const describeBrushes = (doc) =>
        doc.brushes
          .values()
          .map((brush) => [
            getBrushContents(doc, brush),
            getBrushSolid(doc, brush).box,
            ...['void', 'player', 'light', 'sight'].map((thing) => isBlocking(doc, brush, thing)),
          ])
      expect(describeBrushes(after)).toEqual(describeBrushes(before))
    },
    60,
  )
  expect(hiddenCount).toBeGreaterThan(100)
})

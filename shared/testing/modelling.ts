import { expect } from 'vitest'
import { findEditFaults, getChangedBrushes, getTotalVolume } from '../../scripts/modelling-faults.ts'
import { getFaces } from '../document/brush.ts'
import { selectObjects } from '../document/selection.ts'
import { buildBrushSolid } from '../document/solids.ts'
import { getBoxSides } from '../geometry/plane.ts'
import { FACE_ENDS, formatEntityBlock, parseMapText } from './map-text.ts'

export { getChangedBrushes, getTotalVolume }

export const FACE_DEFAULTS = { texture: 'new', scale: 1 }
export const selectIds = (...list) => selectObjects(list)

/** Faces of `formatBoxBrush`, each of which has its own name for a texture. */
export const SIDE_NAMES = ['west', 'east', 'south', 'north', 'bottom', 'top']
export const getSideRef = (brush, name) => ({ brush, face: SIDE_NAMES.indexOf(name) })

const AXES = ['0 1 0 0 ] [ 0 0 -1', '1 0 0 0 ] [ 0 0 -1', '1 0 0 0 ] [ 0 -1 0']

/** A brush between two corners, which are written `x y z`. Its numbers end in `.0`, as the editor's own never do. */
export function formatBoxBrush(from, to, { dialect = '510', prefix = '' } = {}) {
  const faces = getBoxSides({ min: parsePoint(from), max: parsePoint(to) }).map((points, face) => {
    const end = FACE_ENDS[dialect].replace('wall', prefix + SIDE_NAMES[face]).replace(AXES[2], AXES[face >> 1])
    return `${points.map((corner) => `( ${corner.map((value) => value.toFixed(1)).join(' ')} )`).join(' ')} ${end}\n`
  })
  return `{\n${faces.join('')}}\n`
}

export const parsePoint = (text) => text.split(' ').map(Number)
export const parsePoints = (...texts) => texts.map(parsePoint)
export const CUBE = formatBoxBrush('0 0 0', '64 64 64')

/** A map whose world holds the brushes, with ids from 1. */
export const createWorld = (...brushes) => parseMapText(formatEntityBlock('worldspawn', ...brushes))

/** The transaction, once it is known to be no refusal and to have none of the faults that an edit of `doc` can have. */
export function expectValidEdit(doc, result) {
  expect(result.error).toBeUndefined()
  expect(findEditFaults(doc, result)).toEqual([])
  return result
}

export const formatBounds = ({ min, max }) => `${min.join(' ')} to ${max.join(' ')}`
export const getCreatedBounds = (transaction) =>
  getChangedBrushes(transaction).map((brush) => formatBounds(buildBrushSolid(brush).box))
export const getTextureNames = (brush) => getFaces(brush).map(({ texture }) => texture)
export const getVertices = (brush) => buildBrushSolid(brush).getMesh().vertices

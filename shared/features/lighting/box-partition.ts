// Splits a list of boxes in two, by the surface area heuristic.
const BIN_COUNT = 8

const binBounds = new Float64Array(BIN_COUNT * 6)
const binCounts = new Int32Array(BIN_COUNT)
const upperCosts = new Float64Array(BIN_COUNT)
const sweep = new Float64Array(6)
/** Positions along an axis are twice a box's centre. */
const bins = { start: 0.5, size: 0.5 }
const best = { cost: 0.5, axis: 0, position: 0.5 }

export function uniteBounds(target: Float64Array, targetOffset: number, source: Float64Array, offset: number): void {
  for (let axis = 0; axis < 3; axis++) {
    target[targetOffset + axis] = Math.min(target[targetOffset + axis]!, source[offset + axis]!)
    target[targetOffset + axis + 3] = Math.max(target[targetOffset + axis + 3]!, source[offset + axis + 3]!)
  }
}

export function clearBounds(target: Float64Array, offset: number): void {
  target[offset] = target[offset + 1] = target[offset + 2] = Infinity
  target[offset + 3] = target[offset + 4] = target[offset + 5] = -Infinity
}

function getSweepArea(): number {
  const x = sweep[3]! - sweep[0]!
  const y = sweep[4]! - sweep[1]!
  const z = sweep[5]! - sweep[2]!
  return x * y + y * z + z * x
}

const getPosition = (bounds: Float64Array, slot: number, axis: number): number =>
  bounds[slot * 6 + axis]! + bounds[slot * 6 + axis + 3]!

function fitBins(bounds: Float64Array, slots: number[], start: number, end: number, axis: number): void {
  let low = Infinity
  let high = -Infinity
  for (let index = start; index < end; index++) {
    const position = getPosition(bounds, slots[index]!, axis)
    low = Math.min(low, position)
    high = Math.max(high, position)
  }
  bins.start = low
  bins.size = ((high - low) * 1.0001) / BIN_COUNT
}

function fillBins(bounds: Float64Array, slots: number[], start: number, end: number, axis: number): void {
  for (let bin = 0; bin < BIN_COUNT; bin++) binCounts[bin] = 0
  for (let index = start; index < end; index++) {
    const bin = ((getPosition(bounds, slots[index]!, axis) - bins.start) / bins.size) | 0
    if (binCounts[bin]!++ === 0) clearBounds(binBounds, bin * 6)
    uniteBounds(binBounds, bin * 6, bounds, slots[index]! * 6)
  }
}

/** Replaces `best` if a boundary between the bins costs less. */
function compareSplits(axis: number): void {
  clearBounds(sweep, 0)
  for (let bin = BIN_COUNT - 1, count = 0; bin > 0; bin--) {
    if (binCounts[bin]) uniteBounds(sweep, 0, binBounds, bin * 6)
    upperCosts[bin] = getSweepArea() * (count += binCounts[bin]!)
  }
  clearBounds(sweep, 0)
  for (let bin = 0, count = 0; bin < BIN_COUNT - 1; bin++) {
    if (binCounts[bin] === 0) continue
    uniteBounds(sweep, 0, binBounds, bin * 6)
    const cost = getSweepArea() * (count += binCounts[bin]!) + upperCosts[bin + 1]!
    if (cost >= best.cost) continue
    best.cost = cost
    best.axis = axis
    best.position = bins.start + bins.size * (bin + 1)
  }
}

/** Reorders `slots` from `start` to `end`. Returns where the second part begins; `start` if all centres are equal. */
export function partitionSlots(bounds: Float64Array, slots: number[], start: number, end: number): number {
  best.cost = Infinity
  best.position = -Infinity
  for (let axis = 0; axis < 3; axis++) {
    fitBins(bounds, slots, start, end, axis)
    if (bins.size < 1e-4) continue
    fillBins(bounds, slots, start, end, axis)
    compareSplits(axis)
  }
  let middle = start
  for (let index = start; index < end; index++) {
    const slot = slots[index]!
    if (getPosition(bounds, slot, best.axis) >= best.position) continue
    slots[index] = slots[middle]!
    slots[middle++] = slot
  }
  return middle
}

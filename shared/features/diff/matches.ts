import type { Id } from '../../document/id-table.ts'
import type { MatchConfidence } from './pairing.ts'

/** Which object of an earlier map is which of a later one. */
export class ObjectMatches {
  readonly #afterIds = new Map<Id, Id>()
  readonly #beforeIds = new Map<Id, Id>()
  readonly #confidences = new Map<Id, MatchConfidence>()

  getAfterId(before: Id): Id | undefined {
    return this.#afterIds.get(before)
  }

  getBeforeId(after: Id): Id | undefined {
    return this.#beforeIds.get(after)
  }

  getConfidence(before: Id): MatchConfidence {
    return this.#confidences.get(before) ?? 'sure'
  }

  /** Each of the two gives up any partner that it had. */
  pair(before: Id, after: Id, certainty: MatchConfidence = 'sure'): void {
    this.unpair(before)
    const rival = this.#beforeIds.get(after)
    if (rival !== undefined) this.unpair(rival)
    this.#afterIds.set(before, after)
    this.#beforeIds.set(after, before)
    if (certainty !== 'sure') this.#confidences.set(before, certainty)
  }

  unpair(before: Id): void {
    const after = this.#afterIds.get(before)
    if (after === undefined) return
    this.#beforeIds.delete(after)
    this.#afterIds.delete(before)
    this.#confidences.delete(before)
  }

  dropGuesses(): void {
    for (const [before, certainty] of this.#confidences) if (certainty === 'guess') this.unpair(before)
  }
}

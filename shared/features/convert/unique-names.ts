import { getTextureKey } from '../../games/texture-names.ts'

export interface NameRequest {
  /** In the source map. Names with the same `getTextureKey` are one texture. */
  readonly name: string
  readonly requested: string
}

const DIGEST_LENGTH = 3

/** The frames of an animation differ only in the character after the sign, and must still do so. */
const stripFrame = (key: string): string => key.replace(/(?<=(?:^|\/)[+-])\w(?=[^/]*$)/, '')

function computeDigest(text: string): string {
  let hash = 0
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0
  return hash.toString(36).padStart(DIGEST_LENGTH, '0').slice(-DIGEST_LENGTH)
}

/**
 * For each request, a name of at most `maxLength` characters that no other texture gets. One that is too long or taken
 * is cut, and ends in a digest of the source name, so that a texture gets the same name in every map and paste.
 */
export function assignUniqueNames(requests: readonly NameRequest[], maxLength: number): string[] {
  const ownerKeys = new Map<string, string>()
  const claimName = (candidate: string, key: string): boolean =>
    candidate.length <= maxLength && ownerKeys.getOrInsert(getTextureKey(candidate), key) === key
  const sorted = requests.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
  // A name that needs no change has the first claim.
  for (const { name, requested } of [...sorted.filter(({ name, requested }) => name === requested), ...sorted])
    claimName(requested, getTextureKey(name))

  function assignName({ name, requested }: NameRequest): string {
    const key = getTextureKey(name)
    let candidate = requested
    for (let attempt = 0; !claimName(candidate, key); attempt++) {
      const suffix = `${computeDigest(stripFrame(key))}${attempt ? attempt.toString(36) : ''}`
      candidate = `${requested.slice(0, maxLength - suffix.length - 1)}_${suffix}`
    }
    return candidate
  }
  const assigned = new Map(sorted.map((request) => [request, assignName(request)]))
  return requests.map((request) => assigned.get(request)!)
}

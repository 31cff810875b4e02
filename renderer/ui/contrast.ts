import { Color } from 'three'

/** WCAG's minimum for text, since a line of one pixel is as thin as a letter's stroke. */
const MIN_CONTRAST_RATIO = 4.5
const FLARE = 0.05
/** The relative luminance that has equal contrast with black and with white. */
const MIDDLE_LUMINANCE = 0.179

const getLuminance = ({ r, g, b }: Color): number => 0.2126 * r + 0.7152 * g + 0.0722 * b

/** `colour`, lightened or darkened just enough to have `MIN_CONTRAST_RATIO` against `background`. All are 0xRRGGBB. */
export function ensureContrast(colour: number, background: number): number {
  const linear = new Color(colour)
  const [luminance, backgroundLuminance] = [getLuminance(linear), getLuminance(new Color(background))]
  if (backgroundLuminance < MIDDLE_LUMINANCE) {
    const min = (backgroundLuminance + FLARE) * MIN_CONTRAST_RATIO - FLARE
    return luminance >= min ? colour : linear.lerp(new Color(0xffffff), (min - luminance) / (1 - luminance)).getHex()
  }
  const max = (backgroundLuminance + FLARE) / MIN_CONTRAST_RATIO - FLARE
  return luminance <= max ? colour : linear.multiplyScalar(max / luminance).getHex()
}

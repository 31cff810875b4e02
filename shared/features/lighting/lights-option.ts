import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getProperty } from '../../document/entity.ts'
import { RadOptions } from '../../games/lighting/rad-options.ts'

/** The `.rad` file that `-lights` names, in worldspawn's `rad_options` or else in `compilerArguments`. */
export function getLightsOption(doc: MapDocument, compilerArguments: readonly string[]): string | null {
  const world = getWorldspawn(doc)
  return new RadOptions(world && getProperty(world, 'rad_options'), compilerArguments).getText('-lights') ?? null
}

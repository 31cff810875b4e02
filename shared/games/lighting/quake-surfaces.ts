// The lighting keys of Quake's brush entities, `func_group` and `func_detail` included.
import { scale, ZERO } from '../../geometry/vec3.ts'
import { QUAKE_SOLIDITY } from '../quake/brushes.ts'
import type { LightEntity, SurfaceRules } from './light-model.ts'
import { readClampedNumber, readColor, readEntityKeys, readFlag, readNumber, type KeyTable } from './quake-keys.ts'
import type { QuakeSettings } from './quake-settings.ts'

const DEFAULT_PHONG_ANGLE = 89
const ILLUSIONARY_DETAIL = 'func_detail_illusionary'

function readSmoothAngle(keys: KeyTable, settings: QuakeSettings): number {
  if (!readFlag(settings.keys, 'phong', true)) return 0
  const readInherited = (name: string): number => readNumber(keys, name, readNumber(settings.worldKeys, name))
  const isSmoothed = readInherited('phong') !== 0 || readNumber(keys, 'phong_group') !== 0
  return Math.min(360, Math.max(0, readInherited('phong_angle') || (isSmoothed ? DEFAULT_PHONG_ANGLE : 0)))
}

export function readQuakeSurface(owner: LightEntity, settings: QuakeSettings): SurfaceRules {
  const keys = readEntityKeys(owner)
  const ownMinLevel = readNumber(keys, 'minlight')
  const minLight =
    ownMinLevel > settings.minLightLevel
      ? scale(readColor(keys, 'minlight_color', settings.minLightColor), ownMinLevel)
      : scale(settings.minLightColor, settings.minLightLevel)
  const smoothAngle = readSmoothAngle(keys, settings)
  const isMerged = QUAKE_SOLIDITY.worldClasses.test(owner.classname)
  const castsShadows = QUAKE_SOLIDITY.castsShadows((key) => owner.getNumbers(key)[0] ?? 0, isMerged, owner.classname)
  const ignoresLights = readFlag(keys, 'lightignore')
  return {
    shadows: castsShadows ? 'all' : !isMerged && readNumber(keys, 'shadowself') > 0 ? 'self' : 'none',
    isWorld: isMerged && owner.classname !== ILLUSIONARY_DETAIL,
    minLight: ownMinLevel === -1 ? ZERO : minLight,
    smoothAngle,
    concaveSmoothAngle: readClampedNumber(keys, 'phong_angle_concave', 0, 0, 360) || smoothAngle,
    smoothsByArea: true,
    smoothGroup: readNumber(keys, 'phong_group'),
    receivesOcclusion: readNumber(keys, 'dirt') !== -1,
    ignoresLights,
    reflectsLight: castsShadows && !ignoresLights && readNumber(keys, 'bounce') !== -1,
    // The key is in bytes at the default `_range` of 0.5.
    maxLight: 2 * Math.max(0, readNumber(keys, 'maxlight') || readNumber(settings.keys, 'maxlight')) || undefined,
    saturation: readClampedNumber(keys, 'lightcolorscale', 1, 0, 1),
  }
}

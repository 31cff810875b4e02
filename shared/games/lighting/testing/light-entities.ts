import type { Vec3 } from '../../../geometry/vec3.ts'
import type { LightEntity } from '../light-model.ts'

export type Keys = Record<string, string>

export function createEntity(classname: string, keys: Keys = {}, origin: Vec3 = [0, 0, 0]): LightEntity {
  return {
    id: 1,
    classname,
    origin,
    keys: Object.entries(keys).map(([key, value]) => ({ key, value })),
    getText: (key) => keys[key],
    getNumbers: (key) => keys[key]?.split(' ').map(Number) ?? [],
  }
}

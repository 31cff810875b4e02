import { getClassname, getProperty, withProperty, type Entity } from '../../document/entity.ts'

export const TEAM_KEY = 'goal_no'

/** By team number, as `goal_no` and `skin` have it. */
const STAND_MODELS: Readonly<Record<string, string>> = {
  1: 'models/ctf_flag_stand_mi6.mdl',
  2: 'models/ctf_flag_stand_phoenix.mdl',
}

/** Gives one of Nightfire's flags or bases the colours and the stand of its team. A model of the mapper's own stays. */
export function applyTeamColours(entity: Entity): Entity {
  const team = getProperty(entity, TEAM_KEY) ?? ''
  if (!/^item_ctf(?:flag|base)$/i.test(getClassname(entity)) || !Object.hasOwn(STAND_MODELS, team)) return entity
  const coloured = withProperty(entity, 'skin', team)
  const hasStand = Object.values(STAND_MODELS).includes(getProperty(entity, 'model')?.toLowerCase() ?? '')
  return hasStand ? withProperty(coloured, 'model', STAND_MODELS[team]!) : coloured
}

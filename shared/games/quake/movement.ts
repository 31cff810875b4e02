import { COMMON_MOVEMENT, type MovementRules } from '../movement-rules.ts'

export const QUAKE_MOVEMENT: MovementRules = {
  ...COMMON_MOVEMENT,
  eyeHeight: 22,
  crouch: null,
  jumpSpeed: 270,
  forwardSpeed: 200,
  sideSpeed: 350,
  speedKeyFactor: 2,
  swimSpeedFactor: 0.7,
  ladderSpeed: null,
  hasSkinContents: false,
  nonSolidClasses: [{ classes: /^func_episodegate$/i }],
  teleporter: { originHeight: 27, exitSpeed: 300, noPlayersFlag: 0, isDisabledByName: true },
  pusher: { setsVelocity: true, defaultSpeed: 1000, speedFactor: 10, startsOffFlag: 0 },
}

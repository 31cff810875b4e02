import { COMMON_CLASSES, createClassPattern, type ConversionRules } from '../conversion-rules.ts'

const OWN_CLASSES = `light_(?!surface|shadow|bounce).+ air_bubbles
  info_(notnull|player_start2) trap_(spike)?shooter trigger_(onlyregistered|secret|setskill)
  func_(detail_.+|door_secret|episodegate|bossgate) misc_(fireball|explobox2?|teleporttrain)
  ambient_(drip|drone|comp_hum|(flouro|light)_buzz|suck_wind|swamp[12]|thunder)
  item_(cells|rockets|shells|spikes|health|sigil|key[12]|armor(1|2|inv)|artifact_.+)
  weapon_(supershotgun|(super)?nailgun|(grenade|rocket)launcher|lightning)
  monster_(army|dog|ogre|(hell_)?knight|wizard|demon1|shambler|boss|enforcer|shalrath|tarbaby|fish|oldone)
  func_(group|detail) info_player_coop trigger_monsterjump monster_zombie monster_ogre_marksman item_weapon
  func_illusionary_visblocker misc_(external_map|noisemaker) testplayerstart event_lightning viewthing`

export const QUAKE_CONVERSION: ConversionRules = {
  family: 'idTech',
  stockClasses: createClassPattern(COMMON_CLASSES, OWN_CLASSES),
  nearestClasses: [],
  ownKeys: /^(?:worldtype|fog|_(?:phong|dirt|bounce|sun|shadow|deviance|samples|anglesense|surface|minlight_)\w*)$/i,
  implicitValues: {
    func_door: { wait: 3, lip: 8, dmg: 2 },
    trigger_hurt: { dmg: 5 },
    trigger_push: { speed: 1000 },
  },
  pushSpeedFactor: 10,
  prefersAngleKey: true,
  allowsEscapedQuotes: true,
}

import {
  COMMON_CLASSES,
  createClassPattern,
  GOLD_SRC_CLASSES,
  GOLD_SRC_IMPLICIT_VALUES,
  type ConversionRules,
} from '../conversion-rules.ts'

const OWN_CLASSES = `entity_light env_(fog|rain|snow) (enemy|npc)_.+ info_ctf(spawn(_powerup)?|detect) particle_emitter
  item_(generic|breakable|grappletarget|armor_(plate|vest)|ctf.+)
  (weapon|ammo)_(bondmine|commando|(flash|frag|smoke)grenade|(grenade|rocket)launcher|kowloon|mp9|pdw90|raptor|up11)
  weapon_(frinesi|grapple|l96a1(_winter)?|lighter|minigun|mp9_silenced|pda|pen|pp9|qworm|ronin|taser|watch|dukes|laserrifle)
  ammo_(darts|mini|p99|shotgun|sniper) ambient_lightning ctf_hudicon cycler_prdroid gadget_nightvision virtual_.+ weaponbag
  env_(deathcamera|scoring|virtualexplosion) multi_kill_manager physics_lantern
  func_(balancebeam|climbable|huggable|handoverhand|ledgehang|ropeclimb|(modeltrain|character|pathtruck_|pathvehicle_)clip)
  info_(aievent|camera(_(view)?node)?|picture_target|rain|snow) item_((drive|laser|lock)target|key|padlock|scubasuit|space_suit)
  trigger_(acfiremissile|bit(_counter)?|bond(moment|secret)|change(character|levelicon|sequence)|end(cinematic|game))
  trigger_(hudmessage|music|objective|pathcamera|playerfreeze|playmovie|random|sneak|to_first|togglehud|ctfscore|eject)
  ammo_pp9 character(maker|_.+) env_(beverage|debris|drawwater|lightning) func_(mortar_field|rain|snow)
  info_(characterguntarget|drive_target) item_(antidote|battery|explosive|genericfalling|model_follow)
  monster(maker|_furniture|_generic|_koi)`

export const NIGHTFIRE_CONVERSION: ConversionRules = {
  family: 'goldSrc',
  stockClasses: createClassPattern(COMMON_CLASSES, GOLD_SRC_CLASSES, OWN_CLASSES),
  nearestClasses: [
    [/^func_detail_illusionary$/i, 'func_illusionary'],
    [/^func_detail_/i, 'func_detail'],
  ],
  ownKeys: /^(?:sky(?:dome|terrain|ocean|cloud\w+|lightning)|missionname|overbright|defaultctf|fixedlight)$/i,
  implicitValues: GOLD_SRC_IMPLICIT_VALUES,
  pushSpeedFactor: 1,
  prefersAngleKey: false,
  allowsEscapedQuotes: false,
}

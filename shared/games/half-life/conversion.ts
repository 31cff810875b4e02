import {
  COMMON_CLASSES,
  createClassPattern,
  GOLD_SRC_CLASSES,
  GOLD_SRC_IMPLICIT_VALUES,
  type ConversionRules,
} from '../conversion-rules.ts'

const OWN_CLASSES = `env_(beverage|bubbles|funnel) func_mortar_field info_(bigmomma|texlights) monstermaker weaponbox xen_.+
  item_(airtank|antidote|battery|healthkit|suit) ammo_(9mm(clip|ar|box)|argrenades|buckshot|357|(rpg|gauss)clip|crossbow)
  weapon_(crowbar|9mm(handgun|ar)|357|shotgun|rpg|gauss|crossbow|egon|tripmine|satchel|handgrenade|snark|hornetgun)
  monster_(alien_.+|apache|babycrab|barnacle|barney|bigmomma|bullchicken|cockroach|furniture|gargantua|generic|gman)
  monster_(headcrab|houndeye|human_.+|ichthyosaur|leech|(mini)?turret|nihilanth|osprey|(sitting_)?scientist|sentry)
  monster_(snark|tentacle|tripmine|.+_dead)
  func_(group|detail) info_player_coop trigger_monsterjump monster_zombie env_lightning
  weapon_(glock|python|mp5) ammo_((glock|mp5|egon)clip|mp5grenades) light_(surface|shadow|bounce)
  monster_(bloater|grunt_repel|rat|handgrenade|satchel(charge)?|flyer(_flock)?|vortigaunt)
  info_(hullshape|minlights|smoothvalue|translucent|angularfade|chopscale|compile_parameters|leaf|portal)
  info_(overview_point|sunlight)`

export const HALF_LIFE_CONVERSION: ConversionRules = {
  family: 'goldSrc',
  stockClasses: createClassPattern(COMMON_CLASSES, GOLD_SRC_CLASSES, OWN_CLASSES),
  nearestClasses: [
    [/^func_detail_illusionary$/i, 'func_illusionary'],
    [/^func_detail_/i, 'func_detail'],
  ],
  ownKeys: /^skyname$/i,
  implicitValues: GOLD_SRC_IMPLICIT_VALUES,
  pushSpeedFactor: 1,
  prefersAngleKey: false,
  allowsEscapedQuotes: true,
}

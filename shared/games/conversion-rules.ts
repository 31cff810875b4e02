/** What a conversion must know about a game's entities, as its source or as its target. */
export interface ConversionRules {
  /** Games of one family give the same meaning to spawnflags, and to the `origin` of a brush entity. */
  readonly family: 'idTech' | 'goldSrc'
  /** The classes of the game as it shipped, and of its usual compilers. */
  readonly stockClasses: RegExp
  /** For classes of other games that it lacks, its nearest one. The first match applies. */
  readonly nearestClasses: readonly (readonly [RegExp, string])[]
  /** Keys that only this game, or its compilers, read. */
  readonly ownKeys: RegExp
  /** By class in lower case, the values that the game uses for keys that are missing or 0. */
  readonly implicitValues: Readonly<Record<string, Readonly<Record<string, number>>>>
  /** The velocity that a `trigger_push` gives, in units per second, for each unit of its `speed`. */
  readonly pushSpeedFactor: number
  /** Whether a yaw alone is written as `angle`, and a camera's angles as `mangle`. Else all are `angles`. */
  readonly prefersAngleKey: boolean
  /** Whether the compiler reads `\"` inside a value. */
  readonly allowsEscapedQuotes: boolean
}

/** Each word of `lists` is a pattern for whole class names. */
export const createClassPattern = (...lists: string[]): RegExp =>
  new RegExp(`^(?:${lists.join(' ').split(/\s+/).join('|')})$`, 'i')

export const COMMON_CLASSES = `worldspawn light path_corner info_(null|intermission|player_(start|deathmatch)|teleport_destination)
  func_(wall|illusionary|door|button|train|plat)
  trigger_(once|multiple|relay|teleport|push|hurt|counter|changelevel)`

export const GOLD_SRC_CLASSES = `light_(spot|environment) ambient_generic (ai)?scripted_sequence scripted_sentence
  button_target cycler(_sprite|_weapon|_wreckage)? gibshooter infodecal info_(landmark|node|node_air|target) speaker
  env_(beam|blood|explosion|fade|global|glow|laser|message|render|shake|shooter|sound|spark|sprite)
  func_(breakable|conveyor|door_rotating|friction|guntarget|healthcharger|ladder|monsterclip|pendulum|platrot)
  func_(pushable|recharge|rot_button|rotating|tank(controls|laser|rocket|mortar)?|track(autochange|change|train))
  func_(traincontrols|wall_toggle|water) item_(longjump|security) momentary_(door|rot_button) multi_manager multisource
  game_(counter(_set)?|end|player_(equip|hurt|team)|score|team_(master|set)|text|zone_player) path_track world_items
  player_(loadsaved|weaponstrip) target_cdaudio
  trigger_(auto|autosave|camera|cdaudio|changetarget|endsection|gravity|transition)`

export const GOLD_SRC_IMPLICIT_VALUES: ConversionRules['implicitValues'] = { trigger_push: { speed: 100 } }

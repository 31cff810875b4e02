/** Angles are in degrees, and lengths in units. `SHAPES` gives each parameter's meaning, limits and default. */
export type Shape =
  | { readonly kind: 'box' }
  | { readonly kind: 'wedge'; readonly corner: WedgeCorner }
  | ({ readonly kind: 'cylinder' } & RoundParameters)
  | ({ readonly kind: 'cone' } & RoundParameters)
  | ({ readonly kind: 'pipe'; readonly wall: number } & RoundParameters)
  | { readonly kind: 'sphere'; readonly sides: number; readonly rings: number; readonly onGrid: boolean }
  | ({ readonly kind: 'arch'; readonly sides: number; readonly fillsCorners: boolean } & ArcParameters)
  | {
      readonly kind: 'stairs'
      readonly stepHeight: number
      readonly direction: StairDirection
      readonly onGrid: boolean
    }
  | ({
      readonly kind: 'spiral'
      readonly stepHeight: number
      readonly thickness: number
      readonly clockwise: boolean
    } & ArcParameters)

interface RoundParameters {
  readonly sides: number
  readonly flatSides: boolean
  readonly onGrid: boolean
}

interface ArcParameters {
  readonly wall: number
  readonly arc: number
  readonly start: number
  readonly onGrid: boolean
}

type WedgeCorner = 'bottom-left' | 'bottom-right' | 'top-left' | 'top-right'
type StairDirection = '+x' | '-x' | '+y' | '-y'

export type ShapeKind = Shape['kind']
export type ShapeOf<Kind extends ShapeKind> = Extract<Shape, { kind: Kind }>

interface NumberParameter {
  readonly kind: 'count' | 'length' | 'angle'
  readonly label: string
  readonly min: number
  readonly max: number
  /** What a spinner adds. Only a count must be whole. */
  readonly step: number
  readonly default: number
}

interface SwitchParameter {
  readonly kind: 'switch'
  readonly label: string
  readonly default: boolean
}

interface ChoiceParameter<Value> {
  readonly kind: 'choice'
  readonly label: string
  readonly choices: readonly { readonly value: Value; readonly label: string }[]
  readonly default: Value
}

export type ShapeParameter = NumberParameter | SwitchParameter | ChoiceParameter<string>

type ParameterFor<Value> = [Value] extends [number]
  ? NumberParameter
  : [Value] extends [boolean]
    ? SwitchParameter
    : ChoiceParameter<Value>

interface ShapeDescription<Of> {
  readonly label: string
  /** False for shapes that stand upright whatever axis they are given. */
  readonly followsAxis: boolean
  /** In the order in which to show them. */
  readonly parameters: { readonly [Name in Exclude<keyof Of, 'kind'>]: ParameterFor<Of[Name]> }
}

const createParameterFactory =
  (kind: NumberParameter['kind'], step: number) =>
  (label: string, min: number, max: number, initial: number): NumberParameter => ({
    kind,
    label,
    min,
    max,
    step,
    default: initial,
  })
const createCountParameter = createParameterFactory('count', 1)
const createLengthParameter = createParameterFactory('length', 1)
const createAngleParameter = createParameterFactory('angle', 15)

const sides = createCountParameter('Sides', 3, 64, 12)
const wall = createLengthParameter('Wall thickness', 1, 4096, 16)
const start = createAngleParameter('Start angle', -360, 360, 0)
const stepHeight = createLengthParameter('Step height', 1, 1024, 16)
const flatSides: SwitchParameter = { kind: 'switch', label: 'Flat side down', default: false }
/** Off at first, since a coarse grid dents a curve. */
const onGrid: SwitchParameter = { kind: 'switch', label: 'On grid', default: false }

/** All that an interface needs to offer the shapes. */
export const SHAPES: { readonly [Kind in ShapeKind]: ShapeDescription<ShapeOf<Kind>> } = {
  box: { label: 'Box', followsAxis: false, parameters: {} },
  wedge: {
    label: 'Wedge',
    followsAxis: true,
    parameters: {
      corner: {
        kind: 'choice',
        label: 'Square corner',
        choices: [
          { value: 'bottom-left', label: 'Bottom left' },
          { value: 'bottom-right', label: 'Bottom right' },
          { value: 'top-left', label: 'Top left' },
          { value: 'top-right', label: 'Top right' },
        ],
        default: 'bottom-right',
      },
    },
  },
  cylinder: { label: 'Cylinder', followsAxis: true, parameters: { sides, flatSides, onGrid } },
  pipe: { label: 'Pipe', followsAxis: true, parameters: { sides, wall, flatSides, onGrid } },
  cone: { label: 'Cone', followsAxis: true, parameters: { sides, flatSides, onGrid } },
  sphere: {
    label: 'Sphere',
    followsAxis: true,
    parameters: {
      sides: createCountParameter('Sides', 3, 32, 8),
      rings: createCountParameter('Rings', 1, 15, 3),
      onGrid,
    },
  },
  arch: {
    label: 'Arch',
    followsAxis: true,
    parameters: {
      sides: createCountParameter('Segments', 1, 64, 8),
      wall,
      arc: createAngleParameter('Arc', 1, 360, 180),
      start,
      fillsCorners: { kind: 'switch', label: 'Fill corners', default: false },
      onGrid,
    },
  },
  stairs: {
    label: 'Stairs',
    followsAxis: false,
    parameters: {
      stepHeight,
      direction: {
        kind: 'choice',
        label: 'Climb towards',
        choices: [
          { value: '+x', label: '+X' },
          { value: '-x', label: '−X' },
          { value: '+y', label: '+Y' },
          { value: '-y', label: '−Y' },
        ],
        default: '+x',
      },
      onGrid,
    },
  },
  spiral: {
    label: 'Spiral Stairs',
    followsAxis: false,
    parameters: {
      stepHeight,
      thickness: createLengthParameter('Step thickness', 1, 4096, 16),
      wall: createLengthParameter('Step width', 1, 4096, 48),
      arc: createAngleParameter('Turn', 15, 3600, 360),
      start,
      clockwise: { kind: 'switch', label: 'Clockwise', default: false },
      onGrid,
    },
  },
}

/** A shape's parameters by name, for code that treats all shapes alike. */
export const getShapeParameters = (kind: ShapeKind): [name: string, parameter: ShapeParameter][] =>
  Object.entries<ShapeParameter>(SHAPES[kind].parameters)

export function createDefaultShape<Kind extends ShapeKind>(kind: Kind): ShapeOf<Kind> {
  const values = getShapeParameters(kind).map(([name, parameter]) => [name, parameter.default])
  return { kind, ...Object.fromEntries(values) } as ShapeOf<Kind>
}

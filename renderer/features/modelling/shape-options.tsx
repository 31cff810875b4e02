import { clamp } from 'es-toolkit'
import type { ReactNode } from 'react'
import { getShapeParameters, SHAPES, type Shape, type ShapeKind, type ShapeParameter } from '#shared/geometry/shape.ts'
import type { Axis } from '#shared/geometry/vec3.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Select } from '../../ui/select.tsx'
import { TextureSetSelect } from '../textures/texture-set-bar.tsx'

const KINDS = Object.entries(SHAPES).map(([kind, { label }]) => [kind as ShapeKind, label] as const)
const AXES = [
  ['0', 'Along X'],
  ['1', 'Along Y'],
  ['2', 'Along Z'],
] as const

function ShapeParameterField({
  shape,
  name,
  parameter,
}: {
  shape: Shape
  name: string
  parameter: ShapeParameter
}): ReactNode {
  const session = useSession()
  const { label } = parameter
  const value: unknown = Reflect.get(shape, name)
  const setValue = (next: unknown): void =>
    getToolStore(session).setState(({ shapes }) => ({
      shapes: { ...shapes, [shape.kind]: { ...shape, [name]: next } },
    }))
  if (parameter.kind === 'switch') return <Checkbox label={label} checked={value === true} onChange={setValue} />
  if (parameter.kind === 'choice') {
    const options = parameter.choices.map((choice) => [choice.value, choice.label] as const)
    return (
      <>
        <span>{label}</span>
        <Select label={label} value={String(value)} options={options} onChange={setValue} />
      </>
    )
  }
  const { kind, min, max, step } = parameter
  return (
    <NumberField
      label={label}
      prefix={label}
      value={Number(value)}
      step={step}
      onChange={(change) => {
        const next = change(Number(value))
        setValue(clamp(kind === 'count' ? Math.round(next) : next, min, max))
        return null
      }}
    />
  )
}

export function ShapeOptions(): ReactNode {
  const session = useSession()
  const kind = useSessionStore(getToolStore, (state) => state.shapeKind)
  const shape = useSessionStore(getToolStore, (state) => state.shapes[kind])
  const draft = useSessionStore(getToolStore, (state) => (state.draft?.kind === 'shape' ? state.draft : null))
  return (
    <div className="shape-options">
      <Select
        label="Shape"
        value={kind}
        options={KINDS}
        onChange={(shapeKind) => getToolStore(session).setState({ shapeKind })}
      />
      {draft && SHAPES[kind].followsAxis && (
        <Select
          label="Axis"
          value={`${draft.axis}`}
          options={AXES}
          onChange={(axis) => getToolStore(session).setState({ draft: { ...draft, axis: Number(axis) as Axis } })}
        />
      )}
      {getShapeParameters(kind).map(([name, parameter]) => (
        <ShapeParameterField key={name} shape={shape} name={name} parameter={parameter} />
      ))}
      <TextureSetSelect />
    </div>
  )
}

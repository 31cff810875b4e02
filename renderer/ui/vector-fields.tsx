import type { ReactNode } from 'react'
import { AXES, withAxis, type Vec3 } from '#shared/geometry/vec3.ts'
import { NumberField } from './number-field.tsx'

interface VectorFieldsProps {
  readonly label: string
  readonly value: Vec3
  readonly step: number
  readonly onChange: (value: Vec3) => void
}

/** A row of a `vector-grid`. */
export function VectorFields({ label, value, step, onChange }: VectorFieldsProps): ReactNode {
  return (
    <>
      <span>{label}</span>
      {AXES.map((axis) => (
        <NumberField
          key={axis}
          label={`${label} ${'XYZ'[axis]}`}
          prefix={'XYZ'[axis]}
          value={value[axis]}
          step={step}
          onChange={(change) => {
            const next = change(value[axis])
            if (Math.abs(next) > 1e6) return 'That is too large.'
            onChange(withAxis(value, axis, next))
            return null
          }}
        />
      ))}
    </>
  )
}

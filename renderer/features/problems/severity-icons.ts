import { CircleX, Info, TriangleAlert } from 'lucide-react'

export const SEVERITY_ICONS = { error: CircleX, warning: TriangleAlert, hint: Info } as const

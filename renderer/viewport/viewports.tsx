import { useEffect, useRef, useState, type ReactNode } from 'react'
import {
  Cell,
  Grid,
  Gridline,
  type GridImperativeHandle,
  type GridLayout,
  type LayoutChangedMeta,
} from 'react-resizable-panels'
import type { Layout } from '#shared/protocol/layout.ts'
import { subscribeToLayoutReset, updateLayout, useLayout } from '../editor/layout.ts'
import { VIEW_IDS } from '../editor/view.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { SceneCanvas } from '../scene/scene-canvas.tsx'
import { Pane } from './pane.tsx'

const COLUMNS = [
  { id: 'first', minSize: 120 },
  { id: 'second', minSize: 120 },
]
const ROWS = [
  { id: 'first', minSize: 90 },
  { id: 'second', minSize: 90 },
]

/** A gridline passes no attributes on to its element. */
const createLabelRef = (name: string) => (line: HTMLElement | null) => line?.setAttribute('aria-label', name)
const COLUMN_LABEL_REF = createLabelRef('Width of the views')
const ROW_LABEL_REF = createLabelRef('Height of the views')

const toGridLayout = ({ viewWidth, viewHeight }: Layout): GridLayout => ({
  columns: { first: viewWidth, second: 100 - viewWidth },
  rows: { first: viewHeight, second: 100 - viewHeight },
})

function saveGridLayout({ columns, rows }: GridLayout, { isUserInteraction }: LayoutChangedMeta<GridLayout>): void {
  if (isUserInteraction) updateLayout({ viewWidth: columns.first, viewHeight: rows.first })
}

export function Viewports({ uvEditor }: { uvEditor: ReactNode }): ReactNode {
  const maximised = useWorkspace((state) => state.maximisedView)
  const grid = useRef<GridImperativeHandle>(null)
  const [first] = useState(() => toGridLayout(useLayout.getState()))
  useEffect(() => subscribeToLayoutReset((layout) => grid.current?.setLayout(toGridLayout(layout))), [])
  return (
    <div className="viewports" data-one-view={maximised !== null}>
      <SceneCanvas />
      <Grid
        className="pane-grid"
        columns={COLUMNS}
        rows={ROWS}
        gridRef={grid}
        defaultLayout={first}
        onLayoutChanged={saveGridLayout}
        disabled={maximised !== null}
      >
        {VIEW_IDS.map((id, index) => (
          <Cell key={id} column={index % 2} row={index >> 1}>
            <Pane id={id} uvEditor={uvEditor} />
          </Cell>
        ))}
        <Gridline type="column" column={1} className="divider" elementRef={COLUMN_LABEL_REF} />
        <Gridline type="row" row={1} className="divider" elementRef={ROW_LABEL_REF} />
      </Grid>
    </div>
  )
}

import type { ReactNode } from 'react'
import icon from '../../assets/icon.svg'
import { CommandButton, CommandButtons } from '../commands/command-button.tsx'
import { useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { MenuBar } from './menu-bar.tsx'

function GridSize(): ReactNode {
  const grid = useWorkspace((state) => state.grid)
  return (
    <div className="button-group">
      <CommandButton id="grid.show" />
      <CommandButton id="grid.snap" />
      <CommandButton id="grid.smaller" />
      <span className="grid-size">{grid}</span>
      <CommandButton id="grid.larger" />
    </div>
  )
}

export function TopBar(): ReactNode {
  const nativeMenu = useApp((state) => state.nativeMenu)
  return (
    <header className="top-bar">
      <img src={icon} alt="" className="logo" />
      {!nativeMenu && <MenuBar />}
      <div className="toolbar" role="toolbar" aria-label="Toolbar">
        <CommandButtons ids={['file.new', 'file.open', 'file.save']} />
        <CommandButtons ids={['edit.undo', 'edit.redo']} />
        <GridSize />
        <CommandButtons ids={['texture.lock', 'texture.stretchLock']} />
        <CommandButtons
          ids={[
            'view.textured',
            'lighting.toggle',
            'view.flat',
            'view.wireframe',
            'view.density',
            'view.lightmap',
            'view.seams',
          ]}
        />
        <CommandButtons ids={['filter.undrawn', 'focus.toggle']} />
      </div>
      <CommandButton id="app.palette" />
    </header>
  )
}

export function ToolStrip(): ReactNode {
  return (
    <div className="tool-strip" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      <CommandButton id="tool.select" side="right" />
      <CommandButton id="tool.shape" side="right" />
      <CommandButton id="tool.hull" side="right" />
      <CommandButton id="tool.push" side="right" />
      <CommandButton id="tool.clip" side="right" />
      <CommandButton id="tool.vertex" side="right" />
      <CommandButton id="tool.face" side="right" />
      <CommandButton id="tool.entity" side="right" />
      <CommandButton id="tool.connect" side="right" />
      <CommandButton id="tool.path" side="right" />
      <hr />
      <CommandButton id="tool.ruler" side="right" />
      <CommandButton id="tool.player" side="right" />
      <CommandButton id="walk.fromHere" side="right" />
      <CommandButton id="view.frame" side="right" />
    </div>
  )
}

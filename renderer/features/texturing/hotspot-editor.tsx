import { Plus, Trash2 } from 'lucide-react'
import { useLayoutEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { TextureSize } from '#shared/base/texture-image.ts'
import type { Hotspot } from '#shared/texturing/hotspots.ts'
import type { Texel } from '#shared/texturing/texel-transform.ts'
import { useTextureImage } from '../../assets/images.ts'
import { getBoundCommands } from '../../commands/conflicts.ts'
import { COMMANDS, type CommandId } from '../../commands/registry.ts'
import { getEventShortcut } from '../../commands/shortcut.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { isTextField } from '../../ui/focus.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { drawOutlines, drawTiles, getHotspotOutline } from './draw-uv.ts'
import { createHotspot, nudgeHotspot, pickHotspot } from './hotspot-drags.ts'
import { getHotspots, navigateHotspotHistory, setHotspots, useHotspots } from './hotspots.ts'
import { toTexel } from './uv-camera.ts'
import type { UvBounds } from './uv-layout.ts'
import { useUvSurface, type UvContent } from './uv-surface.ts'

const NUMBER_FIELDS = [
  ['x', 'X'],
  ['y', 'Y'],
  ['width', 'W'],
  ['height', 'H'],
] as const

const HISTORY_DIRECTIONS = ['undo', 'redo'] as const

const ARROW_DIRECTIONS: Readonly<Record<string, Texel>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}

/** The editor shows no faces, so its keys change none, except to try out the hotspots. */
const changesHiddenFaces = (id: CommandId): boolean => COMMANDS[id].needs === 'faces' && id !== 'fit.hotspots'

interface HotspotFieldsProps {
  readonly hotspot: Hotspot
  readonly size: TextureSize
  readonly onChange: (hotspot: Hotspot) => void
}

function HotspotFields({ hotspot, size, onChange }: HotspotFieldsProps): ReactNode {
  return (
    <>
      {NUMBER_FIELDS.map(([name, prefix]) => (
        <NumberField
          key={name}
          label={`Hotspot ${name}`}
          prefix={prefix}
          value={hotspot[name]}
          step={1}
          onChange={(change) => {
            const next = { ...hotspot, [name]: change(hotspot[name]) }
            const { x, y, width, height } = next
            if (Math.min(x, y, width - 1, height - 1) < 0 || x + width > size.width || y + height > size.height)
              return `It must lie within the image, which is ${size.width} × ${size.height}.`
            onChange(next)
            return null
          }}
        />
      ))}
      <Checkbox label="May turn" checked={hotspot.mayTurn} onChange={(mayTurn) => onChange({ ...hotspot, mayTurn })} />
      <Checkbox
        label="Tiles"
        title="It repeats along its length, if it spans the image."
        checked={hotspot.tiles}
        onChange={(tiles) => onChange({ ...hotspot, tiles })}
      />
    </>
  )
}

interface HotspotContentProps {
  readonly hotspots: readonly Hotspot[]
  readonly chosen: number
  readonly image: ImageBitmap | null
  readonly size: TextureSize
  readonly onChoose: (index: number) => void
  readonly onAdd: (hotspot: Hotspot) => void
}

function createHotspotContent({ hotspots, chosen, image, size, onChoose, onAdd }: HotspotContentProps): UvContent {
  let drawn: Hotspot | null = null
  return {
    draw(context, camera) {
      drawTiles(context, camera, image, size, [getHotspotOutline({ x: 0, y: 0, ...size })])
      drawOutlines(context, camera, hotspots.map(getHotspotOutline), 'axis-z')
      const marked = drawn ?? hotspots[chosen]
      if (marked) drawOutlines(context, camera, [getHotspotOutline(marked)], 'selection')
    },
    cursor: () => 'crosshair',
    press: (camera, pressed) => ({
      click: () => onChoose(pickHotspot(hotspots, toTexel(camera, pressed))),
      move: (pointer) => (drawn = createHotspot(toTexel(camera, pressed), toTexel(camera, pointer), size, pointer.alt)),
      end(isCommitted) {
        if (isCommitted && drawn) onAdd(drawn)
        drawn = null
      },
    }),
  }
}

/** Marks the rectangles of a trim sheet. */
export function HotspotEditor({ texture, size }: { texture: string; size: TextureSize }): ReactNode {
  const image = useTextureImage(texture)
  const hotspots = useHotspots(() => getHotspots(texture))
  const [chosen, setChosen] = useState(-1)
  const bounds = useMemo((): UvBounds => ({ min: [0, 0], max: [size.width, size.height] }), [size])
  const { content, onAdd } = useMemo(() => {
    function add(hotspot: Hotspot): void {
      setHotspots(texture, [...hotspots, hotspot])
      setChosen(hotspots.length)
    }
    return {
      onAdd: add,
      content: createHotspotContent({ hotspots, chosen, image, size, onChoose: setChosen, onAdd: add }),
    }
  }, [texture, hotspots, chosen, image, size])
  const canvas = useUvSurface(content, bounds)
  // Only when its own button has shown it: it also mounts when a view selects a face of another texture.
  useLayoutEffect(() => {
    if (canvas.current!.closest('.uv-panel')!.contains(document.activeElement)) canvas.current!.focus()
  }, [canvas])
  const hotspot = hotspots[chosen]
  const replaceChosen = (next: Hotspot): void => setHotspots(texture, hotspots.with(chosen, next))
  const remove = (): void => {
    if (hotspot) setHotspots(texture, hotspots.toSpliced(chosen, 1))
    setChosen(-1)
  }

  function handleKey(event: KeyboardEvent): void {
    const { key, target, nativeEvent } = event
    const commandIds = getBoundCommands(getEventShortcut(nativeEvent))
    const historyDirection = HISTORY_DIRECTIONS.find((direction) => commandIds.includes(`edit.${direction}`))
    const arrow = ARROW_DIRECTIONS[key]
    if (isTextField(target) && (target.dataset.draft === 'true' || !historyDirection)) return
    if (historyDirection) navigateHotspotHistory(texture, historyDirection)
    else if (key === 'Delete' || key === 'Backspace') remove()
    else if (arrow && hotspot) {
      const options = { isFine: event.ctrlKey || event.metaKey || event.altKey, isResize: event.shiftKey }
      replaceChosen(nudgeHotspot(hotspot, arrow, size, options))
    } else if (!commandIds.some(changesHiddenFaces)) return
    event.preventDefault()
  }

  const focusCanvas = (): void => canvas.current?.focus()
  return (
    // The focus returns to the canvas from the controls, or the next key would reach the map.
    <div
      className="hotspot-editor"
      role="presentation"
      onKeyDown={handleKey}
      onClick={({ target, detail }) => detail > 0 && (target as Element).closest('button, .checkbox') && focusCanvas()}
      onBlur={({ target, relatedTarget }) => isTextField(target) && !relatedTarget && focusCanvas()}
    >
      <canvas ref={canvas} className="uv-canvas" aria-label="Hotspot editor" tabIndex={0} />
      <div className="hotspot-fields">
        {hotspot ? (
          <HotspotFields hotspot={hotspot} size={size} onChange={replaceChosen} />
        ) : (
          <small>Drag to mark a rectangle, with Alt by single texels. Click one to change it.</small>
        )}
        <div className="button-group">
          <IconButton
            icon={Plus}
            title="Add Hotspot"
            onClick={() => onAdd({ x: 0, y: 0, width: size.width, height: size.height, mayTurn: true, tiles: false })}
          />
          <IconButton icon={Trash2} title="Remove Hotspot" disabled={!hotspot} onClick={remove} />
        </div>
      </div>
    </div>
  )
}

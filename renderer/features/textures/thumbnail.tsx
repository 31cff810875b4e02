import { isEqual } from 'es-toolkit'
import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { useTextureVersion } from '../../assets/texture-versions.ts'
import { withThumbnail } from '../../assets/thumbnails.ts'
import { useSession } from '../../editor/sessions.ts'
import { reportRejection } from '../../platform/notices.ts'
import { observeDeviceSize, type CanvasSize } from '../../ui/canvas.ts'

function drawThumbnail(canvas: HTMLCanvasElement, image: ImageBitmap | null, size: CanvasSize): void {
  Object.assign(canvas, size)
  canvas.dataset.missing = String(!image)
  if (!image) return
  // In memory, since a screenful of accelerated canvases is slow to make and competes with the views.
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  const scale = Math.min(size.width / image.width, size.height / image.height)
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)]
  context.imageSmoothingEnabled = scale < 2
  context.imageSmoothingQuality = scale < 0.5 ? 'medium' : 'low'
  context.drawImage(image, (size.width - width) >> 1, (size.height - height) >> 1, width, height)
}

/** A square preview, `size` CSS pixels wide. A missing texture shows a checker. */
export function Thumbnail({ name, size }: { name: string; size: number }): ReactNode {
  const session = useSession()
  const key = getTextureKey(name)
  const version = useTextureVersion(key)
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(() => {
    const element = canvas.current!
    const controller = new AbortController()
    const { signal } = controller
    let deviceSize: CanvasSize | undefined
    const draw = (image: ImageBitmap | null): void => drawThumbnail(element, image, deviceSize!)
    function handleResize(observed: CanvasSize): void {
      if (observed.width === 0 || isEqual(observed, deviceSize)) return
      deviceSize = observed
      reportRejection(withThumbnail(session, key, signal, draw))
    }
    observeDeviceSize(element, handleResize, signal)
    return () => controller.abort()
  }, [session, key, version])
  return (
    <canvas ref={canvas} className="thumbnail" aria-hidden width={1} height={1} style={{ width: size, height: size }} />
  )
}

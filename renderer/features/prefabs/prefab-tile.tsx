import { TriangleAlert } from 'lucide-react'
import pLimit from 'p-limit'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Prefab } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { useSession } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { runJob } from '../../platform/jobs.ts'
import { getErrorMessage, reportRejection } from '../../platform/notices.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { renderPrefabThumbnail, THUMBNAIL_SIZE } from './prefab-thumbnail.ts'
import { insertPrefab, loadPrefab, startPrefabDrop } from './prefabs.ts'

const runSerially = pLimit(1)

/** Give it a new key when the file changes. Its picture is made when it first comes into sight. */
export function PrefabTile({ path }: Pick<Prefab, 'path'>): ReactNode {
  const session = useSession()
  const canvas = useRef<HTMLCanvasElement>(null)
  const [problem, setProblem] = useState<string | null>(null)
  useEffect(() => {
    const abort = new AbortController()
    const { signal } = abort
    const element = canvas.current!
    async function draw(): Promise<void> {
      if (signal.aborted) return
      const image = await runJob(renderPrefabThumbnail(session, await loadPrefab(path), signal), { signal })
      if (image) element.getContext('2d')!.putImageData(image, 0, 0)
    }
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)!.isIntersecting) return
      observer.disconnect()
      runSerially(draw).catch((error: unknown) => signal.aborted || setProblem(getErrorMessage(error)))
    })
    observer.observe(element)
    return () => {
      abort.abort()
      observer.disconnect()
    }
  }, [session, path])
  const name = path.replace(/\.map$/i, '')
  return (
    <button
      className="prefab-tile"
      aria-label={name}
      title={problem ?? `${name}: click to insert it, or drag it into a view`}
      draggable
      onDragStart={() => startPrefabDrop(session, path)}
      onClick={ignoreRepeatClicks(() =>
        reportRejection(insertPrefab(session, path, useWorkspace.getState().activeView)),
      )}
    >
      <canvas ref={canvas} {...THUMBNAIL_SIZE} />
      {problem && <TriangleAlert aria-hidden />}
      <span>{name.split('/').at(-1)}</span>
    </button>
  )
}

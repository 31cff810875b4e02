import type { Mesh } from 'three'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { Selection } from '#shared/document/selection.ts'
import { findConnectedLinks, getAllLinks, getEntityLinks, type EntityLink } from '#shared/queries/links.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { getEntityCentre, getEntityObjectIds, getSelectedEntities } from '../editor/selection-queries.ts'
import type { Workspace } from '../editor/workspace.ts'
import { createArrowMesh } from './arrow-mesh.ts'

type LinkMode = Workspace['linkMode']

const KINDS: readonly EntityLink['kind'][] = ['target', 'killtarget', 'master', 'path']
export const LINK_TOKENS = ['link-target', 'link-kill', 'link-master', 'link-path'] as const

function getVisibleLinks(doc: MapDocument, selection: Selection, mode: LinkMode): EntityLink[] {
  if (mode === 'all') return getAllLinks(doc)
  const entities = mode === 'none' ? [] : getSelectedEntities({ doc, selection })
  return entities.length ? (mode === 'connected' ? findConnectedLinks : getEntityLinks)(doc, entities) : []
}

function createLinkMesh(doc: MapDocument, selection: Selection, links: readonly EntityLink[]): Mesh {
  const known = new Map<Id, number[]>()
  function endAt(id: Id): number[] {
    if (!known.has(id)) {
      const isSelected = getEntityObjectIds(doc, id).every((object) => selection.objects.has(object))
      known.set(id, [...(getEntityCentre(doc, id) ?? [NaN, NaN, NaN]), Number(isSelected)])
    }
    return known.get(id)!
  }
  const arrows = links.map(({ from, to, kind }) => ({
    start: endAt(from),
    end: endAt(to),
    colour: KINDS.indexOf(kind),
  }))
  return createArrowMesh(arrows, 1.6)
}

/** The arrows between entities, as one mesh that follows a drag on the GPU. */
export class LinkArrows {
  #madeFor: readonly unknown[] = []
  #mesh: Mesh | null = null

  getMesh({ doc, selection, visibility }: MapState, mode: LinkMode): Mesh | null {
    const wanted = [doc, selection, visibility, mode]
    if (wanted.some((value, index) => value !== this.#madeFor[index])) {
      this.dispose()
      const isShown = (entity: Id): boolean => getEntityObjectIds(doc, entity).some((id) => !visibility.hidden.has(id))
      const links = getVisibleLinks(doc, selection, mode).filter(({ from, to }) => isShown(from) && isShown(to))
      this.#mesh = links.length ? createLinkMesh(doc, selection, links) : null
      this.#madeFor = wanted
    }
    return this.#mesh
  }

  dispose(): void {
    this.#mesh?.geometry.dispose()
    this.#madeFor = []
  }
}

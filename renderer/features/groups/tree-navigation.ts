import {
  buildProxiedInstance,
  createTree,
  selectionFeature,
  type FeatureImplementation,
  type HotkeyName,
  type SelectionDataRef,
  type TreeInstance,
} from '@headless-tree/core'
import { clamp, range } from 'es-toolkit'
import type { MapSession } from '#shared/session/map-session.ts'
import { getRowKey, type OutlinerNode } from './outliner-rows.ts'
import { getOutlinerStore, setRowsExpanded } from './outliner-state.ts'
import { selectRows } from './row-actions.ts'

const PAGE_ROW_COUNT = 15
const PAGE_OFFSETS: Readonly<Record<string, number>> = { PageUp: -PAGE_ROW_COUNT, PageDown: PAGE_ROW_COUNT }

/** The library's hotkey presets, by shortcut. */
const PRESETS: Readonly<Record<string, HotkeyName>> = {
  Up: 'focusPreviousItem',
  Down: 'focusNextItem',
  Home: 'focusFirstItem',
  End: 'focusLastItem',
  Right: 'expandOrDown',
  Left: 'collapseOrUp',
}

interface TreeCursor {
  readonly session: MapSession
  readonly rows: readonly OutlinerNode[]
  readonly activeIndex: number
}

const focusRow = ({ session, rows }: TreeCursor, index: number): void =>
  getOutlinerStore(session).setState({ active: getRowKey(rows[index]!) })

/** Item ids are row indices. Building a tree is linear in its items, so `indices` holds only what one input can reach. */
function createPartialTree(cursor: TreeCursor, indices: readonly number[]): TreeInstance<OutlinerNode> {
  const { session, rows, activeIndex } = cursor
  const getRow = (id: string): OutlinerNode => rows[Number(id)]!
  // Only the parent of the focused item is ever read.
  const parentId = String(
    rows.findLastIndex(({ depth }, index) => index < activeIndex && depth < rows[activeIndex]!.depth),
  )
  const adapter: FeatureImplementation<OutlinerNode> = {
    treeInstance: {
      getItemsMeta: () =>
        indices.map((rowIndex, index) => ({
          itemId: String(rowIndex),
          index,
          level: rows[rowIndex]!.depth,
          parentId,
          posInSet: 0,
          setSize: 1,
        })),
      // The container keeps the DOM focus, and names the active row in `aria-activedescendant`.
      updateDomFocus: () => {},
    },
    itemInstance: {
      isExpanded: ({ itemId }) => getRow(itemId).isOpen === true,
      expand: ({ itemId }) => setRowsExpanded(session, [getRowKey(getRow(itemId))], true),
      collapse: ({ itemId }) => setRowsExpanded(session, [getRowKey(getRow(itemId))], false),
    },
  }
  const tree = createTree<OutlinerNode>({
    rootItemId: 'root',
    features: [selectionFeature, adapter],
    instanceBuilder: buildProxiedInstance,
    initialState: { focusedItem: String(activeIndex) },
    dataLoader: { getItem: getRow, getChildren: () => [] },
    getItemName: (item) => item.getId(),
    isItemFolder: (item) => getRow(item.getId()).isOpen !== undefined,
    setFocusedItem: (id) => focusRow(cursor, Number(id)),
    setSelectedItems: (ids) => selectRows(session, (ids as string[]).map(getRow)),
  })
  tree.setMounted(true)
  tree.rebuildTree()
  return tree
}

export function getNavigationHandler(
  cursor: TreeCursor,
  shortcut: string,
): ((event: KeyboardEvent) => void) | undefined {
  const { rows, activeIndex } = cursor
  const clampIndex = (index: number): number => clamp(index, 0, rows.length - 1)
  const [preset, offset] = [PRESETS[shortcut], PAGE_OFFSETS[shortcut]]
  if (offset) return () => focusRow(cursor, clampIndex(activeIndex + offset))
  if (!preset) return undefined
  return (event) => {
    const tree = createPartialTree(cursor, [
      ...new Set([0, activeIndex - 1, activeIndex, activeIndex + 1, Infinity].map(clampIndex)),
    ])
    tree.getHotkeyPresets()[preset]!.handler(event, tree)
  }
}

/** Selects the rows from the active one to `index`. */
export function selectRowRange(cursor: TreeCursor, index: number): void {
  const { activeIndex } = cursor
  const tree = createPartialTree(cursor, range(Math.min(activeIndex, index), Math.max(activeIndex, index) + 1))
  tree.getDataRef<SelectionDataRef>().current.selectUpToAnchorId = String(activeIndex)
  tree.getItemInstance(String(index)).selectUpTo(false)
}

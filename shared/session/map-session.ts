import type { AsyncTask } from '../base/run-task.ts'
import { createStore, toDisposable, type Store } from '../base/store.ts'
import type { TaskQueue } from '../base/task-queue.ts'
import { mapTask, scaleProgress, toTask, type Task } from '../base/task.ts'
import { withDefinitions } from '../document/definitions.ts'
import { buildDocumentIndexTask, updateDocumentIndex } from '../document/document-index.ts'
import type { MapDocument } from '../document/document.ts'
import { DEFAULT_LAYER } from '../document/group.ts'
import { createHistory, applyHistoryEntries, recordTransaction, type UndoHistory } from '../document/history.ts'
import { EMPTY_SELECTION, type Selection } from '../document/selection.ts'
import { getObjectSolid } from '../document/solids.ts'
import type { EditError, EditResult, Transaction } from '../document/transaction.ts'
import { commitTransaction } from '../edit/commit-transaction.ts'
import type { WadEntryLookup } from '../edit/wad-key.ts'
import type { Definitions } from '../games/definitions.ts'
import type { GameId } from '../games/game.ts'
import {
  computeVisibility,
  NO_OVERRIDES,
  updateVisibility,
  withOverrides,
  type VisibilityOverrides,
} from '../queries/visibility.ts'
import { filterExisting, normalizeState, type MapState } from './map-state.ts'

/** Computes an edit from the state that the map has when the operation's turn comes. */
export type Operation = (state: MapState) => EditResult | AsyncTask<EditResult>

/** The result of an operation that the user cancelled, which needs no message. */
export const CANCELLED_EDIT: EditError = { error: 'The edit was cancelled.' }

const CLOSED_MAP: EditError = { error: 'The map was closed or reloaded before this edit could be made.' }

const TASK_TITLE = 'Working on the map'

/** Builds the state of a map that was just read. */
export function* createMapState(doc: MapDocument): Task<MapState> {
  return {
    doc,
    space: yield* buildDocumentIndexTask(doc),
    visibility: computeVisibility(doc, NO_OVERRIDES),
    history: createHistory(),
    changed: [],
    selection: EMPTY_SELECTION,
    currentLayer: DEFAULT_LAYER,
    openGroup: null,
  }
}

/**
 * One open map. Every change of its state goes through `queue`, so the state stays the same while an operation runs.
 * Subscribers only read: each notification carries a complete, normalized state.
 */
export class MapSession implements Disposable {
  /** The host's id of the map. */
  readonly id: string
  readonly store: Pick<Store<MapState>, 'getState' | 'getInitialState' | 'subscribe'>
  /** Disposed with the session. */
  readonly disposables = new DisposableStack()
  /** Set by the owner of the map's textures. See `CommitContext`. */
  findWadEntry?: WadEntryLookup
  readonly #store: Store<MapState>
  readonly #queue: TaskQueue
  readonly #values = new Map<(session: MapSession) => unknown, unknown>()

  constructor(id: string, state: MapState, queue: TaskQueue) {
    this.id = id
    this.store = this.#store = createStore(state)
    this.#queue = queue
  }

  getState(): MapState {
    return this.#store.getState()
  }

  subscribe(listener: (state: MapState, previous: MapState) => void): Disposable {
    return toDisposable(this.#store.subscribe(listener))
  }

  /** Returns the value that `create` made for this session, calling it on first use. See `defineSessionValue`. */
  getValue<Value>(create: (session: MapSession) => Value): Value {
    return this.#values.getOrInsertComputed(create, () => create(this)) as Value
  }

  /**
   * Runs `operation` in its turn and commits it as one undo step. Resolves to the committed transaction or the error.
   * A change of the session that depends on the edit belongs in `onCommit`, which runs before anything queued later.
   */
  async dispatch(operation: Operation, onCommit?: (transaction: Transaction) => void): Promise<EditResult> {
    const onDone = onCommit && ((result: EditResult) => 'error' in result || onCommit(result))
    return (await this.#queue.enqueue(TASK_TITLE, () => this.#commit(operation), onDone)) ?? CANCELLED_EDIT
  }

  /** Runs a task that reads the state in its turn, as `TaskQueue.enqueue` does. */
  query<Result>(
    createTask: (state: MapState) => AsyncTask<Result>,
    title = TASK_TITLE,
    onDone?: (result: Result) => void,
  ): Promise<Result | null> {
    return this.#queue.enqueue(title, () => createTask(this.getState()), onDone)
  }

  async navigateHistory(direction: 'undo' | 'redo', stepCount = 1): Promise<void> {
    await this.#queue.enqueue(TASK_TITLE, () => this.#navigate(direction, stepCount))
  }

  /** Objects that are hidden or locked are left out, as are those that a queued edit removes first. */
  select(selection: Selection): void {
    const { doc: before } = this.getState()
    this.#update(({ doc }) => ({ selection: doc === before ? selection : filterExisting(doc, selection) }))
  }

  setScope(scope: Partial<Pick<MapState, 'currentLayer' | 'openGroup' | 'selection'>>): void {
    this.#update(() => scope)
  }

  /** Hides, locks or filters objects. That is not an undo step. */
  updateOverrides(getChange: (overrides: VisibilityOverrides) => Partial<VisibilityOverrides>): void {
    this.#update(({ doc, visibility }) => ({
      visibility: withOverrides(visibility, doc, { ...visibility.overrides, ...getChange(visibility.overrides) }),
    }))
  }

  /** Applies another game's rules, or new entity definitions. That is not an undo step. */
  setGame(game: GameId, definitions: Definitions): void {
    this.#update((state) => {
      if (game === state.doc.game && definitions === state.doc.definitions) return {}
      const { doc, changed } = withDefinitions(state.doc, definitions, game)
      updateDocumentIndex(state.space, doc, changed)
      const visibility =
        game === state.doc.game ? state.visibility : updateVisibility(state.visibility, state.doc, doc, changed)
      return { doc, changed, visibility }
    })
  }

  [Symbol.dispose](): void {
    this.disposables.dispose()
  }

  #update(getChange: (state: MapState) => Partial<MapState>): void {
    this.#queue.runWhenIdle(() => this.#setState(getChange(this.getState())))
  }

  #setState(change: Partial<MapState>): void {
    this.#store.setState(normalizeState({ ...this.getState(), ...change }))
  }

  *#commit(operation: Operation): AsyncTask<EditResult> {
    if (this.disposables.disposed) return CLOSED_MAP
    const state = this.getState()
    const { doc, selection, history, visibility, openGroup, currentLayer } = state
    const requested = yield* scaleProgress(toTask<EditResult, number | Promise<unknown>>(operation(state)), 0, 0.9)
    if ('error' in requested) return requested
    // Building the solids is the longest part of a commit. Here it can pause.
    yield* mapTask(requested.changed, (id) => getObjectSolid(requested.doc, id), 0.9, 1)
    const context = { doc, visibility, targetGroupId: openGroup ?? currentLayer, findWadEntry: this.findWadEntry }
    const result = commitTransaction(context, requested)
    if (!('error' in result) && result.changed.length > 0) {
      this.#apply(result, recordTransaction(history, doc, selection, result))
    }
    return result
  }

  *#navigate(direction: 'undo' | 'redo', stepCount: number): Task<void> {
    const { history, doc } = this.getState()
    const step = yield* applyHistoryEntries.asTask(history, doc, direction, stepCount)
    if (step) this.#apply(step.transaction, step.history)
  }

  #apply({ doc, selection, changed }: Transaction, history: UndoHistory): void {
    const before = this.getState()
    updateDocumentIndex(before.space, doc, changed)
    const visibility = updateVisibility(before.visibility, before.doc, doc, changed)
    this.#setState({ doc, selection, changed, history, visibility })
  }
}

/** Declares per-map state that a feature owns. Each session creates it on first use, and frees it when it is closed. */
export const defineSessionValue =
  <Value>(create: (session: MapSession) => Value): ((session: MapSession) => Value) =>
  (session) =>
    session.getValue(create)

export const defineSessionStore = <State>(
  create: (session: MapSession) => State,
): ((session: MapSession) => Store<State>) => defineSessionValue((session) => createStore(create(session)))

/** Long work that can pause. It yields the share that is done, from 0 to 1, and returns its result. */
export type Task<Result> = Generator<number, Result, void>

/** Runs the work without pausing. */
export function runToCompletion<Result>(steps: Task<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** A step is about one brush or face, so this many take some hundredths of a second. */
const MAX_PREVIEW_STEPS = 10_000

/** Runs the work if it is short enough for a preview. */
export function runIfShort<Result>(steps: Task<Result>): Result | undefined {
  for (let taken = 0; taken < MAX_PREVIEW_STEPS; taken++) {
    const step = steps.next()
    if (step.done) return step.value
  }
  return undefined
}

/** Reports the work's progress as the stretch from `from` to `to` of a larger one. */
export function* scaleProgress<Step extends number | Promise<unknown>, Result>(
  task: Generator<Step, Result, void>,
  from: number,
  to: number,
): Generator<Step | number, Result, void> {
  try {
    for (;;) {
      const { done, value } = task.next()
      if (done) return value
      yield typeof value === 'number' ? from + (to - from) * value : value
    }
  } finally {
    task.return(undefined as never)
  }
}

/** Makes a plain function of work that can pause. Its `asTask` is the work itself, for a caller that shows progress. */
export function defineTask<Args extends unknown[], Result>(
  asTask: (...args: Args) => Task<Result>,
): ((...args: Args) => Result) & { readonly asTask: (...args: Args) => Task<Result> } {
  return Object.assign((...args: Args) => runToCompletion(asTask(...args)), { asTask })
}

/** `map`, with a pause before each item. The progress runs from `from` to `to`. */
export function* mapTask<Item, Made>(
  items: readonly Item[],
  make: (item: Item, index: number) => Made,
  from = 0,
  to = 1,
): Task<Made[]> {
  const made: Made[] = []
  for (let index = 0; index < items.length; index++) {
    yield from + ((to - from) * index) / items.length
    made.push(make(items[index]!, index))
  }
  return made
}

/** A result, or the work that leads to it. */
export type MaybeTask<Result> = Result | Task<Result>

export function* toTask<Result, Step = number>(
  value: Result | Generator<Step, Result, void>,
): Generator<Step, Result, void> {
  return value instanceof Iterator ? yield* value as Generator<Step, Result, void> : (value as Result)
}

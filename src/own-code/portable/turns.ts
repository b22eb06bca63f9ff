import { Fifo } from '../../collections/fifo.ts'
import type { UncaughtOrigin } from '../code.ts'
import { checkType } from '../process/timers.ts'

type OnUncaught = (error: unknown, origin: UncaughtOrigin, promise?: unknown) => void

interface Listener {
  readonly onError: (error: unknown) => void
  readonly onRejected: (error: unknown, promise: unknown) => void
  readonly onHandled: (promise: unknown) => void
}

/** What a turn needs of the real event loop. */
interface Host {
  /** Gives a function that ends the listening. */
  listen(listener: Listener): () => void
  /** Settles once no microtask is left, and all that was rejected or handled before the call has been reported. */
  nextTask(): Promise<void>
}

function nodeHost(): Host {
  return {
    listen({ onError, onRejected, onHandled }) {
      const each = (method: 'on' | 'off'): void => {
        process[method]('uncaughtException', onError)
        process[method]('unhandledRejection', onRejected)
        process[method]('rejectionHandled', onHandled)
      }
      each('on')
      return () => each('off')
    },
    nextTask: () => new Promise((resolve) => setImmediate(resolve)),
  }
}

/**
 * A browser reports rejections in a task of their own, which no standard orders against messages or timers. It does
 * report them in order. So the wait is for the report of one more rejection, made for the purpose.
 */
function browserHost(): Host {
  let marker: { promise: unknown; resolve: () => void } | undefined
  let current: Listener | undefined
  const hear = <Type extends keyof WindowEventMap>(
    type: Type,
    tell: (listener: Listener, event: WindowEventMap[Type]) => void,
  ): void =>
    addEventListener(
      type,
      (event) => {
        if (!current) return
        event.preventDefault()
        event.stopImmediatePropagation()
        tell(current, event)
      },
      { capture: true },
    )
  hear('error', ({ onError }, { error }) => onError(error))
  hear('rejectionhandled', ({ onHandled }, { promise }) => onHandled(promise))
  hear('unhandledrejection', ({ onRejected }, { promise, reason }) =>
    promise === marker?.promise ? marker.resolve() : onRejected(reason, promise),
  )
  return {
    listen(listener) {
      current = listener
      return () => (current = undefined)
    },
    nextTask: () => new Promise((resolve) => (marker = { promise: Promise.reject(), resolve })),
  }
}

let host: Host | undefined
let turn: { readonly ticks: Fifo<() => void>; readonly onError: Listener['onError'] } | undefined
let lastTurn: Promise<void> = Promise.resolve()

/** `process.nextTick`. Only a process that has ended can ask for one between turns. */
export function nextTick(work: (...args: unknown[]) => void, ...args: unknown[]): void {
  turn?.ticks.push(() => work(...args))
}

/** `queueMicrotask`. A browser may hide what escapes its own, as coming from a script of another origin. */
export function microtask(work: () => void): void {
  checkType(typeof work === 'function', 'callback', 'function', work)
  queueMicrotask(() => {
    try {
      work()
    } catch (error) {
      turn?.onError(error)
    }
  })
}

/** In Node's order: all ticks, then all microtasks, and so on, and only then the rejections that are still unhandled. */
async function runTurn(work: () => void, onUncaught: OnUncaught): Promise<void> {
  host ??= 'addEventListener' in globalThis ? browserHost() : nodeHost()
  const due = new Fifo<() => void>()
  const rejections = new Map<unknown, unknown>()
  const onError = (error: unknown): void => onUncaught(error, 'uncaughtException')
  turn = { ticks: due, onError }
  const stopListening = host.listen({
    onError,
    onRejected: (error, promise) => rejections.set(promise, error),
    onHandled: (promise) => rejections.delete(promise),
  })
  due.push(work)
  while (due.length > 0) {
    while (due.length > 0) {
      try {
        due.shift()!()
      } catch (error) {
        onError(error)
      }
    }
    await host.nextTask()
    if (due.length > 0) continue
    // The microtasks ran after the first wait began, so only a second one is sure to hear of their rejections.
    await host.nextTask()
    for (const [promise, error] of rejections)
      due.push(() => onUncaught(error, 'unhandledRejection', promise))
    rejections.clear()
  }
  stopListening()
  turn = undefined
}

/** See `Code.turn`. Turns never overlap, even those of different runs, so whatever goes uncaught in one is its own. */
export function takeTurn(work: () => void, onUncaught: OnUncaught): Promise<void> {
  return (lastTurn = lastTurn.then(() => runTurn(work, onUncaught)))
}

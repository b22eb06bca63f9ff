import type { ClientProcess } from './process.ts'

type Callback = (...args: unknown[]) => void

interface WaitOptions {
  signal?: AbortSignal
  ref?: boolean
}

const MOST_DELAY_MS = 2 ** 31 - 1
/** A turn of the event loop takes time, so that code which polls with `setImmediate` lets the world go on. */
const IMMEDIATE_US = 10
const CUSTOM_PROMISE = Symbol.for('nodejs.util.promisify.custom')

/** Throws what Node does for an argument of the wrong type. */
export function checkType(isRight: boolean, name: string, type: string, value: unknown): void {
  if (isRight) return
  const message = `The "${name}" argument must be of type ${type}. Received type ${typeof value}`
  throw Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' })
}

/** What `setImmediate` gives, and the half of a `Timeout` that is the same. */
class Immediate {
  /** Node's name. Libraries read it to tell whether a timer is still to fire. */
  _destroyed = false
  readonly #process: ClientProcess
  readonly #run: () => void
  /** Rises whenever the timer is set again, which outdates what was scheduled. */
  #setting = 0
  #isCleared = false
  #isReferenced = true

  constructor(process: ClientProcess, callback: Callback, args: unknown[]) {
    checkType(typeof callback === 'function', 'callback', 'function', callback)
    this.#process = process
    this.#run = process.keepContext(() => callback.apply(this, args))
  }

  ref(): this {
    this.#isReferenced = true
    return this
  }

  unref(): this {
    this.#isReferenced = false
    return this
  }

  hasRef(): boolean {
    return this.#isReferenced
  }

  close(): this {
    this.#isCleared = this._destroyed = true
    return this
  }

  [Symbol.dispose](): void {
    this.close()
  }

  set(delayUs: number, repeats = false): this {
    if (this.#isCleared) return this
    const setting = ++this.#setting
    const isCurrent = (): boolean => setting === this.#setting && !this.#isCleared
    const fire = (): void => {
      if (!isCurrent()) return
      if (repeats) this.set(delayUs, true)
      this.#run()
      if (isCurrent()) this._destroyed = true
    }
    this._destroyed = false
    this.#process.after(delayUs, fire, isCurrent)
    return this
  }
}

class Timeout extends Immediate {
  _idleTimeout = 1
  _repeat: number | null = null
  /** The timers whose number the code has asked for. Each one's number is its place here, counted from 1. */
  #numbered: Timeout[] = []
  #number: number | undefined

  start(delayMs: unknown, repeats: boolean, numbered: Timeout[]): this {
    const ms = Number(delayMs)
    if (ms >= 1 && ms <= MOST_DELAY_MS) this._idleTimeout = ms
    if (repeats) this._repeat = this._idleTimeout
    this.#numbered = numbered
    return this.refresh()
  }

  refresh(): this {
    return this.set(Math.trunc(this._idleTimeout) * 1000, this._repeat !== null)
  }

  [Symbol.toPrimitive](): number {
    return (this.#number ??= this.#numbered.push(this))
  }
}

export interface Timers {
  setTimeout: (callback: Callback, delayMs?: unknown, ...args: unknown[]) => Timeout
  setInterval: (callback: Callback, delayMs?: unknown, ...args: unknown[]) => Timeout
  setImmediate: (callback: Callback, ...args: unknown[]) => Immediate
  clearTimeout: (timer: unknown) => void
  clearInterval: (timer: unknown) => void
  clearImmediate: (timer: unknown) => void
  /** Node's `timers/promises`. */
  promises: ReturnType<typeof promisesOf>
}

/** Node's `timers`, in simulated time. */
export function timersOf(process: ClientProcess): Timers {
  const numbered: Timeout[] = []
  const clear = (given: unknown): void => {
    const timer = typeof given === 'number' || typeof given === 'string' ? numbered[Number(given) - 1] : given
    if (timer instanceof Timeout) timer.close()
  }
  const plain: Omit<Timers, 'promises'> = {
    setTimeout: (run, ms, ...args) => new Timeout(process, run, args).start(ms, false, numbered),
    setInterval: (run, ms, ...args) => new Timeout(process, run, args).start(ms, true, numbered),
    setImmediate: (run, ...args) => new Immediate(process, run, args).set(IMMEDIATE_US),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: (timer) => {
      if (timer instanceof Immediate) timer.close()
    },
  }
  const promises = promisesOf({ ...plain })
  Object.assign(plain.setTimeout, { [CUSTOM_PROMISE]: promises.setTimeout })
  Object.assign(plain.setImmediate, { [CUSTOM_PROMISE]: promises.setImmediate })
  return { ...plain, promises }
}

function abortError(signal: AbortSignal): Error {
  const error = new Error('The operation was aborted', { cause: signal.reason })
  return Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' })
}

function signalOf(options: WaitOptions = {}): AbortSignal | undefined {
  checkType(typeof options === 'object' && options !== null, 'options', 'object', options)
  const { signal } = options
  checkType(signal === undefined || 'aborted' in Object(signal), 'options.signal', 'AbortSignal', signal)
  if (signal?.aborted) throw abortError(signal)
  return signal
}

function wait(
  start: (done: () => void) => Immediate,
  value: unknown,
  options?: WaitOptions,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const signal = signalOf(options)
    const onAbort = (): void => {
      timer.close()
      reject(abortError(signal!))
    }
    const timer = start(() => {
      signal?.removeEventListener('abort', onAbort)
      resolve(value)
    })
    signal?.addEventListener('abort', onAbort, { once: true })
  })
}

function promisesOf(timers: Omit<Timers, 'promises'>) {
  const setTimeout = (delayMs?: number, value?: unknown, options?: WaitOptions): Promise<unknown> =>
    wait((done) => timers.setTimeout(done, delayMs), value, options)
  const setImmediate = (value?: unknown, options?: WaitOptions): Promise<unknown> =>
    wait((done) => timers.setImmediate(done), value, options)
  async function* setInterval(delayMs?: number, value?: unknown, options?: WaitOptions): AsyncGenerator {
    const signal = signalOf(options)
    let due = 0
    let wake: (() => void) | undefined
    const timer = timers.setInterval(() => {
      due++
      wake?.()
    }, delayMs)
    const stop = (): void => {
      timer.close()
      wake?.()
    }
    signal?.addEventListener('abort', stop)
    try {
      while (!signal?.aborted) {
        if (due === 0) await new Promise<void>((resolve) => (wake = resolve))
        for (; due > 0; due--) yield value
      }
      throw abortError(signal)
    } finally {
      timer.close()
      signal?.removeEventListener('abort', stop)
    }
  }
  const scheduler = {
    wait: (delayMs: number, options?: WaitOptions) => setTimeout(delayMs, undefined, options),
    yield: () => setImmediate(),
  }
  return { setTimeout, setImmediate, setInterval, scheduler }
}

/** `AbortSignal`, with a `timeout` in simulated time. */
export function abortSignalOf({ setTimeout }: Timers): typeof AbortSignal {
  const timeout = (delayMs: number): AbortSignal => {
    checkType(typeof delayMs === 'number', 'delay', 'number', delayMs)
    const controller = new AbortController()
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError')
    setTimeout(() => controller.abort(reason), delayMs)
    return controller.signal
  }
  return new Proxy(AbortSignal, {
    get: (real, name): unknown => (name === 'timeout' ? timeout : Reflect.get(real, name)),
  })
}

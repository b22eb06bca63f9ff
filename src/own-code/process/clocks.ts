import type { ClientProcess } from './process.ts'

interface Entry {
  readonly name: string
  readonly entryType: 'mark' | 'measure'
  readonly startTime: number
  readonly duration: number
  readonly detail: unknown
}

type Moment = string | number | undefined

interface MeasureOptions {
  start?: Moment
  end?: Moment
  duration?: number
  detail?: unknown
}

/** `Date` on the process's wall clock. Its instances are the engine's own, so `instanceof` holds whoever made them. */
export function dateOf(process: ClientProcess): DateConstructor {
  const Real = globalThis.Date
  function Date(...values: unknown[]): unknown {
    if (!new.target) return new Real(process.unixMs).toString()
    const given = values.length === 0 ? [process.unixMs] : values
    return Reflect.construct(Real, given, new.target === Date ? Real : new.target)
  }
  const statics = { prototype: Real.prototype, parse: Real.parse, UTC: Real.UTC, now: () => process.unixMs }
  Object.defineProperty(Date, 'length', { value: Real.length })
  return Object.assign(Date, statics) as unknown as DateConstructor
}

/** `Intl`, whose formats of dates take the process's time when they are given none. */
export function intlOf(process: ClientProcess): typeof Intl {
  function DateTimeFormat(...given: ConstructorParameters<typeof Intl.DateTimeFormat>): Intl.DateTimeFormat {
    const real = new Intl.DateTimeFormat(...given)
    for (const name of ['format', 'formatToParts'] as const) {
      const format = real[name].bind(real)
      Object.defineProperty(real, name, { value: (date: Date | number = process.unixMs) => format(date) })
    }
    return real
  }
  Object.setPrototypeOf(DateTimeFormat, Intl.DateTimeFormat).prototype = Intl.DateTimeFormat.prototype
  return Object.create(Intl, { DateTimeFormat: { value: DateTimeFormat, writable: true } }) as typeof Intl
}

/** `Atomics`, whose `wait` blocks in simulated time. No other thread could end it early. */
export function atomicsOf(process: ClientProcess): typeof Atomics {
  const wait = (array: Int32Array, index: number, value: number, forMs = Infinity): string => {
    const result = Atomics.wait(array, index, value, 0)
    if (result !== 'timed-out') return result
    if (!(forMs < Infinity)) process.refuse('not-simulated', { name: 'Atomics.wait' })
    process.blocking.block(Math.max(0, Math.round(forMs * 1000)))
    return result
  }
  const waitAsync = (): never => process.refuse('not-simulated', { name: 'Atomics.waitAsync' })
  return Object.create(Atomics, Object.getOwnPropertyDescriptors({ wait, waitAsync })) as typeof Atomics
}

/** `performance`, which counts from the start of the process, and which no skew moves. */
export function performanceOf(process: ClientProcess): object {
  const now = (): number => process.uptimeUs / 1000
  const timeOrigin = process.unixMs - Math.floor(now())
  let entries: Entry[] = []
  const add = (entry: Entry): Entry => (entries.push(entry), entry)
  const find = (name?: string, type?: string): Entry[] =>
    entries
      .filter((entry) => entry.name === (name ?? entry.name) && entry.entryType === (type ?? entry.entryType))
      .sort((one, other) => one.startTime - other.startTime)
  const clear = (type: string) => (name?: string) => {
    entries = entries.filter((entry) => entry.entryType !== type || entry.name !== (name ?? entry.name))
  }
  const timeOf = (moment: Moment): number | undefined => {
    if (typeof moment !== 'string') return moment
    const mark = find(moment, 'mark').at(-1)
    if (!mark) throw new DOMException(`The "${moment}" performance mark has not been set`, 'SyntaxError')
    return mark.startTime
  }
  return {
    now,
    timeOrigin,
    mark: (name: string, { startTime = now(), detail = null } = {}) =>
      add({ name, entryType: 'mark', startTime, duration: 0, detail }),
    measure(name: string, from?: string | MeasureOptions, to?: string) {
      const options: MeasureOptions = typeof from === 'object' ? from : { start: from, end: to }
      const { duration, detail = null } = options
      const start = timeOf(options.start)
      const end =
        timeOf(options.end) ?? (start === undefined || duration === undefined ? now() : start + duration)
      const startTime = start ?? (duration === undefined ? 0 : end - duration)
      return add({ name, entryType: 'measure', startTime, duration: end - startTime, detail })
    },
    getEntries: () => find(),
    getEntriesByName: find,
    getEntriesByType: (type: string) => find(undefined, type),
    clearMarks: clear('mark'),
    clearMeasures: clear('measure'),
    timerify: (work: unknown) => work,
    eventLoopUtilization: (earlier = { idle: 0 }) => ({
      idle: now() - earlier.idle,
      active: 0,
      utilization: 0,
    }),
    toJSON: () => ({ timeOrigin }),
  }
}

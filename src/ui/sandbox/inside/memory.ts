import { MB } from '../../../resp/limits.ts'
import { SANDBOX_LIMITS } from '../limits.ts'

/** The model makes smaller things all the time, and a program's calls take so long to pile them up that time runs out. */
const LEAST_COUNTED_BYTES = 4096
const BYTES_PER_ITEM = 8
const BYTES_PER_OBJECT = 32

type Method = (this: unknown, ...values: unknown[]) => unknown
type Estimate = (target: unknown, values: unknown[]) => number

const lengthOf = (value: unknown): number => Number((value as ArrayLike<unknown> | null)?.length) || 0

function bytesOf(value: unknown): number {
  if (typeof value === 'string') return value.length
  if (Array.isArray(value)) return value.length * BYTES_PER_ITEM
  if (value instanceof Map || value instanceof Set) return value.size * BYTES_PER_OBJECT
  return ArrayBuffer.isView(value) ? value.byteLength : 0
}

/**
 * A worker that runs out of heap takes its whole process down, and no browser tells a worker how much it uses. So this
 * counts allocations as they are made.
 */
export class MemoryMeter {
  private readonly onSpent: () => never
  private readonly seen = new WeakSet<object>()
  private bytes = 0

  constructor(onSpent: () => never) {
    this.onSpent = onSpent
    this.meterBuffers()
    this.before(Array.prototype, ['fill'], (array) => (this.isNew(array) ? bytesOf(array) : 0))
    this.before(Array, ['from'], (_, [items]) => lengthOf(items) * BYTES_PER_ITEM)
    this.before(String.prototype, ['repeat'], (text, [count]) => lengthOf(text) * Number(count))
    this.before(String.prototype, ['padStart', 'padEnd'], (_, [length]) => Number(length))
    this.after(Array.prototype, ['concat', 'join'])
    this.after(JSON, ['stringify'])
    this.after(TextEncoder.prototype, ['encode'])
    this.after(TextDecoder.prototype, ['decode'])
    this.after(globalThis, ['structuredClone'])
    this.after(Object.getPrototypeOf(Uint8Array.prototype) as object, ['toReversed', 'toSorted', 'with'])
  }

  reset(): void {
    this.bytes = 0
  }

  /** A collection that one of the program's calls takes or gives is counted the first time. */
  notice(value: unknown): void {
    if (typeof value === 'object' && !ArrayBuffer.isView(value) && this.isNew(value))
      this.charge(bytesOf(value))
  }

  /** However small. A longer string shares its parts with the old ones. */
  noticeBuilt(value: unknown): void {
    if (typeof value === 'string') this.add(BYTES_PER_OBJECT)
    if (typeof value !== 'object' || value === null) return
    // Only so that `notice` does not count it again.
    this.isNew(value)
    this.add(BYTES_PER_OBJECT + BYTES_PER_ITEM * (Array.isArray(value) ? value : Object.keys(value)).length)
  }

  private isNew(value: unknown): boolean {
    if (bytesOf(value) < LEAST_COUNTED_BYTES) return false
    if (typeof value !== 'object') return true
    return !this.seen.has(value!) && Boolean(this.seen.add(value!))
  }

  private charge(bytes: number): void {
    if (bytes >= LEAST_COUNTED_BYTES) this.add(bytes)
  }

  private add(bytes: number): void {
    if ((this.bytes += bytes) > SANDBOX_LIMITS.megabytes * MB) this.onSpent()
  }

  private wrap(holder: object, names: string[], apply: ProxyHandler<Method>['apply']): void {
    for (const name of names)
      Reflect.set(holder, name, new Proxy(Reflect.get(holder, name) as Method, { apply }))
  }

  /** For calls of which a single one could use up the heap. */
  private before(holder: object, names: string[], estimate: Estimate): void {
    this.wrap(holder, names, (method, target, values: unknown[]) => {
      this.charge(estimate(target, values))
      return method.apply(target, values)
    })
  }

  private after(holder: object, names: string[]): void {
    this.wrap(holder, names, (method, target, values: unknown[]) => {
      const result = method.apply(target, values)
      if (this.isNew(result)) this.charge(bytesOf(result))
      return result
    })
  }

  /** A new buffer takes no memory until it is written to, so it is counted once it is made. */
  private meterBuffers(): void {
    for (const name of Object.getOwnPropertyNames(globalThis).filter((each) =>
      /.Array$|^ArrayBuffer$/.test(each),
    )) {
      const original = Reflect.get(globalThis, name) as ArrayBufferConstructor
      const metered: ArrayBufferConstructor = new Proxy(original, {
        construct: (_, values: unknown[], asked) => {
          const made = Reflect.construct(original, values, asked === metered ? original : asked) as {
            byteLength: number
            maxByteLength?: number
          }
          const isView = values[0] instanceof ArrayBuffer
          if (!isView) this.charge(made.maxByteLength ?? made.byteLength)
          return made
        },
      })
      // `slice` and `map` make their results with this.
      Reflect.set(original.prototype, 'constructor', metered)
      Reflect.set(globalThis, name, metered)
    }
    const grown: Estimate = (_, [bytes]) => Number(bytes)
    const transfers = ['transfer', 'transferToFixedLength'].filter((name) => name in ArrayBuffer.prototype)
    this.before(ArrayBuffer.prototype, transfers, grown)
  }
}

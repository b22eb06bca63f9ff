import { InputError } from '../scenario/input-error.ts'
import type { PackedTrace } from '../trace/packed.ts'
import type { SavedRun } from './saved-run.ts'

/** What a saved run may hold. docs/reference/saved-runs.md states these. They may rise, but never fall: stored runs must go on opening. */
export const RUN_LIMITS = {
  bytes: 200 * 2 ** 20,
  events: 3_000_000,
  lanes: 300,
  simulatedUs: 30 * 86_400e6,
  /** Of a scenario with load charts, whose checkers visit each one. A script or a recipe may sleep for days. */
  buckets: 200_000,
  /** Each takes 3 KB once unpacked. */
  latencyBuckets: 50_000,
  nesting: 16,
  containers: 8_000_000,
  values: 40_000_000,
} as const

type Limit = Exclude<keyof typeof RUN_LIMITS, 'bytes'>

export function checkLimit(name: Limit, amount: number): void {
  if (amount > RUN_LIMITS[name])
    throw new InputError('run-past-limit', { name, limit: RUN_LIMITS[name].toLocaleString('en') })
}

export function checkSize(sizeBytes: number): void {
  const inMb = (bytes: number): string => String(Math.ceil(bytes / 2 ** 20))
  if (sizeBytes > RUN_LIMITS.bytes)
    throw new InputError('run-too-large', { size: inMb(sizeBytes), limit: inMb(RUN_LIMITS.bytes) })
}

/** Parsed, brackets and commas take many times their size in memory, so they are counted first. */
export function checkJsonBulk(text: string): void {
  let [depth, containers, values] = [0, 0, 0]
  let isInString = false
  for (let index = 0; index < text.length; index++) {
    const letter = text[index]
    if (isInString) {
      if (letter === '\\') index++
      else if (letter === '"') isInString = false
    } else if (letter === ',') values++
    else if (letter === '"') isInString = true
    else if (letter === ']' || letter === '}') depth--
    else if (letter === '[' || letter === '{') {
      containers++
      checkLimit('nesting', ++depth)
    }
  }
  checkLimit('containers', containers)
  checkLimit('values', values)
}

export function bucketsOf({ endUs, bucketUs, counts, latencies }: PackedTrace): number {
  return Object.values(counts).reduce(
    (most, { length }) => Math.max(most, length),
    Math.max(endUs / bucketUs, latencies.length),
  )
}

export function checkAmounts({ trace }: Pick<SavedRun, 'trace'>): void {
  checkLimit('events', trace.events.text.length)
  checkLimit('lanes', trace.lanes.length)
  checkLimit('simulatedUs', trace.endUs)
  checkLimit('latencyBuckets', trace.latencies.filter(({ length }) => length > 0).length)
}

/** The JSON of a saved run. Throws an `InputError` rather than give one that could not be opened again. */
export function runJsonOf(saved: Pick<SavedRun, 'trace'>): Uint8Array<ArrayBuffer> {
  checkAmounts(saved)
  const json = JSON.stringify(saved)
  const bytes = new TextEncoder().encode(json)
  checkSize(bytes.length)
  checkJsonBulk(json)
  return bytes
}

export function runFileOf(saved: SavedRun): Blob {
  return new Blob([runJsonOf(saved)], { type: 'application/json' })
}

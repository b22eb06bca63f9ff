import type { Random } from '../../../random/random.ts'
import type { Params } from '../../../scenario/scenario.ts'
import { countLeading } from '../../../trace/trace.ts'

export type Name =
  'maxmemory' | 'samples' | 'hasTtl' | 'keys' | 'scanKeys' | 'requestsPerSecond' | 'durationMs'

const BATCH_MS = 20

export interface Reads {
  readonly atMs: number
  readonly ids: number[]
  readonly scanIds: number[]
}

/** Item n is read in proportion to 1/n (Zipf). From halfway, for an eighth of the run, a scan reads other keys once each. */
export function* skewedLoad(random: Random, given: Params<Name>): Generator<Reads> {
  const { keys, scanKeys, requestsPerSecond, durationMs } = given
  let total = 0
  const sums = Array.from({ length: keys }, (_, rank) => (total += 1 / (rank + 1)))
  const draw = (): number => {
    const point = random.fraction() * total
    return 1 + countLeading(keys, (rank) => sums[rank]! < point)
  }
  const readBy = (ms: number): number => Math.floor((ms * requestsPerSecond) / 1000)
  const scannedBy = (ms: number): number =>
    Math.floor(scanKeys * Math.min(1, Math.max(0, (8 * ms) / durationMs - 4)))
  for (let atMs = 0; atMs < durationMs; atMs += BATCH_MS) {
    const first = scannedBy(atMs)
    yield {
      atMs,
      ids: Array.from({ length: readBy(atMs + BATCH_MS) - readBy(atMs) }, draw),
      scanIds: Array.from({ length: scannedBy(atMs + BATCH_MS) - first }, (_, n) => first + n + 1),
    }
  }
}

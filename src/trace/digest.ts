import { finishHash, mixWord, murmur3 } from '../random/murmur3.ts'
import type { TraceData } from './trace.ts'

/** A 64-bit fingerprint of everything that a trace kept. It shows that two runs are equal; it is not cryptographic. */
export function digestOf({ lanes, columns, text, sums, endUs }: TraceData): string {
  const head = JSON.stringify([lanes, sums.counts, endUs])
  const half = (seed: number): string => {
    let hash = murmur3(text, murmur3(head, seed))
    for (const column of [...Object.values(columns), ...sums.latencies] as (ArrayLike<number> | null)[]) {
      for (let index = 0; column && index < column.length; index++) {
        const value = column[index]!
        hash = mixWord(hash, value ^ (value / 0x1_0000_0000))
      }
    }
    return finishHash(hash).toString(16).padStart(8, '0')
  }
  return half(1) + half(2)
}

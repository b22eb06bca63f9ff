import { finishHash, mixWord, murmur3 } from '../random/murmur3.ts'
import type { Columns } from './columns.ts'
import type { TraceData } from './trace.ts'

type Column = Columns[keyof Columns]

const CHUNK_LENGTH = 4096

function mixChunk(halves: Int32Array, chunk: Float64Array, length: number): void {
  let first = halves[0]!
  let second = halves[1]!
  for (let index = 0; index < length; index++) {
    const value = chunk[index]!
    const word = value ^ (value / 0x1_0000_0000)
    first = mixWord(first, word)
    second = mixWord(second, word)
  }
  halves[0] = first
  halves[1] = second
}

/** A 64-bit fingerprint of everything that a trace kept. It shows that two runs are equal; it is not cryptographic. */
export function digestOf({ lanes, columns, text, sums, endUs }: TraceData): string {
  const head = JSON.stringify([lanes, sums.counts, endUs])
  const halves = Int32Array.from([1, 2], (seed) => murmur3(text, murmur3(head, seed)))
  // A loop that reads one type of array is several times quicker than one that reads five.
  const chunk = new Float64Array(CHUNK_LENGTH)
  for (const column of [...Object.values(columns), ...sums.latencies] as (Column | null)[]) {
    for (let start = 0; column && start < column.length; start += CHUNK_LENGTH) {
      const part = column.subarray(start, start + CHUNK_LENGTH)
      chunk.set(part)
      mixChunk(halves, chunk, part.length)
    }
  }
  return Array.from(halves, (half) => finishHash(half).toString(16).padStart(8, '0')).join('')
}

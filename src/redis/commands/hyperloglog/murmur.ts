import type { Bytes } from '../../../resp/bytes.ts'

const SEED = 0xadc83b19
const FACTOR_HIGH = 0xc6a4a793
const FACTOR_LOW = 0x5bd1e995

/** A 64-bit word as two halves, since BigInt is many times slower. */
class Word {
  high = 0
  low = 0

  set(high: number, low: number): this {
    this.high = high
    this.low = low
    return this
  }

  xor(high: number, low: number): this {
    return this.set(this.high ^ high, this.low ^ low)
  }

  multiply(): this {
    const { high, low } = this
    // In 16-bit steps, so that every product is exact.
    const carry = ((low >>> 16) * FACTOR_LOW + Math.floor(((low & 0xffff) * FACTOR_LOW) / 0x10000)) / 0x10000
    const crossed = Math.imul(high, FACTOR_LOW) + Math.imul(low, FACTOR_HIGH)
    return this.set((Math.floor(carry) + crossed) | 0, Math.imul(low, FACTOR_LOW))
  }

  /** Folds the top 17 bits into the lowest. */
  fold(): this {
    return this.xor(0, this.high >>> 15)
  }
}

/** Little-endian, with zeros past the end. */
function int32At(bytes: Bytes, start: number): number {
  let value = 0
  for (let at = Math.min(start + 4, bytes.length) - 1; at >= start; at--)
    value = (value << 8) | bytes.charCodeAt(at)
  return value
}

/** MurmurHash64A, with the seed of Redis's HyperLogLog. */
export function murmurHash(bytes: Bytes): { readonly high: number; readonly low: number } {
  const hash = new Word().set(0, bytes.length).multiply().xor(0, SEED)
  const block = new Word()
  for (let at = 0; at < bytes.length; at += 8) {
    block.set(int32At(bytes, at + 4), int32At(bytes, at))
    if (at + 8 <= bytes.length) block.multiply().fold().multiply()
    hash.xor(block.high, block.low).multiply()
  }
  return hash.fold().multiply().fold()
}

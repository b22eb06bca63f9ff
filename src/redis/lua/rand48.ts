const MULTIPLIER = 0x5_deec_e66dn
const INCREMENT = 0xbn
const LOW_WORD = 0x330en

/** POSIX's `lrand48`, which is behind `math.random` in Redis. Every new server starts the same sequence. */
export class Rand48 {
  private state = (0x1234_abcdn << 16n) | LOW_WORD

  seed(seed: number): void {
    this.state = (BigInt(seed >>> 0) << 16n) | LOW_WORD
  }

  /** 31 bits. */
  next(): number {
    this.state = BigInt.asUintN(48, this.state * MULTIPLIER + INCREMENT)
    return Number(this.state >> 17n)
  }
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits))
}

function scramble(block: number): number {
  return Math.imul(rotateLeft(Math.imul(block, 0xcc9e2d51), 15), 0x1b873593)
}

/** Folds one 32-bit word into a running hash. */
export function mixWord(hash: number, word: number): number {
  return (Math.imul(rotateLeft(hash ^ scramble(word), 13), 5) + 0xe6546b64) | 0
}

/** Spreads every input bit over the whole of an unsigned 32-bit result. */
export function finishHash(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return (hash ^ (hash >>> 16)) >>> 0
}

/** MurmurHash3, x86, 32 bits, of a string whose characters are bytes. */
export function murmur3(bytes: string, seed: number): number {
  let hash = seed | 0
  let index = 0
  for (; index + 4 <= bytes.length; index += 4) {
    const low = bytes.charCodeAt(index) ^ (bytes.charCodeAt(index + 1) << 8)
    hash = mixWord(hash, low ^ (bytes.charCodeAt(index + 2) << 16) ^ (bytes.charCodeAt(index + 3) << 24))
  }
  let block = 0
  for (; index < bytes.length; index++) block ^= bytes.charCodeAt(index) << ((index & 3) * 8)
  return finishHash(hash ^ scramble(block) ^ bytes.length)
}

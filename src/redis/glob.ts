import type { Bytes } from '../resp/bytes.ts'

const NO_MATCH = -1

/** Where the `[…]` at `start` ends, if it admits `byte`. One that is never closed runs to the pattern's end. */
function matchClass(pattern: Bytes, start: number, byte: string): number {
  const isNegated = pattern[start + 1] === '^'
  let isListed = false
  let at = start + (isNegated ? 2 : 1)
  for (; at < pattern.length && pattern[at] !== ']'; at++) {
    if (pattern[at] === '\\' && at + 1 < pattern.length) {
      if (pattern[++at] === byte) isListed = true
    } else if (pattern[at + 1] === '-' && at + 2 < pattern.length) {
      const [one, other] = [pattern[at]!, pattern[(at += 2)]!]
      if ((byte >= one && byte <= other) || (byte >= other && byte <= one)) isListed = true
    } else if (pattern[at] === byte) isListed = true
  }
  return isListed === isNegated ? NO_MATCH : Math.min(at + 1, pattern.length)
}

/** Where the pattern goes on, if its piece at `at` admits `byte`. */
function matchOne(pattern: Bytes, at: number, byte: string): number {
  if (pattern[at] === '[') return matchClass(pattern, at, byte)
  if (pattern[at] === '\\' && at + 1 < pattern.length) return pattern[at + 1] === byte ? at + 2 : NO_MATCH
  return pattern[at] === '?' || pattern[at] === byte ? at + 1 : NO_MATCH
}

/** Redis's glob patterns (`stringmatchlen`), in which even `*` does not match the empty string. */
export function matchesGlob(pattern: Bytes, text: Bytes): boolean {
  if (text === '') return pattern === ''
  let at = 0
  // Only the latest star ever needs to take more, so no pattern takes exponential time.
  let afterStar = NO_MATCH
  let starTakesTo = 0
  for (let index = 0; index < text.length;) {
    if (pattern[at] === '*') {
      afterStar = ++at
      starTakesTo = index
      continue
    }
    at = matchOne(pattern, at, text[index++]!)
    if (at !== NO_MATCH) continue
    if (afterStar === NO_MATCH) return false
    at = afterStar
    index = ++starTakesTo
  }
  while (pattern[at] === '*') at++
  return at === pattern.length
}

/** As KEYS and the SCAN family filter: there a lone `*` admits everything. */
export function matchesKeyPattern(pattern: Bytes, key: Bytes): boolean {
  return pattern === '*' || matchesGlob(pattern, key)
}

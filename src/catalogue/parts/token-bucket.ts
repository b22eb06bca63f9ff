/** An in-process rate limiter. Each call of the result takes a token, if there is one. */
export function tokenBucket(perSecond: number, burst: number, elapsedMs: () => number): () => boolean {
  let tokens = burst
  let filledMs = elapsedMs()
  return () => {
    const nowMs = elapsedMs()
    tokens = Math.min(burst, tokens + ((nowMs - filledMs) * perSecond) / 1000)
    filledMs = nowMs
    if (tokens < 1) return false
    tokens--
    return true
  }
}

import type { Item } from '../keyspace/database.ts'
import type { RedisNode } from '../node.ts'

// An item's `access` has 24 bits, as in Redis. Under an LFU policy they are the minute of its last use and an 8-bit
// counter. Under any other they are the second of its last use.
const CLOCK_SECONDS = 2 ** 24
const CLOCK_MINUTES = 2 ** 16
const FIRST_COUNT = 5
export const MAX_COUNT = 255

export function usesFrequency({ config }: RedisNode): boolean {
  const policy = config['maxmemory-policy']
  return policy === 'allkeys-lfu' || policy === 'volatile-lfu'
}

/** A mask, because `%` on a number this large is a slow floating-point call. */
function secondOf(node: RedisNode): number {
  return node.unixSeconds & (CLOCK_SECONDS - 1)
}

function minuteOf(node: RedisNode): number {
  return Math.floor(node.unixSeconds / 60) % CLOCK_MINUTES
}

export function firstAccess(node: RedisNode): number {
  return usesFrequency(node) ? (minuteOf(node) << 8) | FIRST_COUNT : secondOf(node)
}

export function idleSeconds(node: RedisNode, { access }: Item): number {
  // After a step back of the clock, Redis takes it to have wrapped around.
  const seconds = secondOf(node) - access
  return seconds < 0 ? seconds + CLOCK_SECONDS - 1 : seconds
}

/** The LFU counter, less what has decayed since the last use. */
export function frequency(node: RedisNode, { access }: Item): number {
  const decayMinutes = node.config['lfu-decay-time']
  const idleMinutes = (minuteOf(node) - (access >> 8) + CLOCK_MINUTES) % CLOCK_MINUTES
  return Math.max(0, (access & MAX_COUNT) - (decayMinutes > 0 ? Math.floor(idleMinutes / decayMinutes) : 0))
}

export function noteAccess(node: RedisNode, item: Item): void {
  if (!usesFrequency(node)) {
    item.access = secondOf(node)
    return
  }
  const count = frequency(node, item)
  // The higher the counter, the less likely it is to rise: 8 bits stand for about a million uses.
  const odds = Math.max(0, count - FIRST_COUNT) * node.config['lfu-log-factor'] + 1
  const rises = count < MAX_COUNT && node.host.random.fraction() * odds < 1
  item.access = (minuteOf(node) << 8) | (rises ? count + 1 : count)
}

import { expect, test } from 'vitest'
import { play } from '../testing/play.ts'

test.each([
  ['expiry', 'lazy-only', { activeExpiry: 1 }, 'holds'],
  ['expiry', 'few-among-many', { hz: 100 }, 'holds'],
  ['expiry', 'lazy-and-periodic', { keys: 100, longLivedKeys: 5000 }, 'violated'],
  ['eviction', 'noeviction', { maxmemory: 10_000_000 }, 'holds'],
  ['eviction', 'volatile-lru-without-ttls', { hasTtl: 1 }, 'holds'],
  ['eviction', 'volatile-ttl', { hasTtl: 0 }, 'violated'],
])('%s %s with %o is %s', async (id, variant, params, verdict) => {
  expect(await play(id, variant, params)).toMatchObject({ verdict, madeProgress: true })
})

test('LFU beats exact LRU, which beats sampled LRU, which beats chance', async () => {
  const [lfu, lru, random] = await Promise.all(
    ['lfu', 'lru', 'random'].map(async (name) => (await play('eviction', `allkeys-${name}`)).metrics),
  )
  expect(lfu.hitRate).toBeGreaterThan(lru.exactLruRate)
  expect(lru.exactLruRate).toBeGreaterThan(lru.hitRate)
  expect(lru.hitRate).toBeGreaterThan(random.hitRate)
})

test('with room for every key, exact LRU hits just when Redis does', async () => {
  const { metrics } = await play('eviction', 'allkeys-lru', { maxmemory: 10_000_000 })
  expect(metrics.exactLruRate).toBe(metrics.hitRate)
})

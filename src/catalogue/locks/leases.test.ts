import { expect, test } from 'vitest'
import { play } from '../testing/play.ts'

test.each([
  ['lock-no-expiry', 'setnx-only', { crashAfterMs: 1500 }, 'holds'],
  ['lock-no-expiry', 'setnx-then-expire', { gapMs: 100 }, 'holds'],
  ['lock-wrong-release', 'plain-del', { leaseMs: 3000 }, 'holds'],
  ['lock-wrong-release', 'get-then-del', { stallMs: 300 }, 'holds'],
  ['lock-wrong-release', 'get-then-del', { workMs: 2500 }, 'holds'],
  ['lock-wrong-release', 'plain-del', { workMs: 2500, stallMs: 1 }, 'violated'],
  ['lock-lease-overrun', 'fixed-lease', { leaseMs: 36_000 }, 'holds'],
  ['lock-lease-overrun', 'fixed-lease', { workMs: 30_100 }, 'violated'],
  ['lock-lease-overrun', 'watchdog', { workMs: 120_000 }, 'holds'],
  ['lock-pause', 'watchdog', { pauseMs: 1000 }, 'holds'],
  ['lock-pause', 'redlock', { leaseMs: 10_000 }, 'holds'],
  ['lock-pause', 'zookeeper', { pauseMs: 1000 }, 'holds'],
  ['lock-reentrant', 'plain', { depth: 1 }, 'holds'],
  ['lock-reentrant', 'hash-counter', { depth: 4 }, 'holds'],
  ['lock-evicted', 'allkeys-lru', { maxmemoryBytes: 8_000_000 }, 'holds'],
  ['lock-evicted', 'volatile-ttl', { leaseMs: 30_000 }, 'holds'],
  ['lock-evicted', 'noeviction', { leaseMs: 500, cacheTtlMs: 500 }, 'violated'],
])('%s, %s with %o: %s', async (id, variant, params, verdict) => {
  const run = await play(id, variant, params)
  expect([run.verdict, run.madeProgress]).toEqual([verdict, true])
})

test.each([
  ['lock-no-expiry', 'setnx-then-expire', 'takes-no-ttl crash-no-ttl kept-out stuck'],
  ['lock-no-expiry', 'set-nx-px', 'takes-with-ttl crash-with-ttl kept-out expires takes finishes'],
  ['lock-wrong-release', 'get-then-del', 'takes checks-mine takes-lapsed deletes-other takes-too'],
  ['lock-wrong-release', 'lua-compare-del', 'takes finishes takes-lapsed leaves-alone takes-in-turn'],
  ['lock-lease-overrun', 'fixed-lease', 'takes kept-out lapses takes-too finishes'],
  ['lock-lease-overrun', 'watchdog', 'takes kept-out renews renews-last finishes takes-in-turn'],
  [
    'lock-pause',
    'fencing',
    'takes freezes-holding takes-from-frozen writes wakes-unaware fenced-off writes-last',
  ],
  ['lock-reentrant', 'hash-counter', 'takes reenters counts-down kept-out counts-to-zero takes-in-turn'],
  ['lock-evicted', 'allkeys-lru', 'takes starts-evicting evicted.allkeys-lru takes-too finishes'],
  ['lock-evicted', 'noeviction', 'takes cache-refused lock-refused finishes takes-in-turn'],
])('%s, %s tells why', async (id, variant, story) => {
  expect((await play(id, variant)).story.map(({ key }) => key).join(' ')).toBe(story)
})

test('a watchdog dies with its process, and a dead client is no second holder', async () => {
  const run = await play('lock-lease-overrun', 'watchdog', {}, 1, ['crash:A@15000'])
  expect([run.verdict, run.metrics.renewals, run.story.at(-1).key]).toEqual(['holds', 1, 'takes-over'])
  expect(run.story.at(-1).atUs / 1e6).toBeCloseTo(40, 1)
})

import { expect, test } from 'vitest'
import { describeGroup } from '../testing/describe-group.ts'
import { play } from '../testing/play.ts'

describeGroup('locks', {
  'lock-no-expiry': { movedOut: [{ crashAfterMs: 2000 }] },
  'lock-lease-overrun': { movedOut: [{ workMs: 10 }] },
  'lock-pause': { movedOut: [{ pauseAfterMs: 10_000 }] },
  'lock-clock-skew': { movedOut: [{ skewMs: 0 }, { workMs: 100 }] },
  'server-clock-jump': { movedOut: [{ jumpAfterMs: 10_000 }, { workMs: 100 }] },
  'lock-getset-race': { movedOut: [{ gapMs: 5000 }] },
  'redlock-restart': { movedOut: [{ crashAtMs: 5000 }] },
  'lock-reentrant': { movedOut: [{ depth: 1 }, { leaseMs: 100 }] },
  'lock-contention': { movedOut: [{ workMs: 1 }] },
  'lock-evicted': {
    movedOut: [{ maxmemoryBytes: 8_000_000 }, { cacheTtlMs: 100 }],
    // A cache that dies early fills no more memory: only its own pages were evicted, and the lock kept B out.
    isPrevented: ({ trace, metrics }) => {
      const evicted = trace.all('eviction').map(({ detail }) => detail.key)
      return evicted.length > 0 && !evicted.includes('lock') && metrics.waitedMs > 500
    },
  },
  oversell: {
    movedOut: [{ stock: 6 }],
    // A server that dies never sends its update, and the other sells what is left.
    isPrevented: (run) =>
      run.metrics.sold === 3 && run.setup.scenario.rowStates({ ...run, ...run.setup }).at(-1).value === 0,
  },
  'scheduled-job': { movedOut: [{ crashAtMs: 60_000, jobMs: 1000, ticks: 2 }] },
  idempotency: {
    // A server that dies in its charge never deletes its field.
    isPrevented: ({ trace, metrics }) =>
      metrics.refused === 2 && !trace.all('command').some(({ command }) => command === 'HDEL'),
  },
})

const beatsOf = ({ story }) => story.map(({ key }) => key.replace('lock.', '')).join(' ')

test.each([
  ['lock-no-expiry', 'setnx-only', { crashAfterMs: 1500 }, 'unknown'],
  ['lock-no-expiry', 'setnx-then-expire', { gapMs: 100 }, 'holds'],
  ['lock-wrong-release', 'plain-del', { leaseMs: 3000 }, 'holds'],
  ['lock-wrong-release', 'get-then-del', { stallMs: 300 }, 'holds'],
  ['lock-wrong-release', 'get-then-del', { workMs: 2500 }, 'holds'],
  ['lock-wrong-release', 'plain-del', { stallMs: 4000 }, 'unknown'],
  ['lock-wrong-release', 'plain-del', { workMs: 2500, stallMs: 1 }, 'violated'],
  ['lock-lease-overrun', 'fixed-lease', { leaseMs: 36_000 }, 'holds'],
  ['lock-lease-overrun', 'fixed-lease', { workMs: 30_100 }, 'violated'],
  ['lock-lease-overrun', 'watchdog', { workMs: 120_000 }, 'holds'],
  ['lock-pause', 'watchdog', { pauseMs: 1000 }, 'holds'],
  ['lock-pause', 'redlock', { leaseMs: 10_000 }, 'holds'],
  ['lock-pause', 'zookeeper', { pauseMs: 1000 }, 'holds'],
  ['server-clock-jump', 'single-node', { jumpMs: 7000 }, 'holds'],
  ['server-clock-jump', 'single-node', { jumpMs: 8500 }, 'violated'],
  ['server-clock-jump', 'redlock', { leaseMs: 30_000 }, 'holds'],
  ['lock-reentrant', 'plain', { depth: 1 }, 'unknown'],
  ['lock-reentrant', 'hash-counter', { depth: 4 }, 'holds'],
  ['lock-evicted', 'allkeys-lru', { maxmemoryBytes: 8_000_000 }, 'unknown'],
  ['lock-evicted', 'volatile-ttl', { leaseMs: 30_000 }, 'holds'],
  ['lock-evicted', 'noeviction', { leaseMs: 500, cacheTtlMs: 500 }, 'violated'],
])('%s, %s with %o: %s', async (id, variant, params, verdict) => {
  const run = await play(id, variant, params)
  expect([run.verdict, run.madeProgress]).toEqual([verdict, true])
})

test.each([
  ['lock-no-expiry', 'setnx-then-expire', {}, 'takes-no-ttl crash-no-ttl kept-out stuck'],
  ['lock-no-expiry', 'set-nx-px', {}, 'takes-with-ttl crash-with-ttl kept-out expired takes-over finishes'],
  [
    'lock-no-expiry',
    'set-nx-px',
    { crashAfterMs: 2000 },
    'takes-with-ttl releases run.crash takes-in-turn finishes',
  ],
  ['lock-wrong-release', 'get-then-del', {}, 'takes checks-mine expired takes deleted takes-too'],
  ['lock-wrong-release', 'lua-compare-del', {}, 'takes finishes expired takes leaves-alone takes-in-turn'],
  [
    'lock-wrong-release',
    'plain-del',
    { stallMs: 4000 },
    'takes finishes expired takes takes-in-turn finds-nothing',
  ],
  ['lock-lease-overrun', 'fixed-lease', {}, 'takes kept-out lapses takes-too finishes'],
  ['lock-lease-overrun', 'watchdog', {}, 'takes kept-out renews renews-last finishes takes-in-turn'],
  [
    'lock-pause',
    'fencing',
    {},
    'takes freezes-holding lapses-frozen takes-from-frozen writes wakes-unaware fenced-off writes-last',
  ],
  ['server-clock-jump', 'single-node', {}, 'takes jumped takes-too writes overwrites'],
  [
    'server-clock-jump',
    'single-node',
    { jumpMs: 8500 },
    'takes run.clock-ahead lapses takes-too writes overwrites',
  ],
  ['lock-reentrant', 'hash-counter', {}, 'takes reenters counts-down kept-out counts-to-zero takes-in-turn'],
  ['lock-evicted', 'allkeys-lru', {}, 'takes starts-evicting evicted.allkeys-lru takes-too finishes'],
  ['lock-evicted', 'noeviction', {}, 'takes cache-refused kept-out finishes takes-in-turn'],
  [
    'lock-getset-race',
    'getset-timestamp',
    { gapMs: 0 },
    'left-behind finds-passed replaced overwrites-same takes-over takes-in-turn tally',
  ],
  ['lock-contention', 'pubsub-wakeup', {}, 'takes subscribes takes-woken takes-last tally'],
])('%s, %s with %o tells why', async (id, variant, params, story) => {
  expect(beatsOf(await play(id, variant, params))).toBe(story)
})

test('a watchdog dies with its process, and a dead client is no second holder', async () => {
  const run = await play('lock-lease-overrun', 'watchdog', {}, 1, ['crash:A@15000'])
  expect([run.reason.key, run.metrics.renewals]).toEqual(['unknown.holder-died', 1])
  expect(beatsOf(run)).toMatch(/crash expired takes-over$/)
  expect(run.story.at(-1).atUs / 1e6).toBeCloseTo(40, 1)
})

test('a request that is repeated after a lost answer counts twice, and its release frees nothing', async () => {
  const run = await play('lock-lease-overrun', 'watchdog', {}, 1, ['lag:redis1,A,6000@0', 'heal@3000'])
  expect(beatsOf(run)).toMatch(/granted-unheard .* release-counted expired takes$/)
})

test('a loser’s GETSET counts as a write, even of the very same deadline', async () => {
  expect((await play('lock-getset-race', 'getset-timestamp', { gapMs: 0 })).metrics.overwrites).toBe(1)
})

test('a lock that a restart wiped does not show that it would have expired', async () => {
  const run = await play('lock-no-expiry', 'setnx-only', {}, 1, ['crash:redis1@900', 'restart:redis1@1000'])
  expect(run.reason.key).toBe('unknown.wiped')
})

test('a holder that waits for itself is told every refusal that the timeline draws, and how many were its own', async () => {
  const { trace, narrator } = await play('lock-reentrant', 'plain')
  const drawn = trace.all('command').filter(({ peer, reply }) => peer === 'A' && reply === 'nil')
  expect(narrator('en').detail).toContain(`${drawn.length} times in all, 50 of them`)
})

test.each([
  ['scheduled-job', 'lock-and-release', { jobMs: 1000 }, 'holds'],
  ['scheduled-job', 'per-tick-key', { ttlMs: 200 }, 'violated'],
  ['scheduled-job', 'per-tick-key', { crashAtMs: 3100 }, 'violated'],
  ['scheduled-job', 'owner-key', { ttlMs: 2000 }, 'holds'],
  ['lock-contention', 'spin-retry', { tries: 30 }, 'holds'],
  ['lock-contention', 'segmented', { segments: 2 }, 'violated'],
  ['lock-contention', 'pubsub-wakeup', { patienceMs: 200 }, 'violated'],
  ['lock-clock-skew', 'getset-timestamp', { skewMs: 500 }, 'holds'],
  ['lock-clock-skew', 'server-ttl', { workMs: 4000 }, 'violated'],
  ['lock-getset-race', 'getset-timestamp', { gapMs: 300 }, 'holds'],
  ['redlock-restart', 'no-persistence', { downMs: 3000 }, 'holds'],
  ['redlock-restart', 'fsync-always', { leaseMs: 1500 }, 'violated'],
])('%s %s with %o turns to %s', async (id, variant, params, verdict) => {
  expect((await play(id, variant)).verdict).not.toBe(verdict)
  expect((await play(id, variant, params)).verdict).toBe(verdict)
})

test.each([
  ['scheduled-job', 'every-node', { jobRuns: 14, repeatedTicks: 6, missedTicks: 0 }],
  ['scheduled-job', 'owner-key', { jobRuns: 3, repeatedTicks: 0, missedTicks: 3 }],
  ['lock-contention', 'spin-retry', { served: 2, gaveUp: 4 }],
  ['lock-contention', 'pubsub-wakeup', { served: 6, gaveUp: 0 }],
  ['lock-getset-race', 'getset-timestamp', { overwrites: 1, overlapMs: 0 }],
  ['redlock-restart', 'no-persistence', { firstVotes: 3 }],
  ['redlock-restart', 'delayed-restart', { firstVotes: 3 }],
  ['redlock-restart', 'fsync-always', { firstVotes: 3 }],
])('%s %s measures %o', async (id, variant, metrics) => {
  expect((await play(id, variant)).metrics).toMatchObject(metrics)
})

test('a power cut makes a node forget nothing under fsync always', async () => {
  const faults = ['power-cut:redis2@250', 'restart:redis2@400']
  expect((await play('redlock-restart', 'fsync-always', {}, 1, faults)).verdict).toBe('holds')
  expect((await play('redlock-restart', 'delayed-restart', {}, 1, faults)).verdict).toBe('violated')
})

test('B asks while A works, however long the node is away', async () => {
  const { story } = await play('redlock-restart', 'no-persistence', { downMs: 20_000 })
  expect(story.map(({ key }) => key)).toContain('minority')
})

test('a restarted client starts from the top, and a check that cannot bear that does not judge', async () => {
  const again = await play('lock-pause', 'fencing', {}, 1, ['crash:B@4000', 'restart:B@9000'])
  expect([again.verdict, again.metrics.balance]).toEqual(['holds', 80])
  const job = await play('scheduled-job', 'per-tick-key', {}, 1, ['restart:A@15000'])
  expect([job.verdict, job.reason.key]).toEqual(['unknown', 'unknown.ran-twice'])
})

test('a client that checks before it deletes is drawn as stalled only once it has the answer', async () => {
  const { trace, annotations } = await play('lock-wrong-release', 'get-then-del')
  const check = trace.all('command').find(({ command }) => command === 'GET')
  expect(annotations.find(({ key }) => key === 'mark.stall').fromUs).toBeGreaterThan(check.atUs)
})

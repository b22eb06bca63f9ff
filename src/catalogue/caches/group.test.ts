import { expect, test } from 'vitest'
import { describeGroup, flawsOf } from '../testing/describe-group.ts'
import { play } from '../testing/play.ts'
import { jdk, Product } from './serializer/scenario.ts'

describeGroup('caches', {
  breakdown: { movedOut: [{ ttlMs: 60_000 }, { ttlMs: 5990 }] },
  penetration: { movedOut: [{ durationMs: 300 }] },
  'cache-outage': { movedOut: [{ crashAfterMs: 20_000 }] },
  'double-write': {
    // A writer that dies between its steps never sends its late SET.
    isPrevented: ({ trace, metrics }) =>
      metrics.cachedPrice === 120 && trace.all('command', 'A').length === 0,
  },
  'invalidation-lost': { movedOut: [{ writeAfterMs: 5000 }] },
})

const keysOf = ({ story }) => story.map(({ key }) => key).join(' ')

test.each([
  ['double-write', 'update-cache', { stallMs: 50 }, 'holds'],
  ['double-write', 'delete-first', { readAtMs: 2000 }, 'holds'],
  ['double-write', 'delete-after', { fillMs: 1300 }, 'violated'],
  ['double-write', 'double-delete', { fillMs: 1300 }, 'holds'],
  ['double-write', 'double-delete', { fillMs: 2000 }, 'violated'],
  ['double-write', 'locked', { fillMs: 2000 }, 'holds'],
  ['invalidation-lost', 'delete-after', { writeAfterMs: 1200 }, 'unknown'],
  ['invalidation-lost', 'binlog-retry', { outageMs: 10_000 }, 'holds'],
  ['db-replica-lag', 'short-delay', { replicaLagMs: 100 }, 'holds'],
  ['db-replica-lag', 'delay-past-lag', { replicaLagMs: 3000, readAtMs: 2000 }, 'violated'],
  ['db-replica-lag', 'delay-past-lag', { replicaLagMs: 10_000 }, 'violated'],
  ['db-replica-lag', 'delay-past-lag', { replicaLagMs: 1300, readAtMs: 9000 }, 'violated'],
  ['key-collision', 'bare-keys', { adminUserId: 43 }, 'holds'],
  ['spring-cache', 'self-invocation', { ttlMs: 50 }, 'holds'],
  ['serializer', 'jdk', { readerMatches: 1 }, 'holds'],
  ['serializer', 'untyped-json', { readerMatches: 1 }, 'holds'],
  ['client-side-cache', 'keep-on-reconnect', { changeAfterMs: 3000 }, 'violated'],
  ['client-side-cache', 'flush-on-reconnect', { changeAfterMs: 3000 }, 'holds'],
  ['client-side-cache', 'flush-on-reconnect', { reconnectMs: 3000 }, 'violated'],
  ['cache-pollution', 'shared-reference', { localTtlMs: 50 }, 'holds'],
])('%s %s with %o is %s', async (id, variant, params, verdict) => {
  expect(await play(id, variant, params)).toMatchObject({ verdict, madeProgress: true })
})

test.each([
  ['double-write', 'update-cache', 'fills writes writes sets sets-stale ends-stale'],
  ['double-write', 'delete-first', 'fills deletes deletes-nothing writes fills writes ends-stale'],
  ['double-write', 'double-delete', 'fills deletes writes fills writes deletes ends-empty'],
  ['invalidation-lost', 'delete-after', 'fills run.crash writes delete-fails run.restart-loaded ends-stale'],
  [
    'invalidation-lost',
    'binlog-retry',
    'fills run.crash writes deletes-fail run.restart-loaded deletes ends-empty',
  ],
  ['db-replica-lag', 'short-delay', 'fills deletes writes deletes-nothing fills-stale replicated ends-stale'],
  ['spring-cache', 'self-invocation', 'puts reads-true bypasses reads-wrong tally'],
  ['spring-cache', 'through-proxy', 'puts reads-true evicts reads-true tally'],
])('%s %s tells what happened', async (id, variant, story) => {
  expect(keysOf(await play(id, variant))).toBe(story)
})

test.each([
  ['double-write', 'update-cache', 'crash:B@0', 'unwritten'],
  ['double-write', 'delete-first', 'crash:R@500', 'unread'],
  ['double-write', 'locked', 'crash:check@0', 'uncompared'],
  ['db-replica-lag', 'short-delay', 'crash:R@540', 'unread'],
  ['spring-cache', 'self-invocation', 'crash:redis1@200', 'no-cache'],
  ['serializer', 'typed-json', 'crash:writer@0', 'unread'],
  ['serializer', 'typed-json', 'lag:writer,redis1,300@0 lag:redis1,reader,500@0', 'unread'],
  ['serializer', 'jdk', 'pause:reader@0', 'unknown.frozen'],
  ['key-collision', 'bare-keys', 'pause:admin@0 resume:admin@1000', 'no-overlap'],
])('%s %s under %s cannot tell: %s', async (id, variant, faults, key) => {
  const run = await play(id, variant, {}, 1, faults.split(' '))
  expect([run.verdict, run.reason.key, flawsOf(run)]).toEqual(['unknown', key, []])
})

test('a delay is not said to be past a lag that is longer', async () => {
  const run = await play('db-replica-lag', 'delay-past-lag', { replicaLagMs: 10_000 })
  expect(run.narrator('en').variant.name).toBe('A delay past the lag (changed)')
})

test('a reader paused between its query and its SET breaks delete-after, however late it wakes', async () => {
  const run = await play('double-write', 'delete-after', {}, 1, ['pause:R@50', 'resume:R@90000'])
  expect(run.violations.map(({ values }) => values)).toEqual([{ cached: 100, stored: 120 }])
})

test('a follower that was paused finds the change in the binlog', async () => {
  const run = await play('invalidation-lost', 'binlog-retry', {}, 1, [
    'pause:follower@100',
    'resume:follower@5000',
  ])
  expect(run).toMatchObject({ verdict: 'holds', madeProgress: true, metrics: { failedDeletes: 0 } })
})

test('jdk writes a key as a Java stream, and reads its own values', () => {
  expect(jdk.key('product:7')).toBe('\xac\xed\x00\x05\x74\x00\x09product:7')
  expect(jdk.read(jdk.write(new Product(70_000)))).toEqual(new Product(70_000))
})

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { planOf } from '../../scenario/setup.ts'
import { faultSchedule } from '../../scenario/testing/fault-schedule.ts'
import { describeGroup, flawsOf } from '../testing/describe-group.ts'
import { play } from '../testing/play.ts'

describeGroup('recipes', {
  'rate-limit': { movedOut: [{ burstSize: 2 }] },
  'delay-queue': { movedOut: [{ staggerMs: 5000 }] },
  'message-queue': { movedOut: [{ crashAtMs: 10_000 }] },
})

test.each([
  ['counter', 'get-then-set', { staggerMs: 300 }, 'holds'],
  ['delay-queue', 'range-then-remove', { closeMs: 10 }, 'holds'],
  ['rate-limit', 'fixed-window', { gapMs: 1200 }, 'holds'],
  ['rate-limit', 'same-member', { burstSize: 1, limit: 1 }, 'holds'],
  ['message-queue', 'pubsub', { crashAtMs: 500, replaceAfterMs: 50 }, 'unknown'],
  ['message-queue', 'list', { crashAtMs: 500 }, 'unknown'],
  ['rate-limit', 'sliding-window', { gapMs: 1000 }, 'holds'],
  ['rate-limit', 'token-bucket', { gapMs: 100 }, 'holds'],
  ['idempotency', 'check-then-set', { doubleClickMs: 500 }, 'holds'],
  ['idempotency', 'hset-hdel', { retryAfterMs: 200 }, 'holds'],
  ['idempotency', 'set-nx', { ttlMs: 500 }, 'violated'],
  ['oversell', 'no-lock', { arrivalGapMs: 600 }, 'holds'],
  ['oversell', 'process-lock', { arrivalGapMs: 600 }, 'holds'],
  ['oversell', 'redis-lock', { leaseMs: 100 }, 'violated'],
])('%s %s with %o turns to %s', async (id, variant, params, verdict) => {
  const run = await play(id, variant, params)
  expect([run.verdict, run.madeProgress]).toEqual([verdict, true])
})

test.each([
  ['counter', 'incr', ['crash:redis1@200', 'restart:redis1@250'], 'repeated'],
  ['delay-queue', 'lua-claim', ['crash:A@900'], 'missed'],
])('%s %s under %j fails as its caveat says', async (id, variant, faults, kind) => {
  expect((await play(id, variant, {}, 1, faults)).violations[0].kind).toBe(kind)
})

test.each([
  ['message-queue', 'pubsub', { lost: 2 }, 'takes.channel crashes unheard takes-over tally'],
  ['message-queue', 'list', { lost: 1 }, 'takes.list crashes takes-over tally'],
  ['message-queue', 'stream-group', { duplicates: 0 }, 'takes.stream crashes takes-over reclaims tally'],
  ['rate-limit', 'fixed-window', { mostInWindow: 10 }, 'burst.counter burst.counter burst.counter tally'],
  ['rate-limit', 'same-member', { mostInWindow: 12 }, 'burst.set burst.set burst.set tally'],
  ['rate-limit', 'sliding-window', { mostInWindow: 5 }, 'burst.set burst burst.set tally'],
  ['rate-limit', 'token-bucket', { mostInWindow: 7 }, 'burst.bucket burst.bucket burst.bucket tally'],
  ['oversell', 'no-lock', { sold: 6 }, 'reads reads sells-last oversells.unchecked tally'],
  ['oversell', 'process-lock', { sold: 4 }, 'reads reads sells-last oversells.unchecked tally'],
])('%s %s gives %o, and tells why', async (id, variant, metrics, story) => {
  const run = await play(id, variant)
  expect(run.metrics).toMatchObject(metrics)
  expect(run.story.map(({ key }) => key).join(' ')).toBe(story)
})

test.each([
  ['counter', 'get-then-set', 'crash:B@150', 'drew-nothing'],
  ['delay-queue', 'lua-claim', 'pause:A@900', 'unknown.frozen'],
  ['delay-queue', 'lua-claim', 'crash:shop@500', 'unclosed'],
  ['message-queue', 'stream-group', 'lag:B,redis1,5000@500', 'unknown.cut-short'],
  ['message-queue', 'stream-group', 'crash:B@1500', 'no-consumer'],
  ['rate-limit', 'fixed-window', 'crash:redis1@1000', 'unanswered'],
  ['oversell', 'watch-multi', 'crash:redis1@700', 'one-server'],
  ['idempotency', 'set-nx', 'crash:C@0', 'undecided'],
  ['scheduled-job', 'per-tick-key', 'crash:B@5000 crash:C@5000', 'no-server'],
])('%s %s under %s cannot tell: %s', async (id, variant, faults, key) => {
  const run = await play(id, variant, {}, 1, faults.split(' '))
  expect([run.verdict, run.reason.key, flawsOf(run)]).toEqual(['unknown', key, []])
})

test.each([
  ['list', 'lag:B,redis1,3000@500', 1],
  ['list', 'pause:B@1200 resume:B@9000', 1],
  ['pubsub', 'pause:B@1200 resume:B@9000', 2],
])('message-queue %s under %s counts no late job as lost', async (variant, faults, lost) => {
  expect((await play('message-queue', variant, {}, 1, faults.split(' '))).metrics.lost).toBe(lost)
})

test.each([
  ['message-queue', 'list', 'crash:B@9000', 'violated'],
  ['message-queue', 'stream-group', 'crash:B@3000', 'holds'],
  ['scheduled-job', 'per-tick-key', 'crash:B@17000 crash:C@17000', 'holds'],
])('%s %s under %s, which comes after the work, still ends %s', async (id, variant, faults, verdict) => {
  expect((await play(id, variant, {}, 1, faults.split(' '))).verdict).toBe(verdict)
})

test('a request counts when it is let through, not when it arrives', async () => {
  const late = await play('rate-limit', 'sliding-window', {}, 1, ['lag:A,redis1,700@1000'])
  expect([late.verdict, late.metrics.mostInWindow]).toEqual(['holds', 5])
  const { violations } = await play('rate-limit', 'fixed-window', {}, 1, ['lag:redis1,A,100@1000'])
  expect(violations[0].values).toEqual({ count: 10, spanMs: 600 })
})

test.each([
  [
    'watch-multi',
    {},
    ['crash:redis1@1000', 'restart:redis1@1010'],
    ['run.restart-empty', 'oversells.unwatched'],
  ],
  ['redis-lock', { leaseMs: 100 }, [], ['overruns', 'oversells.unchecked']],
])('oversell %s with %o and %j tells its cause', async (variant, params, faults, keys) => {
  const { story } = await play('oversell', variant, params, 1, faults)
  expect(story.map(({ key }) => key)).toEqual(expect.arrayContaining(keys))
})

test.each([
  ['lua-decrement', 'crash:A@300'],
  ['redis-lock', 'crash:A@700'],
])('oversell %s survives %s', async (variant, fault) => {
  expect((await play('oversell', variant, {}, 1, [fault])).verdict).toBe('holds')
})

test('idempotency tells every charge that it counts', async () => {
  const { story, narrator } = await play('idempotency', 'check-then-set', { retryAfterMs: 200 })
  expect(story.filter(({ key }) => key === 'done' || key === 'again')).toHaveLength(3)
  expect(narrator('en').title).toBe('The customer paid three times')
})

test('INCR repeats no id while Redis keeps its data, whatever else goes wrong', async () => {
  const { setup, trace } = await play('counter', 'incr')
  const losesData = ({ kind, target }) => target === 'redis1' && kind === 'restart'
  const schedules = fc
    .sample(faultSchedule(planOf(setup), trace.data.endUs / 1000), { seed: 1, numRuns: 100 })
    .filter((faults) => !faults.some(losesData))
  expect(schedules.length).toBeGreaterThan(50)
  for (const faults of schedules)
    expect((await play('counter', 'incr', {}, 1, faults)).violations).toEqual([])
})

test.each(['cas', 'stock-positive', 'watch-multi', 'redis-lock', 'lua-decrement'])(
  'oversell %s sells exactly the stock to a crowd that comes all at once',
  async (variant) => {
    const run = await play('oversell', variant, { buyers: 15, stock: 7, arrivalGapMs: 0, workMs: 20 })
    expect(run.metrics.sold).toBe(7)
  },
)

describe('unique-visitors', () => {
  test('a set and a bitmap are exact; a HyperLogLog is smallest, and at times over 0.81% off', async () => {
    const [set, bitmap, estimate] = await Promise.all(
      ['set', 'bitmap', 'hyperloglog'].map(async (name) => (await play('unique-visitors', name)).metrics),
    )
    expect([set.worstErrorRate, bitmap.worstErrorRate]).toEqual([0, 0])
    expect(set.bytesPerDay).toBeGreaterThan(bitmap.bytesPerDay)
    expect(bitmap.bytesPerDay).toBeGreaterThan(estimate.bytesPerDay)
    expect(estimate.typicalErrorRate).toBeLessThan(0.0081)
    expect(estimate.worstErrorRate).toBeGreaterThan(0.0081)
  })

  test('the verdict leads to the day whose error it quotes', async () => {
    const { violations, story } = await play('unique-visitors', 'hyperloglog')
    expect(violations.length).toBeGreaterThan(1)
    expect(violations[0].events).toEqual(story.find(({ key }) => key === 'worst').events)
  })

  test('visits that Redis never confirmed are not held against a structure', async () => {
    const faults = ['crash:redis1@1', 'restart:redis1@2']
    expect((await play('unique-visitors', 'set', { days: 2 }, 1, faults)).reason.key).toBe('uncounted')
  })
})

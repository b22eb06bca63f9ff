import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planOf } from '../../scenario/setup.ts'
import { faultSchedule } from '../../scenario/testing/fault-schedule.ts'
import { play } from '../testing/play.ts'

test.each([
  ['counter', 'get-then-set', { staggerMs: 300 }, 'holds'],
  ['delay-queue', 'range-then-remove', { closeMs: 10 }, 'holds'],
  ['rate-limit', 'fixed-window', { gapMs: 1200 }, 'holds'],
  ['rate-limit', 'same-member', { burstSize: 1, limit: 1 }, 'holds'],
  ['message-queue', 'pubsub', { crashAtMs: 500, replaceAfterMs: 50 }, 'holds'],
  ['message-queue', 'list', { crashAtMs: 500 }, 'holds'],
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
  ['oversell', 'no-lock', { sold: 6 }, 'reads reads sells-last oversells tally'],
  ['oversell', 'process-lock', { sold: 4 }, 'reads reads sells-last oversells tally'],
])('%s %s gives %o, and tells why', async (id, variant, metrics, story) => {
  const run = await play(id, variant)
  expect(run.metrics).toMatchObject(metrics)
  expect(run.story.map(({ key }) => key).join(' ')).toBe(story)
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

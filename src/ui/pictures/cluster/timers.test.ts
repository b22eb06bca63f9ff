import { range } from 'd3-array'
import { expect, test } from 'vitest'
import { runOf, runOfScript } from '../timeline/testing/runs.ts'
import { cardsAt } from './cards.ts'
import { en } from './text.en.ts'
import { timerAt } from './timers.ts'

/** A server looks at its timers about ten times a second. */
const TICK_US = 115_000

/** Every such event should find its ring empty, and no ring should stand empty for longer than a tick. */
function flawsOf(run, kind, events) {
  const isEmpty = (timer) => timer?.kind === kind && timer.leftUs < 1500
  const early = events.filter(({ lane, atUs }) => !isEmpty(timerAt(run, lane, atUs - 1)))
  const late = run.trace.data.lanes.flatMap(({ name: lane }) =>
    range(TICK_US, Math.min(12e6, run.trace.data.endUs), 100_000).flatMap((atUs) => {
      const [now, before] = [atUs, atUs - TICK_US].map((us) => timerAt(run, lane, us))
      return isEmpty(now) && isEmpty(before) && now.about === before.about ? { lane, atUs } : []
    }),
  )
  return events.length > 0 ? [...early, ...late] : ['nothing to check']
}

test.each([
  ['lock-loss', {}],
  ['lock-loss', { seed: 5, params: { downAfterMs: 2500 }, faults: ['crash:redis2@7000'] }],
  ['split-brain', { seed: 2 }],
  ['lock-loss', { params: { crashAfterMs: 3000 }, faults: ['pause:redis1@10'] }],
  ['lock-loss', { seed: 3, faults: ['crash:sentinel2@200', 'restart:sentinel2@1300'] }],
])('down-after runs out at each +sdown of the master, in %s with %j', async (id, choices) => {
  const run = await runOf(id, choices)
  const isOfMaster = ({ lane, atUs, detail }) =>
    run.trace.latest('sentinel', lane, atUs - 1).detail.master === detail.about
  expect(flawsOf(run, 'downAfter', run.trace.logs('+sdown').filter(isOfMaster))).toEqual([])
})

test.each([
  ['lock-loss', { faults: ['crash:redis2@50', 'crash:redis3@50', 'crash:sentinel3@50'] }],
  ['sentinel-failover', { variant: 'no-majority', seed: 7, faults: ['skew:sentinel1,900@4000'] }],
  ['lock-loss', { seed: 2, faults: ['crash:redis2@50', 'crash:redis3@50', 'restart:redis2@20000'] }],
])('a Sentinel stands again in the last second of its ring, in %s with %j', async (id, choices) => {
  const run = await runOf(id, choices)
  const [first, ...again] = run.trace.logs('+try-failover')
  const retries = again.filter(({ atUs }) => atUs > first.atUs + 1e6)
  expect(retries.length).toBeGreaterThan(0)
  for (const { lane, atUs } of retries) {
    const timer = timerAt(run, lane, atUs - 1)
    expect(timer.kind).toBe('retry')
    expect(timer.leftUs).toBeLessThanOrEqual(1e6 + TICK_US)
    expect(timerAt(run, lane, atUs - TICK_US).leftUs).toBeGreaterThan(0)
    expect(timerAt(run, lane, atUs)).toBeUndefined()
  }
})

test('a ring that an answer resets has drained all the same, and then is gone', async () => {
  const faults = ['pause:redis1@10', 'resume:redis1@2500']
  const run = await runOf('lock-loss', { params: { downAfterMs: 5000, crashAfterMs: 3000 }, faults })
  const [earlier, later, after] = [2e6, 2.4e6, 2.51e6].map((atUs) => timerAt(run, 'sentinel1', atUs))
  expect(earlier.leftUs - later.leftUs).toBe(400_000)
  expect(after).toBeUndefined()
})

test.each([
  {},
  { seed: 4, params: { nodeTimeoutMs: 2000 } },
  { seed: 2, faults: ['pause:redis3@100', 'resume:redis3@600', 'lag:redis2,redis3,300@0'] },
])(
  'the node timeout runs out at each PFAIL, and a replica bids before its own ring does, with %j',
  async (choices) => {
    const run = await runOf('cluster-failover', { variant: 'replica', ...choices })
    const isOfOwnMaster = ({ lane, atUs, detail }) =>
      run.trace.latest('node', lane, atUs).detail.master === detail.about
    expect(
      flawsOf(
        run,
        'nodeTimeout',
        run.trace.logs('cluster-pfail').filter((log) => !isOfOwnMaster(log)),
      ),
    ).toEqual([])
    const [{ lane, atUs }] = run.trace.logs('cluster-election')
    expect([atUs - 1, atUs].map((us) => timerAt(run, lane, us)?.kind === 'bid')).toEqual([true, false])
  },
)

test('a replica’s ring does not tell that it will crash before it bids, and one that may not stand has none', async () => {
  const ringAfter = async (before, after) => {
    const run = await runOfScript(`@topology cluster\n${before}\n@crash redis1\n${after}\n@sleep 1500ms`)
    const failure = run.trace.logs('cluster-fail').find(({ lane }) => lane === 'redis4')
    return { failure, timer: timerAt(run, 'redis4', failure.atUs + 100_000) }
  }
  const { failure, timer } = await ringAfter('', '@sleep 2s')
  expect(timer).toMatchObject({ kind: 'bid', leftUs: 1_100_000 })
  const crash = `@sleep ${Math.ceil(failure.atUs / 1000) + 300}ms\n@crash redis4`
  expect((await ringAfter('', crash)).timer).toEqual(timer)
  expect(
    (await ringAfter('@config redis4 cluster-replica-no-failover yes', '@sleep 2s')).timer,
  ).toBeUndefined()
})

test('a session ends as its ring does, and a member stands in the second half of its own', async () => {
  const run = await runOf('lock-loss', {
    variant: 'zookeeper',
    params: { leaseMs: 5000, crashAfterMs: 1000 },
    faults: ['pause:A@5000', 'resume:A@20000'],
  })
  const endings = run.trace.logs('+session-expired').filter(({ detail }) => detail.about === 'A')
  expect(flawsOf(run, 'session', endings)).toEqual([])
  const bids = run.trace.all('member').filter(({ atUs, detail }) => atUs > 0 && detail.role === 'candidate')
  expect(bids.length).toBeGreaterThan(0)
  for (const { lane, atUs } of bids) expect(timerAt(run, lane, atUs - 1).leftUs).toBeLessThanOrEqual(1e6)
})

test('a timeout that a script sets is the one that runs out', async () => {
  const run = await runOfScript(
    '@topology sentinel\nA@sentinel1: SENTINEL SET mymaster down-after-milliseconds 2500\n@crash redis1\n@sleep 4s',
  )
  expect(['sentinel1', 'sentinel2'].map((lane) => timerAt(run, lane, 500_000).wholeUs)).toEqual([2.5e6, 1e6])
})

test('a key’s ring is empty as the key expires, also on a clock that has stepped', async () => {
  const run = await runOfScript('SET k v PX 4000\n@sleep 1s\n@skew redis1 2s\n@sleep 2s')
  const ringAt = (atUs) =>
    cardsAt({ run, atUs, shows: () => true, text: en }, [{ name: 'redis1', kind: 'redis' }])[0].rows[0].ring
  const removal = run.trace.all('key').find(({ detail }) => detail.removed === 'expired')
  expect(ringAt(1_500_000).share).toBeCloseTo(0.125, 2)
  expect(ringAt(removal.atUs - TICK_US).share).toBeLessThan(TICK_US / 4e6)
})

import { describe, expect, test } from 'vitest'
import { roundTrips } from '../parts/traffic.ts'
import { play, seeds } from '../testing/play.ts'

describe('cluster-slots', () => {
  test.each([
    ['untagged', {}, 'violated', 'saves saves saves cross-slot replica-redirects replica-serves'],
    ['untagged', { keys: 1 }, 'unknown', 'saves served replica-redirects replica-serves'],
    ['hash-tag', {}, 'holds', 'saves saves saves served replica-redirects replica-serves'],
  ])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
    const run = await play('cluster-slots', variant, params)
    expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
  })

  test('keys on one master are still refused if their slots differ', async () => {
    const { metrics, violations } = await play('cluster-slots', 'untagged', { keys: 2, userId: 12 })
    expect([metrics, violations[0].values]).toEqual([{ slots: 2, masters: 1 }, { code: 'CROSSSLOT' }])
  })

  test('a timeout is not blamed on the hash tag', async () => {
    const run = await play('cluster-slots', 'hash-tag', {}, 1, ['lag:A,redis2,6000@250'])
    expect([run.verdict, run.reason.key]).toEqual(['unknown', 'unknown.unanswered'])
  })
})

describe('cluster-reshard', () => {
  test.each([
    ['naive-client', {}, 'violated', 'starts migrates ask-ignored hands-over moved-ignored tally'],
    ['naive-client', { durationMs: 500 }, 'unknown', 'starts migrates hands-over tally'],
    ['follow-redirects', {}, 'holds', 'starts migrates ask-followed hands-over moved-followed tally'],
  ])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
    const run = await play('cluster-reshard', variant, params)
    expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
  })

  test('a cluster client is asked many times, moved once, and loses no like', async () => {
    const { metrics, trace } = await play('cluster-reshard', 'follow-redirects', { keys: 1 })
    expect(metrics.askReplies).toBeGreaterThan(1)
    expect(metrics.movedReplies).toBe(1)
    expect(roundTrips(trace, 'A').at(-1).reply.text).toBe(`(integer) ${metrics.requests}`)
  })

  test('a dead master is not blamed on the move', async () => {
    const run = await play('cluster-reshard', 'follow-redirects', {}, 1, ['crash:redis1@3000'])
    expect([run.verdict, run.reason.key]).toEqual(['unknown', 'unknown.outage'])
  })
})

describe('cluster-failover', () => {
  test.each([
    ['no-replica', {}, 'violated', 'run.crash agreed refuses-uncovered still-failing still-failing'],
    ['no-replica', { requireFullCoverage: 0 }, 'violated', 'run.crash agreed still-failing'],
    ['replica', {}, 'holds', 'run.crash agreed refuses-uncovered elected resumes resumes'],
    ['replica', { requireFullCoverage: 0 }, 'holds', 'run.crash agreed elected resumes'],
    [
      'replica',
      { mastersCrashed: 2 },
      'violated',
      'run.crash refuses-in-minority still-failing never-agreed still-failing',
    ],
    ['replica', { nodeTimeoutMs: 15_000 }, 'unknown', 'run.crash still-failing'],
  ])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
    const run = await play('cluster-failover', variant, params)
    expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
  })

  test.each([[['redis4']], [['redis2', 'redis3']]])(
    'a failover is not enough if %j then crash for good',
    async (targets) => {
      const faults = targets.map((target) => ({ kind: 'crash', target, atMs: 4000 }))
      const run = await play('cluster-failover', 'replica', { watchMs: 6000 }, 1, faults)
      expect(run.violations.map(({ kind }) => kind)).toEqual(['stopped-again'])
      expect(run.story.filter(({ values }) => values?.client === 'A').map(({ key }) => key)).toEqual([
        'resumes',
        'still-failing',
      ])
    },
  )

  test('a healthy shard refuses for a time in every failover', async () => {
    for (const seed of seeds(10)) {
      const { metrics, madeProgress } = await play('cluster-failover', 'replica', {}, seed)
      expect([seed, metrics.refusedElsewhere >= 3, madeProgress]).toEqual([seed, true, true])
    }
  })
})

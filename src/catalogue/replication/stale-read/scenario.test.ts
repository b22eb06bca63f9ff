import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test.each([
  ['read-replica', {}, 'violated', 'writes reads-nothing copied tally'],
  ['read-replica', { readAfterMs: 300 }, 'holds', 'writes copied reads-own tally'],
  ['read-master', {}, 'holds', 'writes reads-own copied tally'],
  ['wait', {}, 'holds', 'writes copied confirmed reads-own tally'],
  ['wait', { waitTimeoutMs: 1, replicationLagMs: 500 }, 'holds', 'writes unconfirmed reads-own copied tally'],
])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
  const run = await play('stale-read', variant, params)
  expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
})

test('WAIT keeps reads on the replica, at the price of the lag', async () => {
  const { metrics } = await play('stale-read', 'wait')
  expect(metrics).toMatchObject({ reads: 3, masterReads: 0 })
  expect(metrics.writeToReadMs).toBeGreaterThan(250)
})

test('reading the master fails too when it restarts empty', async () => {
  const run = await play('stale-read', 'read-master', {}, 1, ['crash:redis1@10', 'restart:redis1@20'])
  expect(run.violations.map(({ values }) => values)).toEqual([{ client: 'A', written: 1, read: 0 }])
})

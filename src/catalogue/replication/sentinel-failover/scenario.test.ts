import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test.each([
  ['no-sentinel', {}, 'violated', 'writes crash unwatched still-failing'],
  ['no-majority', {}, 'violated', 'writes crash-with-sentinels odown not-elected still-failing'],
  ['no-majority', { quorum: 2 }, 'violated', 'writes crash-with-sentinels sdown-only still-failing'],
  [
    'no-majority',
    { sentinelsCrashed: 1 },
    'holds',
    'writes crash-with-sentinels odown elected promoted resumes',
  ],
  ['quorum', {}, 'holds', 'writes crash odown elected promoted resumes'],
  [
    'quorum',
    { quorum: 3, sentinelsCrashed: 1 },
    'violated',
    'writes crash-with-sentinels sdown-only still-failing',
  ],
  ['quorum', { downAfterMs: 30_000 }, 'violated', 'writes crash still-failing'],
])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
  const run = await play('sentinel-failover', variant, params)
  expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
})

test('a lone candidate that is not elected is no split election', async () => {
  const { trace, hadSplitElection } = await play('sentinel-failover', 'no-majority')
  expect([trace.logs('-failover-abort-not-elected').length, hadSplitElection]).toEqual([1, false])
})

import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test.each([
  ['small-backlog', {}, 'violated', 'cut times-out heals asks full-sync caught-up'],
  ['small-backlog', { valueKb: 10 }, 'holds', 'cut times-out heals asks partial-sync caught-up'],
  ['small-backlog', { replTimeoutSeconds: 60 }, 'holds', 'cut heals only-stalled'],
  ['large-backlog', {}, 'holds', 'cut times-out heals asks partial-sync caught-up'],
  ['large-backlog', { writesPerSecond: 50 }, 'violated', 'cut times-out heals asks full-sync caught-up'],
])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
  const run = await play('resync', variant, params)
  expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
})

test('no backlog helps once the master has restarted empty', async () => {
  const run = await play('resync', 'large-backlog', {}, 1, ['crash:redis1@1000', 'restart:redis1@2000'])
  expect(run.verdict).toBe('violated')
  expect(run.story.map(({ key }) => key)).toContain('full-after-restart')
})

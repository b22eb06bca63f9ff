import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test.each([
  ['no-persistence', {}, 'violated', 'writes crash restarts-empty copies-unnoticed finds-lost'],
  ['aof', {}, 'holds', 'writes crash restarts-loaded copies-unnoticed finds-all'],
  [
    'no-persistence',
    { downForMs: 8000 },
    'holds',
    'writes crash suspected promoted restarts-empty finds-all',
  ],
])('%s with %o is %s, and tells why', async (variant, params, verdict, story) => {
  const run = await play('master-restart', variant, params)
  expect([run.verdict, run.story.map(({ key }) => key).join(' ')]).toEqual([verdict, story])
})

test('one wiped replica is enough, though the other is cut off and keeps its data', async () => {
  const cutOff = { atMs: 2300, kind: 'partition', nodes: ['redis3'] }
  const { verdict, metrics } = await play('master-restart', 'no-persistence', {}, 1, [cutOff])
  expect([verdict, metrics.lostWrites]).toEqual(['violated', 12])
})

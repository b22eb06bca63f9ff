import { expect, test } from 'vitest'
import { play } from '../testing/play.ts'

test.each([
  ['pipelining', 'one-by-one', { roundTripMs: 2 }, 'holds'],
  ['pipelining', 'one-by-one', { reads: 10 }, 'holds'],
  ['pipelining', 'pipeline', { roundTripMs: 600 }, 'violated'],
  ['lua-no-rollback', 'script-error', { hasDecimals: 0 }, 'holds'],
  ['lua-no-rollback', 'multi-error', { hasDecimals: 0 }, 'holds'],
  ['slow-command', 'keys', { items: 10_000 }, 'holds'],
  ['slow-command', 'big-del', { budgetMs: 50 }, 'holds'],
  ['slow-command', 'keys', { items: 20_000, budgetMs: 1 }, 'violated'],
])('%s %s with %o ends %s', async (id, variant, params, verdict) => {
  expect(await play(id, variant, params)).toMatchObject({ verdict, madeProgress: true })
})

test.each([
  ['one-by-one', 100, 100],
  ['pipeline', 100, 1],
  ['mget', 1, 1],
])('%s sends %i commands, and waits %i times', async (variant, commands, waits) => {
  expect((await play('pipelining', variant)).metrics).toMatchObject({ commands, waits })
})

test.each(['script-error', 'multi-error'])('%s loses exactly the payment that failed', async (variant) => {
  const { metrics } = await play('lua-no-rollback', variant, { amount: 7 })
  expect(metrics).toEqual({ paid: 1, failed: 1, missing: 7 })
})

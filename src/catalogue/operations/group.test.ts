import { expect, test } from 'vitest'
import { describeGroup } from '../testing/describe-group.ts'
import { play } from '../testing/play.ts'

describeGroup('operations', {
  'lua-no-rollback': { movedOut: [{ hasDecimals: 0 }] },
  'disk-full': { movedOut: [{ saveSeconds: 30, fullForMs: 100 }] },
  'connection-pool': { movedOut: [{ durationMs: 400 }] },
})

test.each([
  ['pipelining', 'one-by-one', { roundTripMs: 2 }, 'holds'],
  ['pipelining', 'one-by-one', { reads: 10 }, 'holds'],
  ['pipelining', 'pipeline', { roundTripMs: 600 }, 'violated'],
  ['lua-no-rollback', 'script-error', { hasDecimals: 0 }, 'unknown'],
  ['lua-no-rollback', 'multi-error', { hasDecimals: 0 }, 'unknown'],
  ['output-buffer', 'small-limit', { valueKb: 100 }, 'holds'],
  ['output-buffer', 'small-limit', { limitMb: 8 }, 'holds'],
  ['slow-command', 'keys', { items: 10_000 }, 'holds'],
  ['busy-script', 'one-script', { thresholdMs: 5000 }, 'holds'],
  ['busy-script', 'batches', { batchMs: 400 }, 'violated'],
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

test.each([
  [1, 'unkillable'],
  [0, 'killed'],
])('SCRIPT KILL with writesFirst=%i is told as %s', async (writesFirst, key) => {
  const { story } = await play('busy-script', 'one-script', { writesFirst })
  expect(story.map((told) => told.key)).toContain(key)
})

test.each(['script-error', 'multi-error'])('%s loses exactly the payment that failed', async (variant) => {
  const { metrics } = await play('lua-no-rollback', variant, { amount: 7 })
  expect(metrics).toEqual({ paid: 1, failed: 1, missing: 7 })
})

test.each([
  ['lua-no-rollback', 'script-error', 'crash:bank@6', 'violated'],
  ['lua-no-rollback', 'script-error', 'crash:redis1@4', 'unknown'],
  ['lua-no-rollback', 'check-first', 'lag:bank,redis1,5003@0 heal@1', 'unknown'],
  ['pipelining', 'pipeline', 'crash:redis1@25', 'unknown'],
  ['pipelining', 'pipeline', 'crash:app@25 crash:redis1@2000', 'unknown'],
  ['slow-command', 'keys', 'pause:shop@200 resume:shop@400', 'unknown'],
])('%s %s with %s ends %s', async (id, variant, faults, verdict) => {
  expect((await play(id, variant, {}, 1, faults.split(' '))).verdict).toBe(verdict)
})

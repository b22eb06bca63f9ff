import { expect, test } from 'vitest'
import { runOnModel } from '../../../model/run.ts'
import { sleep } from '../../../scenario/program.ts'
import { resolveSetup } from '../../../scenario/setup.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { loadScenario } from '../../index.ts'

const PRODUCTION = { keys: 2_000_000, requestsPerSecond: 50_000, dbConnections: 200, durationMs: 120_000 }

test.each([
  ['avalanche', { ...PRODUCTION, ttlMs: 1_800_000 }],
  ['cache-outage', { ...PRODUCTION, detectMs: 30_000, outageMs: 60_000 }],
  ['split-brain', { cutForMs: 600_000, downAfterMs: 30_000 }],
])('every variant of %s takes production numbers', async (id, params) => {
  const scenario = await loadScenario(id)
  for (const variant of Object.keys(scenario.variants))
    expect(resolveSetup(scenario, { variant, params }).params).toMatchObject(params)
})

test.each([
  [
    'avalanche',
    'queue-lock',
    { ...PRODUCTION, keys: 1_000_000, dbQueryMs: 60_000 },
    /commands.*\(requestsPerSecond, durationMs, timeoutMs\)/,
  ],
  ['avalanche', 'queue-lock', { ...PRODUCTION, keys: 1, dbQueryMs: 60_000, timeoutMs: 5000 }, /commands/],
  [
    'avalanche',
    'same-ttl',
    { ...PRODUCTION, requestsPerSecond: 90_000, timeoutMs: 10_000 },
    /wait.*keys.*timeoutMs\)/,
  ],
  ['cache-outage', 'sentinel', { ...PRODUCTION, durationMs: 600_000 }, /30,000,000 requests/],
  ['split-brain', 'wait', { cutForMs: 600_000, writesPerSecond: 200 }, /\(writesPerSecond\).*\(cutForMs\)/],
])('%s %s with %o is refused, with what to lower', async (id, variant, params, advice) => {
  const scenario = await loadScenario(id)
  expect(() => resolveSetup(scenario, { variant, params })).toThrow(advice)
})

test('a crowd that no estimate foresaw stops the run', async () => {
  const waiting = () => sleep(1000)
  function* app({ spawn }) {
    yield* sleep(5)
    for (let count = 0; count < 800_000; count++) spawn(waiting())
  }
  const run = runOnModel({ topology: singleNode(), clients: { app }, limitMs: 2000 }, { seed: 1 })
  await expect(run).rejects.toThrow(/stopped at 5 ms, with more than 750,000 requests waiting/)
})

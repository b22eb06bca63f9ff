import { expect, test } from 'vitest'
import { CLIENT_FAULT_SCRIPTS, OUTAGE_EXAMPLES, setupOf } from '../model/testing/scripts.ts'
import { findRedis } from '../real/processes/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate } from '../validate/validate.ts'

const redis = await findRedis(() => {})
const ONE_OF_EACH_TOPOLOGY = [
  'replica-partition.redis',
  'sentinel-paused-master.redis',
  'cluster-failover.redis',
]

const SCRIPTS = [
  ...OUTAGE_EXAMPLES.filter(([name]) => ONE_OF_EACH_TOPOLOGY.includes(name)),
  ['faults that strike clients', Object.values(CLIENT_FAULT_SCRIPTS).join('; ').replaceAll('; ', '\n')],
]

test.concurrent.each(SCRIPTS)('both worlds agree on %s', { timeout: 90_000 }, async (_, script) => {
  const setup = setupOf(script)
  const result = await validate(
    setup,
    scriptRunner(setup, (plan, options) => runOnReal(plan, { ...options, redis })),
  )
  expect(result.checks.filter(({ agree }) => !agree)).toEqual([])
  expect(result).toMatchObject({ agree: true, real: { verdict: 'holds' } })
})

import { expect, test } from 'vitest'
import { LONG_WORK_OUTAGES, LONG_WORK_SCRIPTS } from '../model/testing/long-work.ts'
import { setupOf } from '../model/testing/scripts.ts'
import { findRedis } from '../real/processes/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import { Trace } from '../trace/trace.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate } from '../validate/validate.ts'

const redis = await findRedis(() => {})

// With OUTAGES=1, also those that wait for Sentinels and a cluster.
test.each([...LONG_WORK_SCRIPTS, ...(process.env.OUTAGES ? LONG_WORK_OUTAGES : [])])(
  'both worlds agree: %s',
  { timeout: 60_000 },
  async (_, conditions, text) => {
    const setup = setupOf(text)
    let run
    const onReal = async (plan, options) => (run = await runOnReal(plan, { ...options, redis }))
    const result = await validate(setup, scriptRunner(setup, onReal))
    expect(result).toMatchObject({
      agree: true,
      real: { verdict: 'holds' },
    })
    const recorded = new Trace(run.trace).all('condition')
    expect(recorded.map(({ detail }) => detail.name)).toEqual(expect.arrayContaining(conditions))
    expect(recorded.filter(({ fate }) => fate === 'open')).toEqual([])
  },
)

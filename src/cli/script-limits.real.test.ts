import { expect, test } from 'vitest'
import { LIMIT_EXAMPLES, setupOf } from '../model/testing/scripts.ts'
import { findRedis } from '../real/processes/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import { refusalOf } from '../real/staging.ts'
import { planOf } from '../scenario/setup.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate } from '../validate/validate.ts'

const redis = await findRedis(() => {})

test.concurrent.for(LIMIT_EXAMPLES)(
  'both worlds hold on $0',
  { timeout: 90_000 },
  async ([, text], { skip }) => {
    const setup = setupOf(text)
    skip(process.platform !== 'linux' && refusalOf(planOf(setup), process.platform) !== undefined)
    const result = await validate(
      setup,
      scriptRunner(setup, (plan, options) => runOnReal(plan, { ...options, redis })),
    )
    expect(result.checks.filter(({ agree }) => !agree)).toEqual([])
    expect(result).toMatchObject({ agree: true, model: { verdict: 'holds' }, real: { verdict: 'holds' } })
  },
)

import { expect, test } from 'vitest'
import { setupOf } from '../model/testing/scripts.ts'
import { findRedis } from '../real/processes/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import { judge } from '../scenario/judge.ts'
import { planOf } from '../scenario/setup.ts'
import { Trace } from '../trace/trace.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate } from '../validate/validate.ts'

const redis = await findRedis(() => {})
const LOCKED = '@config all requirepass s3cret\n@config all masterauth s3cret\n'

test.each([
  [
    'one node',
    `${LOCKED}GET k\n@expect (error) NOAUTH Authentication required.\nNOPE\nGET\nMULTI\nEXEC\nHELLO\nAUTH wrong
AUTH nobody s3cret\nAUTH a b c\nHELLO 2 AUTH default wrong\nHELLO 2 AUTH default s3cret SETNAME me\nAUTH wrong\nSET k v
@expect OK\nCONFIG SET requirepass other\nGET k\nB: AUTH s3cret\nB: AUTH default other\nB: RESET\nB: PING
B: MGET 1 2 3 4 5 6 7 8 9 10\n@sleep 10ms\nCONFIG SET requirepass ""\nB: GET k\n@expect "v"\nB: AUTH other\nB: AUTH default any`,
  ],
  [
    'a replica and MIGRATE',
    `@topology replicas 1\n${LOCKED}AUTH s3cret\nSET k v\n@await sync\nR@redis2: AUTH s3cret\nR@redis2: GET k\n@expect "v"
R@redis2: REPLICAOF NO ONE\nSET m v\nMIGRATE redis2 6379 m 0 500 AUTH keys\n@expect (error) *WRONGPASS*
MIGRATE redis2 6379 "" 0 500 AUTH2 default s3cret KEYS m\n@expect OK`,
  ],
])('passwords on %s agree', async (_, text) => {
  const setup = setupOf(text)
  const result = await validate(
    setup,
    scriptRunner(setup, (plan, options) => runOnReal(plan, { ...options, redis })),
  )
  expect(result).toMatchObject({ agree: true, model: { verdict: 'holds' } })
})

test('a password, given or changed, leaves Lua confined', async () => {
  const attempt = `EVAL "return redis.call('migrate','redis1',6379,'k',0,1)" 0\n@expect (error) *can't run this command*`
  const setup = setupOf(
    `${LOCKED}AUTH s3cret\n${attempt}\nCONFIG SET requirepass +@all\nAUTH +@all\n@expect OK\n${attempt}`,
  )
  const { trace } = await runOnReal(planOf(setup), { seed: 1, redis })
  expect(judge(setup, new Trace(trace)).verdict).toBe('holds')
})

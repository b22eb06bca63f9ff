import { expect, test } from 'vitest'
import { loadScenario } from '../catalogue/index.ts'
import { refusalOf } from '../real/staging.ts'
import { judge } from '../scenario/judge.ts'
import { withoutPasswords } from '../scenario/passwords.ts'
import { planOf, resolveSetup } from '../scenario/setup.ts'
import { configured } from '../scenario/topology.ts'
import { Trace } from '../trace/trace.ts'
import { runOnModel } from '../model/run.ts'
import { play, setupOf } from '../model/testing/scripts.ts'

const PASSWORDS = { requirepass: 's3cret', masterauth: 's3cret' }
const LOCKED = '@config all requirepass s3cret\n@config all masterauth s3cret\n'

function locked({ topology, ...plan }) {
  const sentinels = { ...topology.sentinels, requirepass: 'other' }
  return { ...plan, topology: { ...configured(topology, PASSWORDS), sentinels } }
}

async function verdictOf(setup) {
  const trace = new Trace((await runOnModel(locked(planOf(setup)), { seed: 1 })).trace)
  expect(trace.data.text).not.toContain('s3cret')
  return judge(setup, trace)
}

test("a scenario's clients, replicas and Sentinels log in, and the trace has no password", async () => {
  const setup = resolveSetup(await loadScenario('lock-loss'), {})
  const open = judge(setup, new Trace((await runOnModel(planOf(setup), { seed: 1 })).trace))
  const kindsOf = ({ violations }) => violations.map(({ kind }) => kind)
  expect(open.verdict).toBe('violated')
  expect(kindsOf(await verdictOf(setup))).toEqual(kindsOf(open))
})

test('the clients of a script that says nothing of passwords log in', async () => {
  const text = '@topology sentinel\nSET k v\n@await sync\n@crash redis1\n@await failover\nGET k\n@expect "v"'
  expect((await verdictOf(setupOf(text))).verdict).toBe('holds')
})

test.each([
  [
    'a replica without masterauth stays unlinked until it gets one',
    `@topology replicas 1\n@config redis1 requirepass p\nA@redis2: INFO replication\n@expect *link_status:down*
A@redis2: CONFIG SET masterauth wrong\n@sleep 2s\nA@redis2: INFO replication\n@expect *link_status:down*
A@redis2: CONFIG SET masterauth p\n@await sync`,
  ],
  [
    'a Sentinel with the wrong auth-pass takes the master for down',
    `@topology sentinel\n${LOCKED}S@sentinel1: SENTINEL SET mymaster auth-pass wrong\n@sleep 3s
S@sentinel1: SENTINEL MASTER mymaster\n@expect *s_down*\nS@sentinel1: SENTINEL SET mymaster auth-pass s3cret\n@sleep 3s
S@sentinel1: SENTINEL MASTER mymaster\n@expect *"flags" 10) "master"*`,
  ],
  [
    'a new connection must log in again',
    `${LOCKED}AUTH s3cret\n@restart redis1\nGET k\n@expect (error) NOAUTH*`,
  ],
])('%s', async (_, text) => {
  expect((await play(text)).judgement.verdict).toBe('holds')
})

test.each([
  ['CONFIG SET requirepass "a\\nport 1"', 'printable ASCII'],
  ['@config all masterauth "a b"\nPING', 'printable ASCII'],
  ['@crash redis1\n@config redis1 requirepass p\n@restart redis1\nPING', 'first start'],
  ['@topology replicas 1\n@config all requirepass p\nPING', 'masterauth of redis2'],
  [`@topology sentinel\n${LOCKED}CONFIG SET requirepass new`, 'auth-pass'],
  ['@topology sentinel\nS@sentinel1: SENTINEL SET mymaster auth-pass p', 'auth-pass'],
  ['@topology replicas 1\nCLIENT TRACKING ON REDIRECT 3', 'single node'],
  ['CONFIG SET masteruser sentinel', 'masteruser'],
])('%j is not staged', (text, reason) => {
  expect(refusalOf(planOf(setupOf(text)), 'linux').en).toContain(reason)
})

test.each([
  'auth SECRET',
  'AUTH app SECRET',
  'HELLO 3 AUTH default SECRET SETNAME web',
  'MIGRATE redis2 6379 key 0 100 AUTH2 app SECRET',
  'CONFIG SET maxmemory 1mb requirepass SECRET',
  'CONFIG GET requirepass maxmemory',
  'SENTINEL SET mymaster auth-pass SECRET',
  'SET auth plain',
])('a trace of own code keeps all of %s but the secret', (line) => {
  expect(withoutPasswords(line.split(' ')).join(' ')).toBe(line.replace('SECRET', '(redacted)'))
})

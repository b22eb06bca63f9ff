import { expect, test } from 'vitest'
import { narrate } from '../scenario/narrate.ts'
import { parseScript } from '../scenario/script/parser/parse.ts'
import { AWAITED } from '../scenario/script/replies.ts'
import { planOf } from '../scenario/setup.ts'
import { Trace } from '../trace/trace.ts'
import { runOnModel } from './run.ts'
import { play, setupOf } from './testing/scripts.ts'

const script = (text) => text.replaceAll('; ', '\n')
const SENTINEL = '@topology sentinel; @config redis2 replica-priority 1'

test.each([
  [
    'a write reaches the replicas before the next line',
    '@topology replicas 1; SET k v; @crash redis1; A@redis2: GET k; @expect "v"',
  ],
  [
    'three of five Sentinels are a majority',
    '@topology sentinel 5; SET k v; @crash sentinel1; @crash sentinel2; @crash redis1; @await failover; GET k; @expect "v"',
  ],
  [
    'two of five are not, whatever the quorum',
    '@topology sentinel 5 quorum 2; @crash sentinel1; @crash sentinel2; @crash sentinel3; @sleep 3s; A@sentinel5: SENTINEL CKQUORUM mymaster; @expect *NOQUORUM 2 usable Sentinels. Not enough available Sentinels to reach the majority*',
  ],
  [
    'the fifth of six shards fails over to its own replica',
    '@topology cluster 6; SET foo 1; @crash redis5; @await failover; A@redis11: GET foo; @expect "1"',
  ],
  [
    'a restarted replica has synced',
    '@topology replicas 1; SET k v; @restart redis2; A@redis2: GET k; @expect "v"',
  ],
  [
    'a setting stands before the topology',
    '@config all hz 20; @topology replicas 1; A@redis2: CONFIG GET hz; @expect *"20"',
  ],
  [
    'a replica that is down is not waited for',
    '@topology replicas 2; @crash redis3; SET k v; @await sync; PING; @expect PONG',
  ],
  [
    'a promotion by hand is a failover',
    '@topology replicas 1; A@redis2: REPLICAOF NO ONE; @await failover; SET k v; A@redis2: GET k; @expect "v"',
  ],
  [
    'a connection goes stale, and a new client finds the new master',
    `${SENTINEL}; A: SET k old; @partition redis1 sentinel1; @sleep 8s; B: SET k new; A: GET k; @expect "old"; @await failover; A: GET k; @expect "new"`,
  ],
  [
    'a second failover follows one that nobody waited for',
    `${SENTINEL}; @crash redis1; @sleep 8s; @partition redis2 sentinel1; @await failover; SET k v; A@redis3: GET k; @expect "v"`,
  ],
  [
    'a client finds the new owner of a slot by itself',
    '@topology cluster; SET foo 1; @crash redis3; GET foo; @expect (error) IOERR*; @sleep 5s; GET foo; @expect "1"',
  ],
  [
    'WAIT follows its write',
    '@topology cluster; @lag redis3 redis6 1s; SET foo 1; WAIT 1 100; @expect (integer) 0',
  ],
  [
    'a transaction stays on its node',
    '@topology cluster; MULTI; SET foo 1; SET bar 1; @expect (error) MOVED*; EXEC; @expect (error) EXECABORT*; SET bar 1; @expect OK',
  ],
  [
    'a blocked client holds up nobody',
    '@topology cluster; A: BLPOP foo 0; B: RPUSH foo x; A: LLEN foo; @expect (integer) 0',
  ],
  ['a node restarts after SHUTDOWN', 'SET k v; SHUTDOWN SAVE; @restart redis1; GET k; @expect "v"'],
  [
    'a failover follows SHUTDOWN',
    `${SENTINEL}; SET k v; SHUTDOWN; @await failover; @restart redis1; @await sync; A@redis1: GET k; @expect "v"`,
  ],
  [
    'a restarted master serves again',
    '@topology cluster; @restart redis3; @await sync; SET foo 1; @expect OK',
  ],
])('%s', async (_, text) => {
  for (const seed of [1, 2, 3]) {
    const { judgement } = await play(script(text), seed)
    expect(judgement.violations).toEqual([])
    expect(judgement.metrics.expectations).toBe(text.match(/@expect/g).length)
  }
})

test.each([
  [
    'no-failover',
    '@topology sentinel; @crash sentinel2; @crash sentinel3; @crash redis1; @await failover; PING',
  ],
  ['no-failover', '@topology cluster; @crash redis1; @crash redis2; @await failover'],
  ['no-failover', '@await failover'],
  ['no-sync', '@topology replicas 1; @partition redis2; SET k v; @await sync'],
  ['no-sync', '@topology replicas 1; @crash redis1; @await sync'],
])('a run that never recovers ends as %s: %s', async (kind, text) => {
  const { setup, trace, judgement } = await play(script(text))
  expect(judgement).toMatchObject({ madeProgress: false, violations: [{ kind }] })
  expect(Math.round(trace.data.endUs / 1e6)).toBe(60)
  for (const language of ['en', 'zh']) expect(narrate(setup, judgement, language).detail).toContain('60 s')
})

test.each([
  ['unknown-target', '@crash redis4'],
  ['node-is-up', '@resume sentinel1'],
  ['node-is-down', '@power-cut redis2; @crash redis2'],
  ['node-is-paused', '@pause redis2; @pause redis2'],
  ['config-of-sentinel', '@config sentinel1 hz 20'],
  ['cuts-nothing', '@partition redis1 redis2 redis3 sentinel1 sentinel2 sentinel3'],
])('%s is a bad line: %s', (key, text) => {
  const { problems } = parseScript(script(`@topology sentinel; ${text}`))
  expect(problems).toMatchObject([{ key, line: text.split(';').length + 1 }])
})

test("a user's fault takes the place of the script's own, and cannot strike its clients", async () => {
  const text = script('@sleep 1s; @crash redis1; @restart redis1; PING')
  const { trace, lines } = await play(text, 1, ['crash:redis1@500'])
  expect(trace.all('fault').map(({ detail }) => detail.kind)).toEqual(['crash', 'restart'])
  expect(lines).toEqual(['4 PONG'])
  expect(() => planOf(setupOf(text, ['pause:default@1']))).toThrow('client of a script')
})

test.each([
  ['redis2', ['0', 'f']],
  ['redis3', ['f', '0']],
])('the run ids of a real run decide that %s is promoted', async (node, digits) => {
  const runIds = new Map(digits.map((digit, index) => [`redis${index + 2}`, [digit.repeat(40)]]))
  const plan = planOf(setupOf(script('@topology sentinel; @crash redis1; @await failover')))
  const { trace } = await runOnModel(plan, { seed: 1, follows: { pops: [], longDoubleBits: 64, runIds } })
  expect(new Trace(trace).facts(AWAITED)[0].detail.node).toBe(node)
})

import { expect, test } from 'vitest'
import { parseScript } from '../scenario/script/parser/parse.ts'
import { CLIENT_FAULT_SCRIPTS, play } from './testing/scripts.ts'

const script = (text) => text.replaceAll('; ', '\n')

test.each([
  ...Object.entries(CLIENT_FAULT_SCRIPTS),
  [
    'a reply that comes too late leaves the client its own key',
    'A: PING; @lag redis1 A 6s; A: SET lock a NX; @expect (error) IOERR*; @heal; A: SET lock a NX; @expect (nil)',
  ],
  [
    'a command that was given up on runs when its link heals',
    'A: PING; @partition A; A: INCR n; @expect (error) IOERR*; B: GET n; @expect (nil); @heal; B: GET n; @expect "1"',
  ],
  [
    'a reset loses a command that is on its way',
    '@lag A redis1 1h; A: INCR n; @reset A; @heal; @sleep 2h; A: GET n; @expect (nil)',
  ],
  [
    'a failover is seen though the only client is cut off',
    '@topology sentinel; A: PING; @partition A; @crash redis1; @await failover; @heal; A: SET k v; @expect OK',
  ],
  [
    'a step forward ends a lease',
    'A: SET lock a PX 30000; @skew redis1 60s; B: SET lock b NX PX 30000; @expect OK; TTL lock; @expect (integer) 30',
  ],
  [
    'a step back lengthens a TTL and a wait, and a second step replaces the first',
    'SET k v EX 30; A: BLPOP q 1; @skew redis1 -60s; TTL k; @expect (integer) 90; A: TTL k; @expect (integer) 29; @skew redis1 0s; TTL k; @expect (integer) -2',
  ],
  [
    'a clock outlasts a restart',
    '@crash redis1; @skew redis1 1h; @restart redis1; TIME; @expect 1) "1798765200"*',
  ],
  [
    'a replica whose clock is ahead hides a key that its master has',
    '@topology replicas 1; @skew redis2 40s; SET k v EX 30; @await sync; A@redis2: GET k; @expect (nil); GET k; @expect "v"',
  ],
  ...['5s', '-1s'].map((step) => [
    `a step of ${step} tilts a Sentinel`,
    `@topology sentinel; @skew sentinel1 ${step}; @sleep 300ms; A@sentinel1: INFO sentinel; @expect *sentinel_tilt:1*; A@sentinel2: INFO sentinel; @expect *sentinel_tilt:0*`,
  ]),
  [
    'a cluster fails over though a node’s clock is an hour ahead',
    '@topology cluster; @skew redis5 1h; @sleep 3s; @crash redis1; @await failover; SET b 1; @expect OK',
  ],
])('%s', async (_, text) => {
  expect((await play(script(text))).judgement).toMatchObject({ verdict: 'holds', violations: [] })
})

test('a client that is cut off or paused hears nothing until that ends, and nothing that a reset lost', async () => {
  const [, cutOff, paused] = Object.values(CLIENT_FAULT_SCRIPTS)
  const heard = async (text, line) =>
    (await play(script(text))).replies
      .filter((reply) => reply.line === line)
      .map(({ causeLine, text: said }) => [causeLine, said])
  expect(await heard(cutOff, 1)).toEqual([[4, expect.stringContaining('IOERR')]])
  expect(await heard(cutOff, 6)).toEqual([[9, '1) "q"\n2) "y"']])
  expect((await heard(paused, 1)).map(([line]) => line)).toEqual([1, 5, 7])
})

test.each([
  ['not-a-client', 'A: PING; @reset redis1'],
  ['not-for-client', 'A: PING; @crash a'],
  ['not-a-data-node', '@topology sentinel; @disk-full sentinel1'],
  ['is-full', '@disk-full redis1; @disk-full redis1'],
  ['client-is-paused', '@pause A; A: PING'],
  ['cuts-nothing', 'A: PING; @partition A redis1'],
  ['unknown-target', 'A: PING; @reset B'],
  ['too-much-skew', '@skew redis1 -2h'],
])('%s is a bad line: %s', (key, text) => {
  expect(parseScript(script(text)).problems).toMatchObject([{ key, line: text.split(';').length }])
})

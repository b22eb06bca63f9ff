import { expect, test } from 'vitest'
import { play as playScenario } from '../catalogue/testing/play.ts'
import { loadLua } from '../redis/lua/load.ts'
import { startServers } from '../redis/testing/servers.ts'
import { PAST_LIMIT } from '../resp/limits.ts'
import { narrate } from '../scenario/narrate.ts'
import { play } from './testing/scripts.ts'

const BIG = 'SETRANGE a 60000000 x'
const VALUE = 'x'.repeat(100_000)
const HOARD = 'local t = {} for i = 1, 999 do t[i] = i .. ARGV[1] end'
const times = (count, line) => Array.from({ length: count }, (_, at) => line.replaceAll('#', at)).join('; ')
const lua = (source) => `EVAL "${source}" 0`
// Zeros that nothing reads take no real memory, which keeps these quick.
const NEARLY_FULL = times(8, 'SETRANGE k# 57000000 x')

test.each([
  ['too-much-data', 'keys', times(12, 'SETRANGE k# 60000000 x')],
  ['too-much-data', 'replicas', `@topology replicas 9; ${BIG}; @await sync`],
  ['too-much-data', 'a snapshot', `${times(5, 'SETRANGE k# 57000000 x')}; SAVE`],
  [
    'too-much-data',
    'elements',
    `${NEARLY_FULL}; RPUSH l ${'x '.repeat(1000)}; SORT l BY no ${'GET # '.repeat(100)} STORE m; ${times(20, 'COPY m m#')}`,
  ],
  [
    'too-much-data',
    'a log',
    `@config all appendonly yes; ${NEARLY_FULL}; ${lua("local v = ('x'):rep(1e6) for i = 1, 99 do redis.call('SET', 'v', v) end")}`,
  ],
  ['too-large-string', 'a caught error', lua("redis.pcall('SETRANGE', 'a', 1e8, 'x')")],
  ['too-large-reply', 'MGET in Lua', `${BIG}; ${lua("return #redis.call('MGET', 'a', 'a', 'a')")}`],
  ['too-large-reply', 'a transaction', `SET a ${VALUE}; MULTI; ${times(1500, 'GET a')}; EXEC`],
  ['too-large-reply', 'SORT', `SET a1 ${VALUE}; RPUSH l 1; SORT l ${'GET a* '.repeat(1500)} STORE m`],
  [
    'too-large-reply',
    'a monitor',
    `A: MONITOR; ${lua("for i = 1, 400 do redis.call('SET', 'v', ARGV[1]) end")} ${VALUE}`,
  ],
  [
    'too-large-reply',
    'messages',
    `A: PSUBSCRIBE ${times(1500, '[c#]').replaceAll(';', '')}; PUBLISH c ${VALUE}`,
  ],
  ['too-long-lua', 'a loop', lua('while true do end')],
  [
    'too-long-lua',
    'counted writes',
    `CLIENT REPLY OFF; ${lua("redis.call('SET', 'k', 1) for i = 1, 1e9 do end")}`,
  ],
  ['too-large-lua', 'a table', `${lua(HOARD)} ${VALUE}`],
  ['too-large-lua', 'a table, under pcall', `${lua(`return pcall(function() ${HOARD} end)`)} ${VALUE}`],
])('a script stops as %s at %s', { timeout: 60_000 }, async (kind, _, lines) => {
  const { setup, judgement, replies } = await play(`${lines}; ECHO after`.replaceAll('; ', '\n'))
  expect(judgement.violations).toMatchObject([{ kind }])
  expect(replies.map(({ text }) => text)).not.toContain('"after"')
  for (const language of ['en', 'zh'])
    expect(narrate(setup, judgement, language).detail).toMatch(/\d.* Faultline/)
})

test('what is freed no longer counts, and words alone pass no limit', async () => {
  const quoted = lua(`return {err = [[${PAST_LIMIT['too-long-lua'].error}]]}`)
  const { judgement } = await play(`${times(20, `${BIG}; DEL a`)}; ${quoted}`.replaceAll('; ', '\n'))
  expect(judgement.violations).toEqual([])
})

test('a scenario runs at the top of its ranges', async () => {
  const most = { backlogKb: 262_144, outageMs: 30_000, writesPerSecond: 50, replTimeoutSeconds: 60 }
  expect((await playScenario('resync', undefined, most)).reachedLimit).toBe(false)
})

test('a node that is full refuses more, queued or not, and lives on', async () => {
  const { call } = startServers({ lua: await loadLua() }).connect()
  const full = PAST_LIMIT['too-much-data']
  for (const line of NEARLY_FULL.split('; ')) call(line)
  call('MULTI')
  const queued = Array.from({ length: 9 }, () => call(['ECHO', 'x'.repeat(2e7)]))
  expect([queued[0], queued[8]]).toEqual([{ status: 'QUEUED' }, full])
  expect(call('EXEC').error).toMatch(/^EXECABORT/)

  expect(call(BIG)).toBe(60_000_001)
  expect(call('SET small 1')).toEqual(full)
  expect(call('SCRIPT LOAD return')).toEqual(full)
  expect(call(`MGET${' a'.repeat(10)}`)).toEqual(PAST_LIMIT['too-large-reply'])
  expect(call('DEL a')).toBe(1)
  expect(call('SET small 1')).toEqual({ status: 'OK' })
})

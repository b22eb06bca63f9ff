import { expect, test } from 'vitest'
import { loadLua } from '../redis/lua/load.ts'
import { startServers } from '../redis/testing/servers.ts'
import { LONG_WORK_OUTAGES, LONG_WORK_SCRIPTS, waitLua } from './testing/long-work.ts'
import { play } from './testing/scripts.ts'

const lua = await loadLua()
const config = { 'busy-reply-threshold': '50' }

test.each([...LONG_WORK_SCRIPTS, ...LONG_WORK_OUTAGES])('%s', async (_, conditions, text) => {
  const { judgement, trace } = await play(text)
  expect(judgement).toMatchObject({ verdict: 'holds', violations: [] })
  expect(trace.all('condition').map(({ detail }) => detail.name)).toEqual(conditions)
})

test('a script’s messages leave at their time, and not at all once it is killed', () => {
  const servers = startServers({ lua, config })
  const [subscriber, caller] = [servers.connect(), servers.connect()]
  subscriber.call('SUBSCRIBE c')
  caller.send(['EVAL', `for i = 1, 3 do ${waitLua(100)} redis.call('PUBLISH', 'c', i) end`, '0'])
  servers.sleep(150)
  expect(subscriber.replies).toHaveLength(1)
  servers.sleep(100)
  servers.ask('redis1', 'SCRIPT KILL')
  servers.sleep(1000)
  expect(subscriber.replies).toHaveLength(2)
  expect(caller.replies).toEqual([{ error: expect.stringContaining('Script killed') }])
})

test('a script below the threshold makes others wait, and a crash leaves none of it in the log', () => {
  const servers = startServers({ lua, config: { appendonly: 'yes' } })
  const other = servers.connect()
  servers.connect().send(['EVAL', "redis.call('SET', 'half', 1) for i = 1, 1e7 do end", '0'])
  servers.sleep(5)
  other.send('PING')
  servers.sleep(15)
  expect(other.replies).toEqual([])
  for (const kind of ['crash', 'restart']) servers.inject({ kind, target: 'redis1' })
  expect(servers.ask('redis1', 'GET half')).toBeNull()
})

test('only SHUTDOWN NOSAVE ends a script that has written, and its write is not kept', () => {
  const servers = startServers({ lua, config: { ...config, appendonly: 'yes' } })
  servers.connect().send(['EVAL', `redis.call('SET', 'half', 1) ${waitLua(500)}`, '0'])
  servers.sleep(100)
  expect(servers.ask('redis1', 'SHUTDOWN').error).toMatch(/^BUSY/)
  servers.connect().send('SHUTDOWN NOSAVE')
  servers.sleep(100)
  expect(servers.network.host('redis1').state).toBe('down')
  servers.network.host('redis1').start()
  expect(servers.ask('redis1', 'GET half')).toBeNull()
})

test('the trace shows each of a long script’s writes at its time', () => {
  const servers = startServers({ lua, config })
  servers.ask('redis1', ['EVAL', `redis.call('INCR', 'n') ${waitLua(200)} redis.call('INCR', 'n')`, '0'])
  const [first, second] = servers.trace().all('key').slice(-2)
  expect((second.atUs - first.atUs) / 1000).toBeCloseTo(200, -1)
})

test('a busy replica keeps its master’s stream for later', () => {
  const servers = startServers({ lua, config, replicas: 1 })
  servers.connect('redis2').send(['EVAL', waitLua(200), '0'])
  servers.sleep(100)
  servers.ask('redis1', 'SET k v')
  servers.sleep(200)
  expect(servers.ask('redis2', 'GET k')).toBe('v')
})

const SLOW_DISK = `@config all key-load-delay 3000
  @config all loading-process-events-interval-bytes 1024
  B@redis1: EVAL "for i = 1, 2000 do redis.call('SET', '{b}' .. i, 'value') end" 1 b
  B@redis1: SAVE
  @restart redis1
  @sleep 4s`

test('Sentinel takes LOADING for a sign of life, and a cluster replaces a master that loads', async () => {
  const watched = await play(`@topology sentinel\n${SLOW_DISK}\nB@redis1: GET b`)
  expect(watched.lines.at(-1)).toContain('LOADING')
  expect(watched.trace.logs('+switch-master')).toEqual([])
  const clustered = await play(`@topology cluster\n${SLOW_DISK}`)
  expect(clustered.trace.logs('cluster-promoted').map(({ lane }) => lane)).toEqual(['redis4'])
})

import { describe, expect, test } from 'vitest'
import { startServers } from '../testing/servers.ts'
import { loadLua } from './load.ts'
import { isExhaustion } from './machine.ts'

const lua = await loadLua()
const RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0"

describe('scripts', () => {
  test('release a lock only for its holder', () => {
    const { call } = startServers({ lua }).connect()
    call('SET lock a')
    expect(call(['EVAL', RELEASE, '1', 'lock', 'b'])).toBe(0)
    expect(call(['EVAL', RELEASE, '1', 'lock', 'a'])).toBe(1)
    expect(call('EXISTS lock')).toBe(0)
  })

  test('reach replicas as their effects, in a transaction if there are several', () => {
    const servers = startServers({ lua, replicas: 1 })
    servers.ask('redis1', ['EVAL', "redis.call('INCR', 'a')", '0'])
    servers.ask('redis1', ['EVAL', "redis.call('INCR', 'a') redis.call('INCR', 'b') error('late')", '0'])
    const stream = servers
      .trace()
      .all('replication')
      .map(({ text }) => text)
    expect(stream.slice(1)).toEqual(['INCR a', 'MULTI', 'INCR a', 'INCR b', 'EXEC'])
  })

  test('leave nothing behind for another node or run', () => {
    const probe = ['EVAL', 'return {math.random(1e9), tostring({}), gcinfo(), cjson.encode(1 / 3)}', '0']
    const first = startServers({ lua }).ask('redis1', probe)
    const meddle = "math.randomseed(7) cjson.encode_number_precision(2) return #string.rep('x', 1e6)"
    expect(startServers({ lua }).ask('redis1', ['EVAL', meddle, '0'])).toBe(1e6)
    expect(startServers({ lua }).ask('redis1', probe)).toEqual(first)
  })

  test.each([
    'while true do pcall(loop) end',
    'while true do xpcall(error, loop) end',
    'while true do coroutine.resume(coroutine.create(loop)) end',
    "while true do pcall(redis.call, 'INCR', 'k') end",
    "redis.call('SETRANGE', 'k', 5e6, 'x') while true do redis.call('GET', 'k') end",
    "local s = ('x'):rep(5e6) while true do local t = s .. 'y' end",
    "local s = ('x'):rep(5e6) while true do redis.sha1hex(s) end",
    "return (''):rep(2e9)",
    "return ('a'):rep(300):find(('.-'):rep(12) .. 'b')",
    "return ('x'):rep(1e9)",
    'local t = {} t[1], t[2] = t, t return t',
  ])('are stopped when endless or huge, and the engine lives on: %s', (body) => {
    // With no threshold, nothing could interrupt the script.
    const { call } = startServers({ lua, config: { 'busy-reply-threshold': '0' } }).connect()
    expect(call(['EVAL', `local function loop() while true do end end ${body}`, '0']).error).toMatch(
      /^ERR the script passed Faultline's limit/,
    )
    expect(call(['EVAL', 'return 1', '0'])).toBe(1)
  })

  test('may return a table that contains itself', () => {
    let reply = startServers({ lua }).ask('redis1', ['EVAL', 'local t = {} t[1] = t return t', '0'])
    while (Array.isArray(reply)) [reply] = reply
    expect(reply).toEqual({ error: 'ERR reached lua stack limit' })
  })

  test('keep from replicas what set_repl says to', () => {
    const servers = startServers({ lua, replicas: 1 })
    const source = "for to = 0, 3 do redis.set_repl(to) redis.call('SET', to, 'v') end redis.set_repl(0)"
    servers.ask('redis1', ['EVAL', source, '0'])
    servers.ask('redis1', ['EVAL', "redis.call('SET', 4, 'v')", '0'])
    servers.sleep(1)
    expect(servers.ask('redis2', 'MGET 0 1 2 3 4')).toEqual([null, null, 'v', 'v', 'v'])
  })

  test('stop a run that has no engine', () => {
    expect(() => startServers().ask('redis1', ['EVAL', 'return 1', '0'])).toThrow(/without the Lua engine/)
  })
})

test('a stack overflow is known in every browser, and a fault in the code is not taken for one', () => {
  const inFirefox = Object.assign(new Error('too much recursion'), { name: 'InternalError' })
  const thrown = [new RangeError('Maximum call stack size exceeded'), inFirefox, new TypeError('x'), null]
  expect(thrown.map(isExhaustion)).toEqual([true, true, false, false])
})

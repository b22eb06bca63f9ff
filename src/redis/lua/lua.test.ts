import { describe, expect, test } from 'vitest'
import { startServers } from '../testing/servers.ts'
import { loadLua } from './load.ts'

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
    'loop()',
    'while true do pcall(loop) end',
    'while true do _G.pcall(loop) end',
    'while true do xpcall(loop, loop) end',
    'while true do xpcall(error, loop) end',
    'while true do coroutine.resume(coroutine.create(loop)) end',
    "loadstring('while true do pcall(...) end')(loop)",
  ])('are stopped when endless: %s', (body) => {
    const { call } = startServers({ lua }).connect()
    expect(call(['EVAL', `local function loop() while true do end end ${body}`, '0']).error).toMatch(
      /limit of \d+ Lua instructions/,
    )
    expect(call(['EVAL', 'return 1', '0'])).toBe(1)
  })

  test('are stopped when nested too deep; the engine lives on, and later runs get a new one', async () => {
    const { call } = startServers({ lua }).connect()
    expect(call(['EVAL', "return cjson.decode(string.rep('[', 900))", '0']).error).toMatch(
      /limit on Lua memory/,
    )
    expect(await loadLua()).not.toBe(lua)
    expect(call(['EVAL', 'return 1', '0'])).toBe(1)
  })

  test('are refused by a node with no engine', () => {
    expect(startServers().ask('redis1', ['EVAL', 'return 1', '0']).error).toMatch(/without the Lua engine/)
  })
})

import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { loadLua } from '../lua/load.ts'
import { randomCommand } from '../testing/random-commands.ts'
import { startRealRedis } from '../testing/real-redis.ts'
import { startServers } from '../testing/servers.ts'

const lua = await loadLua()
const real = await startRealRedis()
afterAll(() => real.stop())

/** Sends the commands to an empty node in each world. `null` reads a further reply. */
async function compare(commands) {
  const theirs = await real.connect()
  const ours = startServers({ lua, startUnixMs: Date.now() }).connect()
  await theirs.call('FLUSHALL')
  const expected = []
  for (const command of commands)
    expected.push([command, await (command ? theirs.call(command) : theirs.read())])
  theirs.close()
  return {
    actual: commands.map((command) => [command, command ? ours.call(command) : ours.read()]),
    expected,
  }
}

test('random commands get the same replies', async () => {
  const property = fc.asyncProperty(
    fc.array(randomCommand, { minLength: 1, maxLength: 80, size: 'max' }),
    async (commands) => {
      const { actual, expected } = await compare(commands)
      expect(actual).toEqual(expected)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

const lines = (text) => text.split(/\s*[;\n]\s*/).map((line) => (line === '...' ? null : line))
const evaluate = (source) => ['EVAL', source, '1', 'k', 'x', '\xff\0']
const RETURN_ONE = 'e0e1f9fabfc9d4800c877a703b823ac0578ff8db'

test.each(
  Object.entries({
    'relative times':
      lines(`TTL k; PTTL k; SET k v; TTL k; SET k v EX 100; TTL k; SET k 1 KEEPTTL; INCR k; TTL k
      EXPIRE k 50 GT; PEXPIRE k 50000 LT; TTL k; SET k v PX 7000; TTL k; SET k v; PTTL k; SET k v PXAT 1; GET k`),
    subscriptions:
      lines(`UNSUBSCRIBE; SUBSCRIBE a b a; ...; ...; GET k; GET; PING; PING x; MULTI; CLIENT SETNAME x
      UNSUBSCRIBE c a; ...; UNSUBSCRIBE; PING`),
    'replication commands':
      lines(`ROLE; WAIT 0 0; WAIT 1 1; WAIT x 0; WAIT 1 x; WAIT 1 -1; WAIT 0 9223372036854775807
      REPLICAOF no one; REPLICAOF 127.0.0.1 x; SLAVEOF 127.0.0.1 65536; REPLCONF; REPLCONF a; REPLCONF a b
      REPLCONF listening-port x; REPLCONF capa eof; PSYNC a x; MULTI; PSYNC a 1; EXEC; INFO nonesuch`),
    'CLIENT KILL':
      lines(`CLIENT; CLIENT KILL; CLIENT KILL TYPE x; CLIENT KILL TYPE pubsub; CLIENT KILL TYPE slave x
      CLIENT KILL ID 0; CLIENT KILL ID 99999999; CLIENT KILL SKIPME x; CLIENT KILL a b; CONFIG; CONFIG x`),
    'long unknown names': [
      ['x'.repeat(200), 'y'.repeat(100), 'z'.repeat(100), 'w'],
      ['SCRIPT', 'x'.repeat(200)],
    ],
    'the script cache': [
      ...lines(`SCRIPT FLUSH; EVALSHA ${RETURN_ONE} 0; EVALSHA x x; EVALSHA ${RETURN_ONE} x; SCRIPT LOAD (`),
      ['SCRIPT', 'LOAD', 'return 1'],
      ...lines(`EVALSHA ${RETURN_ONE.toUpperCase()} 0; SCRIPT EXISTS ${RETURN_ONE} x ${RETURN_ONE.toUpperCase()}
        EVAL ( 1; EVAL ( -1; EVAL ( 0; SCRIPT FLUSH x; SCRIPT FLUSH ASYNC; SCRIPT EXISTS ${RETURN_ONE}`),
    ],
    'values from Lua': [
      '',
      'return {KEYS, ARGV, ...} -- end',
      'return {1, true, false, -3.7, 2^62, "x", {ok = "fine"}, {err = "bad"}, nil, 2}',
      'return false',
      'return {err = "a\\nb"}',
      'return redis.error_reply("x")',
      'return redis.error_reply("MY x")',
      'return redis.status_reply("x")',
      'return redis.sha1hex("")',
      'return {math.random(1e6), math.random(5, 500), tostring(math.random())}',
      'return math.random(1e6)',
      'math.randomseed(-42) return math.random(1e6)',
      'return {cjson.encode({a = 1}), bit.band(6, 3), cmsgpack.pack(1), struct.pack(">H", 2)}',
      'return {"return redis.call", [[return redis.call]]}',
      'return loadstring("return 1 + ...")(2)',
    ].map(evaluate),
    'calls from Lua': [
      'redis.call("SET", KEYS[1], 1735689600000123) return redis.call("GET", KEYS[1])',
      'return {redis.call("ECHO", 0.1), redis.call("ECHO", 1e20), redis.call("ECHO", ARGV[2])}',
      'return {redis.call("GET", "none") == false, redis.call("SET", "k", "v").ok}',
      'redis.call("SELECT", 1) return redis.call("GET", "k")',
      'return redis.call("GET", "k")',
      'return redis.pcall("INCR", "k")',
      'return {pcall(redis.call, "INCR", "k")}',
      'return {xpcall(function() redis.call("INCR", "k") end, function(problem) return problem.err end)}',
    ].map(evaluate),
    'errors in Lua': [
      '\nredis.call("INCR", "k", 1)',
      'redis.call("SET", "k", "v")\n\nreturn redis.call("INCR", "k")',
      'local function f()\nreturn redis.call("nonesuch")\nend\nlocal x = f()',
      'redis.call()',
      'redis.call("GET", {})',
      'return redis.pcall("GET", nil)',
      'redis.call("MULTI")',
      '\nerror("x")',
      'error("MY x", 0)',
      'error({err = "MY x"})',
      'error()',
      '\n\nreturn x',
      'x = 1',
      'redis.call = 1',
      'return {pcall(function() return x end)}',
      'return 1 + {}',
      '\nreturn math.random(0)',
      '\nlocal x = math.random(1, 2, 3)',
      'return 1 end, function()',
    ].map(evaluate),
  }),
)('%s', async (_name, commands) => {
  const { actual, expected } = await compare(commands)
  expect(actual).toEqual(expected)
})

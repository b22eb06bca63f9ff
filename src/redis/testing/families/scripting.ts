import { lines } from '../words.ts'

const evaluate = (source) => ['EVAL', source, '1', 'k', 'x', '\xff\0']
const RETURN_ONE = 'e0e1f9fabfc9d4800c877a703b823ac0578ff8db'

export const cases = {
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
}

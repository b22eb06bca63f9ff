import fc from 'fast-check'
import { RULES } from '../../../validate/rules/index.ts'
import { lines, mangled, pick, usually } from '../words.ts'

const evaluate = (source) => ['EVAL', source, '1', 'k', 'x', '\xff\0']
const RETURN_ONE = 'e0e1f9fabfc9d4800c877a703b823ac0578ff8db'

const flagged = (flags, body, name = 'EVAL') => [name, `#!lua flags=${flags}\n${body}`, '0']
const SET = 'return redis.call("SET", "k", "v")'

// Loaded by pattern, so that a new family is wrapped too. These others speak of the server, not of data.
const wrapped = Object.values(
  import.meta.glob(['./*.ts', '!./{index,scripting,server,transactions,pubsub}.ts'], { eager: true }),
).flatMap(({ random }) => random ?? [])
// The rules that relax a reply go by the command's name, so they cannot see into a script.
const isExact = ([name, second]) => ![name, `${name}|${second}`].some((each) => RULES.has(each.toLowerCase()))

const numeric =
  'for at, word in ipairs(ARGV) do if word:match("^%-?%d%d?%d?$") then ARGV[at] = tonumber(word) end end'
const bodies = fc.constantFrom(
  'return redis.call(unpack(ARGV))',
  'return redis.pcall(unpack(ARGV))',
  `${numeric}\nlocal reply = redis.call(unpack(ARGV))\nreturn {type(reply), reply}`,
  'return {pcall(redis.call, unpack(ARGV))}',
  'local reply = redis.pcall(unpack(ARGV)) return type(reply) == "table" and {#reply, reply.ok or false, reply.err or false} or tostring(reply)',
)
const shebang = usually(
  fc.constant(''),
  fc.constantFrom('#!lua\n', '#!lua flags=no-writes\n', '#!lua flags=allow-oom,x\n'),
)

export const random = fc
  .tuple(
    usually(pick('EVAL'), pick('EVAL_RO')),
    shebang,
    bodies,
    mangled(fc.oneof(...wrapped)).filter(isExact),
  )
  .map(([name, first, body, command]) => [name, first + body, '0', ...command])

export const cases = {
  'the read-only forms': [
    ['SCRIPT', 'LOAD', 'return 1'],
    ...lines(`EVALSHA_RO ${RETURN_ONE} 0; EVALSHA_RO x 0; SCRIPT KILL; SCRIPT HELP; SCRIPT KILL x`),
    ...['"GET", "k"', '"DEL", "k"', '"PUBLISH", "c", "m"', '"PFCOUNT", "k"'].map((words) => [
      'EVAL_RO',
      `return redis.call(${words})`,
      '0',
    ]),
  ],
  shebangs: [
    ...[
      '#!lua',
      '#!\n',
      '#!python\n',
      '#!lua x\n',
      '#!lua "\n',
      '#!lua flags=no-writes,\n',
      '#!lua\r\n\nerror("x")',
      '#!lua\n(',
    ].map(evaluate),
    ...['', 'no-writes', 'allow-stale,no-cluster flags=allow-cross-slot-keys'].flatMap((flags) =>
      [SET, 'return 1'].flatMap((body) => [flagged(flags, body), flagged(flags, body, 'EVAL_RO')]),
    ),
  ],
  'out of memory': [
    ...lines('SET k v; CONFIG SET maxmemory 1'),
    ...[
      SET,
      'return redis.call("GET", "k")',
      `redis.call("DEL", "none") ${SET}`,
      'return redis.pcall("INCR", "n")',
    ].map(evaluate),
    ...['', 'no-writes', 'allow-oom'].flatMap((flags) =>
      [SET, 'return 1'].flatMap((body) => [flagged(flags, body), flagged(flags, body, 'EVAL_RO')]),
    ),
    'CONFIG SET maxmemory 0',
  ],
  'the redis table': [
    ...['', '1', '"a", "b"', '""', '"-"', '"-A b"', '" a"', '"A \\r\\nb\\nc\\r\\n"', '"a\\0b c"'].flatMap(
      (words) => [`return redis.error_reply(${words})`, `return redis.status_reply(${words})`],
    ),
    ...['sha1hex', 'log', 'set_repl', 'setresp', 'replicate_commands'].flatMap((name) =>
      ['', '2', '{}', '7', '"2", "x"', '4, "x"', '"x", 1'].map((words) => `\nreturn redis.${name}(${words})`),
    ),
    ...['', '"GET"', '"nonesuch"'].map((words) => `return redis.acl_check_cmd(${words})`),
    'return {redis.REDIS_VERSION, redis.REDIS_VERSION_NUM, redis.REPL_ALL, redis.REPL_SLAVE, redis.LOG_WARNING, redis.breakpoint()}',
    'return redis.pcall("INCR").ignore_error_stats_update',
  ].map(evaluate),
  'the types of RESP3, and odd values': [
    'return {{double = 0.1}, {double = 1/0}, {double = -1/0}, {double = 3}, {double = "x"}}',
    'return {{map = {a = {1}}}, {map = {5, 6}}, {set = {a = false}}, {set = {7, 8}}, {map = 1, 2}}',
    'return {{big_number = "1\\n2"}, {verbatim_string = {format = "txt", string = "a"}}, {verbatim_string = {}}}',
    'return {2^53, -2^63, 2^63, 1/0, -1/0, 0/0, -0.5, type, {ok = "a\\nb\\0c"}, {err = "a\\r\\n"}}',
    'return 1e100',
    'return true',
    'return _G',
    'return setmetatable({}, {__index = function() error("x") end})',
    'return #cjson.decode(("["):rep(900) .. ("]"):rep(900))',
    'local t = {} for i = 1, 7000 do t[i] = i end return redis.call("EXISTS", unpack(t))',
    'local sum = 0 for i = 1, 3e6 do sum = sum + i end return sum',
  ].map(evaluate),
  'redis.setresp(3)': [
    ...lines('HSET h a 1 b 2 c 3; SADD s 1 2 x; ZADD z 0.1 a inf b -inf c; XADD x 1-1 f v; RPUSH l a b'),
    ...[
      ...lines(`HGETALL h; HGETALL none; SMEMBERS s; ZRANGE z 0 -1 WITHSCORES; ZSCORE z b; GET none; HMGET h a x b
        XREAD STREAMS x 0; XINFO STREAM x; LPOP none 1; INFO cluster; GET h; PING; LRANGE l 0 -1`).flatMap(
        (line) => {
          const reply = `redis.pcall("${line.replaceAll(' ', '", "')}")`
          return [`return ${reply}`, `local r = ${reply} return {type(r), type(r) == "table" and (next(r))}`]
        },
      ),
      'return redis.call("ZSCORE", "z", "a").double * 30',
      'return redis.call("HGETALL", "h").map.b',
      'return {true, false, {map = {[true] = false}}}',
      'return false',
      'return nil',
      'redis.setresp(2) return {false, true, redis.call("HGETALL", "h")}',
      'return {{verbatim_string = {format = "markdown", string = "a"}}, {verbatim_string = {format = "", string = ""}}}',
    ].map((source) => evaluate(`redis.setresp(3) ${source}`)),
    evaluate('return redis.call("GET", "none") == false'),
  ],
  'the script cache': [
    ...lines(`SCRIPT FLUSH; EVALSHA ${RETURN_ONE} 0; EVALSHA x x; EVALSHA ${RETURN_ONE} x; SCRIPT LOAD (`),
    ['SCRIPT', 'LOAD', 'return 1'],
    ...lines(`EVALSHA ${RETURN_ONE.toUpperCase()} 0; SCRIPT EXISTS ${RETURN_ONE} x ${RETURN_ONE.toUpperCase()}
        EVAL ( 1; EVAL ( -1; EVAL ( 0; SCRIPT FLUSH x; SCRIPT FLUSH ASYNC; SCRIPT EXISTS ${RETURN_ONE}`),
  ],
  // It needs a server that has drawn no number yet, so it runs once.
  'random numbers': [
    'HELLO 2',
    evaluate('return {math.random(1e6), math.random(5, 500), tostring(math.random())}'),
    evaluate('return math.random(1e6)'),
    evaluate('math.randomseed(-42) return math.random(1e6)'),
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
    'redis.call("SADD", "s", "c", "a", "d", "b") return redis.call("SORT", "s", "BY", "_")',
    'return {redis.pcall("BLPOP", "none", 0), redis.pcall("XREAD", "BLOCK", 0, "STREAMS", "none", "$")}',
    'redis.call("SET", "t", "v", "PX", 1) for _ = 1, 5000 do redis.call("PING") end return {redis.call("GET", "t"), redis.call("DEL", "t")}',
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
    'redis.call("OBJECT")',
    'redis.call("OBJECT", "nonesuch")',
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
    'return math.random("x")',
    'math.randomseed()',
    'error({err = 5})',
    'local function f() return 1 + f() end return f()',
    'getmetatable(_G).__index = {}',
    'cjson.encode = 1',
    'return _G.nonesuch',
    'return print',
    'local function f() return (string.gsub("a", ".", f)) end return f()',
    'return loadstring(string.dump(function() return 1 end))()',
  ].map(evaluate),
}

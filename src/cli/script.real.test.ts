import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { EXAMPLES, play, setupOf } from '../model/testing/scripts.ts'
import { findRedis } from '../real/processes/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import { ServerProcess } from '../real/processes/server-process.ts'
import { Workspace } from '../real/processes/workspace.ts'
import { LIMITS } from '../scenario/script/limits.ts'
import { scriptReplies } from '../scenario/script/replies.ts'
import { planOf } from '../scenario/setup.ts'
import { Trace } from '../trace/trace.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate } from '../validate/validate.ts'

const redis = await findRedis(() => {})
const onReal = (plan, options) => runOnReal(plan, { ...options, redis })

/** `realText` stands in for a real server that behaves otherwise than the model. */
function validated(text, realText = text) {
  const setup = setupOf(text)
  const runner = (plan, options) => onReal({ ...planOf(setupOf(realText)), limitMs: plan.limitMs }, options)
  return validate(setup, scriptRunner(setup, runner))
}

describe('both worlds agree', () => {
  test.each([
    ...EXAMPLES,
    [
      'replies off',
      'CLIENT REPLY SKIP\nINCR n\nINCR n\nCLIENT REPLY OFF\nINCR n\nB: GET n\n@expect "3"\nRESET\nINCR n',
    ],
    ['subscribing in a transaction', 'MULTI\nSUBSCRIBE a b\nEXEC\nB: PUBLISH b m\nPING\nRESET\nGET k'],
    [
      'data that looks like a message',
      'RPUSH l message c m\nSUBSCRIBE c\nUNSUBSCRIBE c\nLRANGE l 0 -1\n@expect 1) "message" *',
    ],
    [
      'RESP3',
      `HELLO 3\nHSET h f v\nHGETALL h\n@expect 1# "f" => "v"\nINFO cluster\n@expect # Cluster cluster_enabled:0
      RPUSH l message c m\nSUBSCRIBE c\nLRANGE l 0 -1\n@expect 1) "message" *\nPUBLISH c own\n@expect (integer) 1
      BZPOPMIN z 0\nB: PUBLISH c m\nB: ZADD z 1.5 a\nSADD s a b c d\nSPOP s 2\nSMEMBERS s\nHRANDFIELD h -2 WITHVALUES
      CLIENT REPLY SKIP\nPING\nXADD x * f v\nXREAD STREAMS x 0\nRESET\nHGETALL h\n@expect 1) "f" 2) "v"`,
    ],
    ['a killed client', 'A: BLPOP q 0\nCLIENT KILL TYPE normal\n@expect (integer) 1\nA: PING\n@expect PONG'],
    ['large values past a blocked client', `A: BLPOP q 0\nRPUSH q ${'x'.repeat(900_000)}\nLLEN q\nA: PING`],
    [
      'clocks and random picks',
      'SET k v EX 100\n@sleep 50ms\nPTTL k\nSADD s a b c d e f\nSPOP s 3\nSMEMBERS s\nXADD x * f v\nXRANGE x - +',
    ],
    [
      'harmless settings',
      'CONFIG SET maxmemory 1 set-max-intset-entries 2\n@expect OK\nSET k v\n@expect (error) OOM*',
    ],
    ['a restart of a running node', 'SET k v\n@restart redis1\nGET k\n@expect (nil)'],
    [
      'a client named by its id',
      'A: CLIENT ID\n@expect (integer) 3\nA: BLPOP q 0\nCLIENT UNBLOCK 3\n@expect (integer) 1',
    ],
    [
      'databases and ^C',
      'redis[2]> SET k v\nredis> SUBSCRIBE c\n^C\nredis> PUBLISH c m\n@expect (integer) 0\nredis[2]> 2 GET k\n@expect "v"',
    ],
    [
      'settings changed while the node is down',
      '@config all save "60 1"\nCONFIG SET hz 20\nCONFIG REWRITE\n@crash redis1\n@config all save "5 5"\n@restart redis1\n' +
        'CONFIG GET save\n@expect * "5 5"\nCONFIG GET hz\n@expect * "20"',
    ],
    ['an empty script', ''],
  ])('%s', async (_, text) => {
    const result = await validated(text)
    expect(result.checks.filter(({ agree }) => !agree)).toEqual([])
    expect(result).toMatchObject({
      agree: true,
      real: { verdict: text.includes('@expect') ? 'holds' : 'unknown' },
    })
  })

  test.each(['GET k\n@expect "v"', 'BLPOP q 0\nPING'])('that %j fails', async (text) => {
    expect(await validated(text)).toMatchObject({ agree: true, real: { verdict: 'violated' } })
  })
})

test.each([
  ['SET k a\nGET k', 'SET k b\nGET k', { line: 2, model: '"a"', real: '"b"' }],
  ['SET k v EX 100\nPTTL k', 'SET k v EX 200\nPTTL k', { line: 2 }],
  ['A: BLPOP q 0\nRPUSH q x', 'A: BLPOP q 0\nRPUSH r x', { line: 1, real: '(no reply)' }],
])('a disagreement shows the line and both replies: %j', async (text, realText, check) => {
  const { agree, checks } = await validated(text, realText)
  expect(agree).toBe(false)
  expect(checks.findLast(({ line }) => line)).toMatchObject({ ...check, agree: false })
})

describe('a script stays inside its run', () => {
  test.each([
    ['shutdown nosave', 'SHUTDOWN'],
    ['DEBUG SLEEP 0', 'DEBUG'],
    ['MODULE LIST', 'MODULE'],
    ['ACL WHOAMI', 'ACL'],
    ['FAILOVER', 'FAILOVER'],
    ['CONFIG SET maxmemory 0 DIR .', 'CONFIG SET DIR'],
    ['CONFIG SET dbfilename other.rdb', 'dbfilename'],
    ['CONFIG SET bind 127.0.0.1', 'bind'],
    ['CONFIG SET "port\\x00" 0', 'port'],
    ['@config all logfile other.log', '@config logfile'],
    ['@config all include other.conf', '@config include'],
    ['MONITOR', 'MONITOR'],
  ])('%s', async (line, name) => {
    const run = await onReal(planOf(setupOf(`PING\n${line}`)), { seed: 1 })
    expect(run).toEqual({
      status: 'refused',
      reason: {
        en: expect.stringMatching(`^Line 2: .*${name} is refused`),
        zh: expect.stringMatching(`^第 2 行：.*${name}`),
      },
    })
  })

  test('Redis itself keeps Lua from dialling out', async () => {
    let callers = 0
    const listener = createServer((socket) => {
      callers++
      socket.destroy()
    }).listen(0, '127.0.0.1')
    await once(listener, 'listening')
    const lua = `return redis.call('mig' .. 'rate', '127.0.0.1', ${listener.address().port}, 'k', 0, 100)`
    const result = await validated('SET k v\nPING', `SET k v\nEVAL "${lua}" 0`).finally(() =>
      listener.close(),
    )
    expect(callers).toBe(0)
    expect(result).toMatchObject({ agree: null, reason: expect.stringContaining('Line 2: its Lua') })
  })

  test('a line break in a setting stays in its value', async () => {
    const plan = planOf(setupOf('@config all maxmemory-policy "noeviction\\nhz 20"\nPING'))
    await expect(onReal(plan, { seed: 1 })).rejects.toThrow('must be one of')
  })

  test('what the model refuses, or would take too long, is not sent', async () => {
    const endless = await validated('EVAL "while true do end" 0')
    expect(endless).toMatchObject({ agree: null, reason: expect.stringMatching(/^Line 1 .*limit/) })
    expect(await validated('@sleep 1h')).toMatchObject({
      agree: null,
      reason: expect.stringContaining('120 s'),
    })
  })

  test('a loop that is endless on real Redis alone is ended', async () => {
    const shortened = vi.spyOn(LIMITS, 'silenceMs', 'get').mockReturnValue(2000)
    onTestFinished(() => shortened.mockRestore())
    // The silence is counted from when the server answers others again, which by default takes 5 s.
    const running = (lua) => `@config all busy-reply-threshold 100\nEVAL "${lua}" 0`
    const result = await validated(running('return 1'), running('while true do end'))
    expect(result).toMatchObject({
      agree: null,
      reason: expect.stringContaining('Line 2: real Redis was stopped'),
    })
  })
})

test('a reply reads as redis-cli prints it', async () => {
  const commands = [
    ['RPUSH', 'l', ...'abcdefghij'.split(''), '张"\\'],
    ['LRANGE', 'l', '0', '-1'],
    ['EVAL', "return {1,{2,{},{ok='好'},{err='NO x'}},false,3,4,5,6,7,8,{9,10}}", '0'],
    ['LPOP', 'none', '2'],
    ['没有', 'such'],
    ['INFO', 'keyspace'],
    ['INFO', 'nothing'],
    ['CLIENT', 'LIST', 'TYPE', 'nothing'],
  ]
  const text = commands.map((words) => words.map((word) => JSON.stringify(word)).join(' ')).join('\n')
  const workspace = new Workspace()
  const server = new ServerProcess(workspace, {
    name: 'redis1',
    binary: redis.path,
    config: ['bind 127.0.0.1', 'save ""'],
    isSentinel: false,
    onLogLine: () => {},
    onDeath: () => {},
  })
  try {
    await server.start()
    const printed = commands.map((words) =>
      execFileSync('redis-cli', ['-p', String(server.port), '--no-raw', ...words], {
        encoding: 'utf8',
      }).replace(/\r?\n$/, ''),
    )
    const real = new Trace((await onReal(planOf(setupOf(text)), { seed: 1 })).trace)
    expect(scriptReplies(real).map((reply) => reply.text)).toEqual(printed)
    expect((await play(text)).replies.map((reply) => reply.text)).toEqual(printed)
  } finally {
    server.crash()
    await workspace.close()
  }
})

import { describe, expect, test } from 'vitest'
import { SCENARIO_IDS } from '../../catalogue/index.ts'
import { runOnModel } from '../../model/run.ts'
import { startServers } from '../../redis/testing/servers.ts'
import { judge } from '../../scenario/judge.ts'
import { optionsOf } from '../../scenario/replay.ts'
import { scriptReplies } from '../../scenario/script/replies.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { paramOf } from '../../scenario/user-settings.ts'
import { Trace } from '../../trace/trace.ts'
import { jobOf, scenarioOf, setupOf } from '../job.ts'
import { linkTo } from '../links.ts'
import { checkSettings, keptBy, MOST_CONFIG_BYTES, readUserConfig } from './read-config.ts'
import { settingNotes } from './notes.ts'
import { reviewOf } from './review.ts'

const CATALOGUE = await Promise.all(SCENARIO_IDS.map((scenarioId) => scenarioOf({ scenarioId })))

const read = (texts, script) =>
  readUserConfig(
    [texts].flat().map((text) => ({ name: 'a.conf', text })),
    keptBy(script),
  )

async function configure(source, texts, choices = {}) {
  const config = read(texts, source.script)
  const setup = resolveSetup(await scenarioOf(source), { ...choices, settings: config.settings })
  const review = reviewOf(config, setup, 'en')
  const whys = review.remarks.flatMap(({ why, lines }) => lines.map(({ name }) => `${name}: ${why}`))
  return { setup, review, whys, topology: planOf(setup).topology }
}

async function traceOf(setup) {
  return new Trace((await runOnModel(planOf(await setupOf(jobOf(setup))), { seed: 1 })).trace)
}

async function repliesTo(script, texts = []) {
  const { setup } = await configure({ script }, texts)
  return scriptReplies(await traceOf(setup)).map(({ text }) => text.replace(/\s+/g, ' '))
}

describe('reading', () => {
  test.each([
    [
      '\ufeff# été\r\nMAXMEMORY\t"2mb"\r\n\r\n  timeout\u00a0\'30\' \r\n',
      ['maxmemory 2097152', 'timeout 30'],
    ],
    ['save 900 1\nsave "300 10"', ['save 900 1 300 10']],
    ['save 900 1\nsave ""', ['save ""']],
    ['save ""\nsave 5 1', ['save 5 1']],
    ['save 3600 1 300 100 60 10000\nhz 10', ['save 3600 1 300 100 60 10000']],
    ['slave-priority 5\nreplica-priority 7', ['replica-priority 7']],
    ['hz 20\nhz 10', []],
    ['notify-keyspace-events "Ex$"', ['notify-keyspace-events $xE']],
    [
      'client-output-buffer-limit normal 1k 0 0\nclient-output-buffer-limit pubsub 2k 1k 5',
      ['client-output-buffer-limit normal 1000 0 0 slave 268435456 67108864 60 pubsub 2000 1000 5'],
    ],
    [
      'rename-command KEYS ""\nrename-command FLUSHALL ""',
      ['rename-command KEYS ""', 'rename-command FLUSHALL ""'],
    ],
    [
      'sentinel down-after-milliseconds a 5000\nsentinel monitor a 10.0.0.1 6379 3\nsentinel monitor b h 1 1\ntimeout 9',
      ['sentinel down-after-milliseconds mymaster 5000', 'sentinel monitor mymaster redis1 6379 3'],
    ],
  ])('%j gives %j, which read the same again', (text, settings) => {
    expect(read(text).settings).toEqual(settings)
    expect(checkSettings(settings).settings).toEqual(settings)
  })

  test.each([
    ['io-threads 4', 'not-modelled'],
    ['io-threads 1', 'default'],
    ['databases 5000', 'not-modelled'],
    ['loadmodule /a/b.so', 'not-modelled'],
    ['search.timeout 5', 'not-modelled'],
    ['user app on >pw ~* +@all', 'not-modelled'],
    ['user default on nopass sanitize-payload ~* &* +@all', 'default'],
    ['include /etc/more.conf', 'include'],
    ['replicaof 10.0.0.1 6379', 'placement'],
    ['unixsocketperm 0770', 'no-bearing'],
    ['set-max-listpack-entries 128', 'later'],
    ['maxmemroy 1gb', 'unknown'],
    ['sentinel notification-script a /bin/page', 'not-modelled'],
    ['sentinel known-replica a 10.0.0.2 6379', 'placement'],
  ])('%s has no effect: %s', (line, why) => {
    const { settings, lines } = read(`daemonize yes\n${line}`)
    expect([settings, lines[1]]).toMatchObject([[], { line: 2, why }])
  })

  test.each([
    ['\nmaxmemory 1 gb', 'a.conf, line 2: Redis would not start with this line (`maxmemory: wrong number'],
    ['maxmemory-policy lru', 'must be one of'],
    ['timeout 5 # seconds', 'A comment needs a line of its own'],
    ['requirepass "hunter2', 'Unbalanced quotes'],
    ['rename-command NOPE ""', 'No such command'],
    ['rename-command GET set', 'already exists'],
    ['sentinel monitor a h 1 0', 'between 1 and'],
    ['SET a b\nGET a', 'line 1: Redis 7.0 has no setting "set"'],
    ['#'.repeat(MOST_CONFIG_BYTES + 1), 'limit of 1 MB'],
  ])('file %# is refused', (text, message) => {
    expect(() => read(text)).toThrow(message)
    expect(() => read(text)).not.toThrow('hunter2')
  })

  test.each([
    'requirepass a',
    'dir /tmp',
    'io-threads 2',
    'hz 20\ndir /tmp',
    '# a',
    'sentinel requirepass a',
  ])('a job cannot carry %j', async (line) => {
    const job = { ...jobOf(resolveSetup(await scenarioOf({ scenarioId: 'counter' }))), settings: [line] }
    await expect(setupOf(job)).rejects.toMatchObject({ key: 'bad-config' })
  })

  test('no secret reaches a job, an address, a command or a report', async () => {
    const { setup, review } = await configure({ scenarioId: 'lock-loss' }, [
      'requirepass hunter2\nmasterauth hunter2\nrename-command KEYS hunter2\nuser a on >hunter2\ntls-key-file-pass hunter2',
      'sentinel auth-pass a hunter2\nrequirepass hunter2\nsentinel sentinel-pass hunter2\nsentinel rename-command a CONFIG hunter2',
    ])
    const shown = JSON.stringify([jobOf(setup), await linkTo(setup), optionsOf(setup), review])
    expect(shown).toContain('setting=rename-command+KEYS')
    expect(shown).not.toContain('hunter2')
  })
})

describe('what wins', () => {
  const SENTINEL = 'sentinel down-after-milliseconds a 4000\nsentinel failover-timeout a 9000'

  test('a timing becomes its parameter’s default, and the run follows it', async () => {
    const { setup, whys, topology } = await configure({ scenarioId: 'lock-loss' }, SENTINEL)
    expect([setup.params.downAfterMs, topology.sentinels.failoverTimeoutMs, whys]).toEqual([4000, 9000, []])
    expect(judge(setup, await traceOf(setup)).metrics.failoverMs).toBeGreaterThan(4000)
  })

  test.each([
    [
      'lock-loss',
      { params: { downAfterMs: 1000 } },
      SENTINEL,
      ['sentinel down-after-milliseconds: parameter'],
    ],
    ['cluster-failover', {}, 'cluster-node-timeout 9999999', ['cluster-node-timeout: parameter']],
    [
      'sentinel-failover',
      { variant: 'no-majority' },
      'sentinel monitor a h 1 2',
      ['sentinel monitor: parameter'],
    ],
    [
      'cache-outage',
      { variant: 'cluster' },
      'sentinel down-after-milliseconds a 4000',
      ['sentinel down-after-milliseconds: no-sentinel'],
    ],
    ['master-restart', {}, 'save 1 1\nappendonly yes', ['save: scenario', 'appendonly: scenario']],
    ['persistence', { variant: 'aof-always' }, 'appendonly no', ['appendonly: scenario']],
  ])('%s with %j keeps its plan against %j', async (scenarioId, choices, text, expected) => {
    const { whys, topology, setup } = await configure({ scenarioId }, text, choices)
    const usual = planOf(resolveSetup(setup.scenario, choices)).topology
    const partsOf = ({ nodes, sentinels, cluster }) => [
      nodes.map(({ config = {} }) => config),
      [sentinels?.quorum, sentinels?.downAfterMs, cluster],
    ]
    expect([whys, partsOf(topology)]).toEqual([expected, partsOf(usual)])
  })

  test('a script’s @config wins on its nodes', async () => {
    const script =
      '@topology replicas 1\n@config redis2 slave-priority 3\nA@redis1: CONFIG GET replica-priority\nA@redis2: CONFIG GET replica-priority'
    expect(await repliesTo(script, 'replica-priority 7')).toEqual([
      '1) "replica-priority" 2) "7"',
      '1) "replica-priority" 2) "3"',
    ])
    expect((await configure({ script }, 'replica-priority 7')).whys).toEqual(['replica-priority: script'])
  })

  test('every scenario takes a file, and each timing that follows a parameter is known to', async () => {
    const timingsOf = ({ sentinels, cluster }) => ({
      'sentinel down-after-milliseconds': sentinels?.downAfterMs,
      'sentinel quorum': sentinels?.quorum,
      'sentinel failover-timeout': sentinels?.failoverTimeoutMs,
      'cluster-node-timeout': cluster?.nodeTimeoutMs,
    })
    for (const scenario of CATALOGUE) {
      const scenarioId = scenario.id
      for (const [variant, chosen] of Object.entries(scenario.variants)) {
        const { setup, topology } = await configure({ scenarioId }, 'lfu-decay-time 3', { variant })
        expect(topology.nodes.filter(({ config }) => config['lfu-decay-time'] !== '3')).toEqual([])
        if (!topology.sentinels && !topology.cluster) continue
        for (const [param, value] of Object.entries(setup.params)) {
          const moved = timingsOf(chosen.plan({ ...setup.params, [param]: value + 1 }).topology)
          const unknown = Object.entries(timingsOf(topology)).filter(
            ([name, timing]) => moved[name] !== timing && paramOf(scenario, name) !== param,
          )
          expect([scenarioId, param, unknown]).toEqual([scenarioId, param, []])
        }
      }
    }
  })
})

describe('on the model', () => {
  test('a renamed command has only its new name, in Lua and after a restart too', async () => {
    const script = `PUT a 1\nSET a 2\nKEYS *\nEVAL "return redis.call('put', 'b', 2)" 0\n@restart redis1\nMGET a b`
    expect(await repliesTo(script, 'appendonly yes\nrename-command SET put\nrename-command keys ""')).toEqual(
      [
        'OK',
        "(error) ERR unknown command 'SET', with args beginning with: 'a' '2' ",
        "(error) ERR unknown command 'KEYS', with args beginning with: '*' ",
        'OK',
        '1) "1" 2) "2"',
      ],
    )
  })

  test('each @config rename-command adds to the others', async () => {
    const script = '@config all rename-command GET ""\n@config all rename-command DEL GET\nSET a 1\nGET a'
    expect(await repliesTo(script)).toEqual(['OK', '(integer) 1'])
  })

  test('a word past proto-max-bulk-len is a protocol error', () => {
    const { call } = startServers({ config: { 'proto-max-bulk-len': '1mb' } }).connect()
    expect(call(['SET', 'a', 'x'.repeat(2 ** 20)])).toEqual({ status: 'OK' })
    expect(call(['SET', 'a', 'x'.repeat(2 ** 20 + 1)])).toEqual({
      error: 'ERR Protocol error: invalid bulk length',
    })
  })

  test('settings that lock the clients out are bad input', async () => {
    const { setup } = await configure({ scenarioId: 'counter' }, 'maxclients 1')
    await expect(traceOf(setup)).rejects.toMatchObject({ key: 'settings-lock-out' })
  })

  test('Sentinel cannot fail over without CONFIG, and the report says so', async () => {
    const text = 'rename-command CONFIG ""'
    const { setup, whys } = await configure({ scenarioId: 'sentinel-failover' }, text, { variant: 'quorum' })
    expect(whys).toEqual(['rename-command: needed-by-sentinel'])
    expect(judge(setup, await traceOf(setup)).verdict).not.toBe('holds')
  })

  test.each([
    ['', 'cmdstat_del'],
    ['lazyfree-lazy-expire yes', 'cmdstat_unlink'],
  ])('with %j, a replica hears of an expiry as %s', async (text, stat) => {
    const script = '@topology replicas 1\nSET a 1 PX 10\n@sleep 1s\nA@redis2: INFO commandstats'
    expect((await repliesTo(script, text)).at(-1)).toContain(stat)
  })

  test.each([
    [1, 20],
    [10, 65],
  ])('active-expire-effort %i samples %i keys in a round', async (effort, least) => {
    const script = `EVAL "for i = 1, 500 do redis.call('SET', i, 1, 'EX', 99) end" 0\n@sleep 200ms`
    const { setup } = await configure({ script }, `active-expire-effort ${effort}`)
    const { sampled } = (await traceOf(setup)).all('sweep').at(-1).detail
    expect([sampled >= least, sampled < least + 10]).toEqual([true, true])
  })

  test.each([
    ['activedefrag', 'yes', 'is not modelled'],
    ['SLAVE-LAZY-FLUSH', 'yes', '`slave-lazy-flush` is not modelled'],
    ['locale-collate', 'C', 'came with Redis 7.2'],
    ['activedefrag', 'no', 'no note'],
    ['loglevel', 'debug', 'no note'],
    ['timeout', '5', 'no note'],
  ])('the note on %s %s', async (name, value, said) => {
    const { setup } = await configure(
      { script: `@config all io-threads 2\nCONFIG SET hz 5 ${name} ${value}` },
      [],
    )
    const [first, second = { line: 2, text: 'no note' }] = settingNotes(planOf(setup).script, 'en')
    expect([first, second]).toEqual([
      { line: 1, text: expect.stringContaining('`io-threads` is not modelled') },
      { line: 2, text: expect.stringContaining(said) },
    ])
  })

  test.each([
    ['set-max-listpack-entries 5', 'came with Redis 7.2'],
    ['loadmodule a.so', 'is not modelled'],
    ['rename-command NOPE x', 'No such command'],
  ])('@config %s is refused: %s', async (line, message) => {
    await expect(scenarioOf({ script: `@config all ${line}\nPING` })).rejects.toThrow(message)
  })
})

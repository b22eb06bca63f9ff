interface Setting<Value> {
  readonly initial: Value
  /** What a value must be, for an error message. */
  readonly expects: string
  readonly oldName?: string
  parse(text: string): Value | undefined
}

const INT32_MAX = 2 ** 31 - 1
const UNIT_BYTES: Readonly<Record<string, number>> = {
  '': 1,
  b: 1,
  k: 1e3,
  kb: 2 ** 10,
  m: 1e6,
  mb: 2 ** 20,
  g: 1e9,
  gb: 2 ** 30,
}

function whole(initial: number, least: number, most = INT32_MAX): Setting<number> {
  return {
    initial,
    expects: `a whole number from ${least} to ${most}`,
    parse: (text) => (/^-?\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined),
  }
}

function memory(initial: number): Setting<number> {
  return {
    initial,
    expects: 'a size such as 16384 or 1mb',
    parse(text) {
      const match = /^(\d+)([kmg]?b?)$/.exec(text.toLowerCase())
      return match ? Number(match[1]) * UNIT_BYTES[match[2]!]! : undefined
    },
  }
}

function oneOf<const Word extends string>(initial: Word, ...others: Word[]): Setting<Word> {
  const words = [initial, ...others]
  return {
    initial,
    expects: `one of ${words.join(', ')}`,
    parse: (text) => words.find((word) => word === text.toLowerCase()),
  }
}

function yesOrNo(initial: boolean): Setting<boolean> {
  const values: Record<string, boolean> = { yes: true, no: false }
  return { initial, expects: 'yes or no', parse: (text) => values[text.toLowerCase()] }
}

function eventClasses(): Setting<string> {
  return {
    initial: '',
    expects: 'letters from Ag$lshzxeKEtmdn',
    parse: (text) => (/^[Ag$lshzxeKEtmdn]*$/.test(text) ? text : undefined),
  }
}

/** A setting whose other values would turn on something that is not modelled. */
function fixed(initial: string): Setting<string> {
  return {
    initial,
    expects: `"${initial}", the only value that is modelled`,
    parse: (text) => (text.toLowerCase() === initial ? initial : undefined),
  }
}

/** Every setting of a node, under its name in redis.conf. Times are in seconds. */
const SETTINGS = {
  appendonly: fixed('no'),
  databases: whole(16, 1, 1024),
  'hash-max-listpack-entries': { ...whole(512, 0), oldName: 'hash-max-ziplist-entries' },
  'hash-max-listpack-value': { ...memory(64), oldName: 'hash-max-ziplist-value' },
  'hll-sparse-max-bytes': memory(3000),
  hz: whole(10, 1, 500),
  'latency-tracking': yesOrNo(true),
  'lazyfree-lazy-user-del': yesOrNo(false),
  'lfu-decay-time': whole(1, 0),
  'lfu-log-factor': whole(10, 0),
  'list-max-listpack-size': { ...whole(-2, -INT32_MAX), oldName: 'list-max-ziplist-size' },
  maxmemory: memory(0),
  'maxmemory-policy': oneOf(
    'noeviction',
    'volatile-lru',
    'volatile-lfu',
    'volatile-random',
    'volatile-ttl',
    'allkeys-lru',
    'allkeys-lfu',
    'allkeys-random',
  ),
  'maxmemory-samples': whole(5, 1),
  'notify-keyspace-events': eventClasses(),
  'proto-max-bulk-len': memory(512 * 2 ** 20),
  'repl-backlog-size': memory(2 ** 20),
  'repl-backlog-ttl': whole(3600, 0),
  'repl-diskless-sync': fixed('yes'),
  'repl-diskless-sync-delay': whole(5, 0),
  'repl-ping-replica-period': { ...whole(10, 1), oldName: 'repl-ping-slave-period' },
  'repl-timeout': whole(60, 1),
  'replica-priority': { ...whole(100, 0), oldName: 'slave-priority' },
  save: fixed(''),
  'set-max-intset-entries': whole(512, 0),
  'stream-node-max-bytes': memory(4096),
  'stream-node-max-entries': whole(100, 0),
  'zset-max-listpack-entries': { ...whole(128, 0), oldName: 'zset-max-ziplist-entries' },
  'zset-max-listpack-value': { ...memory(64), oldName: 'zset-max-ziplist-value' },
} satisfies Record<string, Setting<unknown>>

export type Config = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['initial'] }

/** The defaults, with `given` on top. Throws on a name or a value that the model cannot honour. */
export function readConfig(given: Readonly<Record<string, string>> = {}): Config {
  const settings: [string, Setting<unknown>][] = Object.entries(SETTINGS)
  const config = Object.fromEntries(settings.map(([name, { initial }]) => [name, initial]))
  for (const [givenName, text] of Object.entries(given)) {
    const found = settings.find(([name, { oldName }]) => [name, oldName].includes(givenName.toLowerCase()))
    if (!found) {
      const names = Object.keys(SETTINGS).join(', ')
      throw new Error(`The Redis setting ${givenName} is not modelled. These are: ${names}`)
    }
    const [name, setting] = found
    config[name] = setting.parse(text)
    if (config[name] === undefined)
      throw new Error(`The Redis setting ${name} must be ${setting.expects}, not "${text}"`)
  }
  return config as Config
}

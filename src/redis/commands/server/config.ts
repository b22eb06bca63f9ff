import type { Bytes } from '../../../resp/bytes.ts'
import { mapReply, OK, type ErrorReply, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { configFrom, SETTINGS, type NamedSetting } from '../../config/config.ts'
import { printedEventClasses } from '../../config/special-kinds.ts'
import { NO_SPACE } from '../../persistence/health.ts'
import { diskOf } from '../../persistence/files.ts'
import { err, fail, notModelled, SYNTAX, untilNul } from '../../errors.ts'
import { matchesGlob } from '../../glob.ts'
import type { RedisNode } from '../../node.ts'
import { Stats } from '../../stats.ts'
import { LOADING } from '../../long-work.ts'
import { ADMIN, helpCommand, type CommandSpec } from '../spec.ts'

export const CONFIG_COMMANDS: readonly CommandSpec[] = [
  { name: 'config|get', arity: -3, flags: ADMIN, run: get },
  {
    name: 'config|set',
    arity: -4,
    flags: ADMIN,
    differs:
      'Refuses a value that would turn on what is not modelled. Some other settings are only stored, and a run says which.',
    run: set,
  },
  { name: 'config|resetstat', arity: 2, flags: ADMIN, run: resetStats },
  { name: 'config|rewrite', arity: 2, flags: ADMIN, run: rewrite },
  helpCommand('config', ['GET <pattern>', 'SET <directive> <value>', 'RESETSTAT', 'REWRITE']),
]

function get({ args, node }: Call): Reply {
  const found = new Map<string, [Bytes, Bytes]>()
  const add = (name: Bytes, setting: NamedSetting | undefined): void => {
    if (setting && !found.has(name.toLowerCase())) found.set(name.toLowerCase(), [name, print(node, setting)])
  }
  for (const asked of args.slice(2)) {
    const pattern = keyword(asked)
    if (!/[[*?]/.test(pattern)) add(asked, SETTINGS.get(asked.toLowerCase()))
    else {
      for (const [name, setting] of SETTINGS)
        if (!setting.isHidden && matchesGlob(pattern, name)) add(name, setting)
    }
  }
  return mapReply([...found.values()].flat())
}

function print({ address, config, replication }: RedisNode, { name }: NamedSetting): Bytes {
  const master = replication.upstream?.master
  if (name === 'port') return String(address.port)
  if (name === 'replicaof' && master) return `${master.host} ${master.port}`
  return name === 'notify-keyspace-events' ? printedEventClasses(config[name]) : config.texts[name]!
}

const FIXED_WHILE_LOADING = ['appendonly', 'dir', 'repl-diskless-load']

function setFailed(name: Bytes, reason: string): ErrorReply {
  return err(`CONFIG SET failed (possibly related to argument '${name}') - ${reason}`)
}

/** All names are checked, then all values, and only then does anything change. */
function set({ args, node, origin }: Call): Reply {
  if (args.length % 2 !== 0) return SYNTAX
  const changes = new Map<Bytes, [NamedSetting, Bytes]>()
  for (let at = 2; at < args.length; at += 2) {
    const name = args[at]!
    const setting = findSettable(node, name)
    if (node.loading.isOn && FIXED_WHILE_LOADING.includes(setting.name)) return LOADING
    if (changes.has(name.toLowerCase())) return setFailed(name, 'duplicate parameter')
    changes.set(name.toLowerCase(), [setting, args[at + 1]!])
  }
  const texts = { ...node.config.texts }
  for (const [name, [setting, given]] of changes) {
    const text = setting.normalise(given, texts[setting.name]!)
    if (typeof text !== 'string') return setFailed(name, text.reason)
    if (setting.isModelled?.(text) === false) return notModelled(`CONFIG SET ${name} to this value`)
    texts[setting.name] = text
  }
  Object.assign(node.config, configFrom(texts))
  if ([...changes.keys()].some((name) => name.startsWith('min-'))) node.replication.replicas.countGood()
  node.replication.history.backlog?.trim(node.config['repl-backlog-size'])
  node.persistence.applyConfig(origin !== 'client')
  if (changes.has('maxmemory')) node.eviction.continueLater()
  return OK
}

function findSettable({ config }: RedisNode, name: Bytes): NamedSetting {
  const setting =
    SETTINGS.get(name.toLowerCase()) ??
    fail(err(`Unknown option or number of arguments for CONFIG SET - '${untilNul(name)}'`))
  const { access } = setting
  if (access === 'immutable' || (access === 'protected' && config['enable-protected-configs'] === 'no'))
    fail(setFailed(name, `can't set ${access} config`))
  return setting
}

function resetStats({ node }: Call): Reply {
  node.stats = new Stats(node.stats.peakBytes)
  return OK
}

function rewrite({ node }: Call): Reply {
  if (node.host.isDiskFull) return err(`Rewriting config file: ${NO_SPACE}`)
  diskOf(node.host).configFile = { config: { ...node.config }, master: node.replication.upstream?.master }
  diskOf(node.host).addedSettings = undefined
  return OK
}

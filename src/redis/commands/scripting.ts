import { isError, OK, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { integer, keyword } from '../arguments.ts'
import type { Call } from '../call.ts'
import { findRenamed } from '../config/renames.ts'
import { err, fail, MASTER_DOWN, OUT_OF_MEMORY, READ_ONLY } from '../errors.ts'
import type { Stretch } from '../lua/load.ts'
import { ScriptSession, type FindCommand } from '../lua/session.ts'
import { readShebang, type ScriptFlags } from '../lua/scripts.ts'
import { countedKeys, helpCommand, type CommandSpec } from './spec.ts'

const SHA_DIGITS = 40
const SCRIPT_US = 5

const NO_SCRIPT: ErrorReply = { error: 'NOSCRIPT No matching script. Please use EVAL.' }
const WRITES_ON_REPLICA: ErrorReply = {
  error: 'READONLY Can not run script with write flag on readonly replica',
}
const NOT_FOR_STALE_DATA: ErrorReply = {
  error:
    "MASTERDOWN Link with MASTER is down, replica-serve-stale-data is set to 'no' and 'allow-stale' flag is not set on the script.",
}
const NEEDS_MEMORY: ErrorReply = {
  error: "OOM allow-oom flag is not set on the script, can not run it when used memory > 'maxmemory'",
}
const WRITES_IN_READ_ONLY = err('Can not execute a script with write flag using *_ro command.')
const TOO_MANY_KEYS = err("Number of keys can't be greater than number of args")
const NEGATIVE_KEYS = err("Number of keys can't be negative")
const BAD_FLUSH_MODE = err('SCRIPT FLUSH only support SYNC|ASYNC option')
const NOT_IN_CLUSTER = err("Can not run script on cluster, 'no-cluster' flag is set.")

const EVAL_DIFFERS = [
  'After 100 million steps (about a Lua instruction each; a `redis.call` takes some 500) a script is [taken for endless, or stopped](model.md#long-scripts).',
  'One that takes 64 MB is stopped, and keeps the writes that it made.',
  'A reply is cut at 1,000 levels of nesting.',
  '`getfenv`, `setfenv` and `newproxy` are missing, `redis.log` writes nothing, and `pairs` finds nothing in `redis`, `math` or `_G`.',
  'For one script, `rawset` can write to those three tables, and they, `pcall`, `xpcall`, `load` and `loadstring` can be assigned to.',
  'An error inside code from `loadstring` is placed at the line that called that code.',
  'With `redis.set_repl`, the append-only file gets what the replicas get.',
  'Settings of `cjson` last for one script.',
  'A script that its `#!` flags rule out is refused when it runs, not when MULTI queues it.',
].join(' ')

/** Scripts call back into the table that lists these commands, so the table hands in its lookup. */
export function scriptingCommands(findCommand: FindCommand): CommandSpec[] {
  const evaluating = ['eval', 'evalsha', 'eval_ro', 'evalsha_ro'].map((name): CommandSpec => ({
    name,
    arity: -3,
    flags: [
      name.endsWith('_ro') ? 'readonly' : 'may-replicate',
      'noscript',
      'stale',
      'skip_monitor',
      'no_mandatory_keys',
    ],
    keys: countedKeys(2),
    differs: name === 'eval' ? EVAL_DIFFERS : 'As EVAL.',
    run: (call) => evaluate(call, name.startsWith('evalsha'), findCommand),
  }))
  return [
    ...evaluating,
    {
      name: 'script|load',
      arity: 3,
      flags: ['noscript', 'stale'],
      run: (call) => call.node.scripts.load(call.arg(2)).sha,
    },
    { name: 'script|exists', arity: -3, flags: ['noscript'], run: exists },
    { name: 'script|flush', arity: -2, flags: ['noscript'], run: flush },
    {
      name: 'script|kill',
      arity: 2,
      flags: ['noscript', 'allow_busy'],
      differs:
        "The killed script's error names the line of its first loop. It also ends a long call of a library function, such as a pattern match.",
      run: ({ node }) => node.longScript.kill(),
    },
    helpCommand('script', ['EXISTS <sha1> [<sha1> ...]', 'FLUSH [ASYNC|SYNC]', 'KILL', 'LOAD <script>']),
  ]
}

function exists({ args, node }: Call): Reply {
  return args.slice(2).map((sha) => (node.scripts.find(sha.toLowerCase()) ? 1 : 0))
}

function flush({ args, node }: Call): Reply {
  if (args.length > 3 || !['sync', 'async'].includes(keyword(args[2] ?? 'sync'))) return BAD_FLUSH_MODE
  node.scripts.flush()
  return OK
}

function countKeys(call: Call): number {
  const count = Number(integer(call.arg(2)))
  if (count > call.args.length - 3) fail(TOO_MANY_KEYS)
  return count < 0 ? fail(NEGATIVE_KEYS) : count
}

function declaresWrites(flags: ScriptFlags | ErrorReply): flags is NonNullable<ScriptFlags> {
  return flags !== undefined && !isError(flags) && !flags.includes('no-writes')
}

function evaluate(call: Call, isBySha: boolean, findCommand: FindCommand): Reply | undefined {
  const { args, client, node } = call
  const cached = isBySha ? node.scripts.find(call.arg(1).toLowerCase()) : undefined
  const declared = isBySha ? cached?.flags : readShebang(call.arg(1))
  const lacksMemory =
    declaresWrites(declared) && !declared.includes('allow-oom') && node.eviction.isOutOfMemory
  const noWrites = declaresWrites(declared) ? node.replication.refuseWrite(client) : undefined
  const misconf = declaresWrites(declared) ? node.persistence.health.refusal : undefined
  const hasFlags = declared !== undefined && !isError(declared)
  const isStale = node.replication.withholdsStaleData && !(hasFlags && declared.includes('allow-stale'))
  // A script that declares its flags is first judged as any command with those flags would be.
  if (call.origin === 'client' && hasFlags) {
    if (lacksMemory) return OUT_OF_MEMORY
    if (misconf) return misconf.command
    if (noWrites) return noWrites
    if (isStale) return MASTER_DOWN
  }

  if (isBySha && call.arg(1).length !== SHA_DIGITS) return NO_SCRIPT
  const keyCount = countKeys(call)
  const script = isBySha ? (cached ?? fail(NO_SCRIPT)) : node.scripts.load(call.arg(1))
  if (node.cluster && script.flags?.includes('no-cluster')) return NOT_IN_CLUSTER
  const isReadOnlyCommand = call.spec.flags.includes('readonly')
  if (isStale) return hasFlags ? NOT_FOR_STALE_DATA : MASTER_DOWN
  if (noWrites === READ_ONLY) return WRITES_ON_REPLICA
  if (misconf) return misconf.script
  if (isReadOnlyCommand && declaresWrites(declared)) return WRITES_IN_READ_ONLY
  if (noWrites) return noWrites
  if (lacksMemory) return NEEDS_MEMORY

  call.spend(SCRIPT_US)
  const find: FindCommand = (args) => findRenamed(call.node.config['rename-command'], args, findCommand)
  const session = new ScriptSession(call, find, {
    isReadOnly: isReadOnlyCommand || script.flags?.includes('no-writes') === true,
    allowsCrossSlot: script.flags?.includes('allow-cross-slot-keys') ?? true,
    allowsOom: script.flags?.includes('allow-oom') === true,
  })
  const start = (): Stretch =>
    node.scripts.run(script, args.slice(3, 3 + keyCount), args.slice(3 + keyCount), session)
  return node.longScript.run(call, script, session, start)
}

import { isError, OK, type Command, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { integer, keyword } from '../arguments.ts'
import { Call } from '../call.ts'
import { err, fail, isNotModelled, notModelled, READ_ONLY } from '../errors.ts'
import type { Script } from '../lua/load.ts'
import { countedKeys, hasArity, type CommandSpec } from './spec.ts'

const SHA_DIGITS = 40
const SCRIPT_US = 5

const NO_SCRIPT: ErrorReply = { error: 'NOSCRIPT No matching script. Please use EVAL.' }
const TOO_MANY_KEYS = err("Number of keys can't be greater than number of args")
const NEGATIVE_KEYS = err("Number of keys can't be negative")
const BAD_FLUSH_MODE = err('SCRIPT FLUSH only support SYNC|ASYNC option')
const NO_COMMAND = err('Please specify at least one argument for this redis lib call')
const UNKNOWN_COMMAND = err('Unknown Redis command called from script')
const WRONG_ARITY = err('Wrong number of args calling Redis command from script')
const NOT_FROM_SCRIPT = err('This Redis command is not allowed from script')

type FindCommand = (args: Command) => CommandSpec | ErrorReply

/** Scripts call back into the table that lists these commands, so the table hands in its lookup. */
export function scriptingCommands(findCommand: FindCommand): CommandSpec[] {
  const flags = ['noscript'] as const
  const keys = countedKeys(2)
  return [
    { name: 'eval', arity: -3, flags, keys, run: (call) => evaluate(call, findCommand) },
    { name: 'evalsha', arity: -3, flags, keys, run: (call) => evaluateSha(call, findCommand) },
    { name: 'script|load', arity: 3, flags, run: (call) => load(call, 2).sha },
    { name: 'script|exists', arity: -3, flags, run: exists },
    { name: 'script|flush', arity: -2, flags, run: flush },
  ]
}

function load(call: Call, position: number): Script {
  const source = call.arg(position)
  return source.startsWith('#!')
    ? fail(notModelled('A script with a #! line'))
    : call.node.scripts.load(source)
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

function evaluate(call: Call, findCommand: FindCommand): Reply {
  const keyCount = countKeys(call)
  return run(call, load(call, 1), keyCount, findCommand)
}

function evaluateSha(call: Call, findCommand: FindCommand): Reply {
  if (call.arg(1).length !== SHA_DIGITS) return NO_SCRIPT
  const keyCount = countKeys(call)
  const script = call.node.scripts.find(call.arg(1).toLowerCase())
  return script ? run(call, script, keyCount, findCommand) : NO_SCRIPT
}

function run(call: Call, script: Script, keyCount: number, findCommand: FindCommand): Reply {
  const { args, client, db, node } = call
  call.spend(SCRIPT_US)
  const keys = args.slice(3, 3 + keyCount)
  const reply = node.scripts.interpreter.run(script, keys, args.slice(3 + keyCount), (command) =>
    callFromScript(call, command, findCommand),
  )
  // A script's SELECT ends with the script.
  client.db = db
  return reply
}

/** `scriptCall`, which has its own checks and its own words for them. */
function callFromScript({ client, node }: Call, args: Command, findCommand: FindCommand): Reply {
  if (args.length === 0) return NO_COMMAND
  const spec = findCommand(args)
  if (isError(spec)) return isNotModelled(spec) ? spec : UNKNOWN_COMMAND
  if (!hasArity(spec, args)) return WRONG_ARITY
  if (spec.flags.includes('noscript')) return NOT_FROM_SCRIPT
  if (spec.flags.includes('write') && node.isReadOnlyTo(client)) return READ_ONLY
  return new Call(node, client, spec, args, 'script').run() ?? null
}

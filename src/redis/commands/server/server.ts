import { OK, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, subcommandSyntax, SYNTAX } from '../../errors.ts'
import type { Database } from '../../keyspace/database.ts'
import type { CommandSpec } from '../spec.ts'
import { QUICK } from './flags.ts'

const FREE_KEY_US = 0.2
const FLUSH_MODES = ['sync', 'async']

export const SERVER_COMMANDS: readonly CommandSpec[] = [
  { name: 'dbsize', arity: 1, flags: ['readonly', 'fast'], run: ({ db }) => db.items.size },
  { name: 'flushdb', arity: -1, flags: ['write'], run: (call) => flush(call, call.db) },
  { name: 'flushall', arity: -1, flags: ['write'], run: (call) => flush(call) },
  { name: 'function|flush', arity: -2, flags: ['write', 'noscript'], run: flushFunctions },
  { name: 'time', arity: 1, flags: QUICK, run: time },
]

function flush(call: Call, only?: Database): Reply {
  const mode = keyword(call.args[1] ?? (call.node.config['lazyfree-lazy-user-flush'] ? 'async' : 'sync'))
  if (call.args.length > 2 || !FLUSH_MODES.includes(mode)) return SYNTAX
  const freed = call.node.keyspace.flush(only)
  // ASYNC leaves the freeing to a background thread.
  if (mode === 'sync') call.spend(freed * FREE_KEY_US)
  call.propagateAs(call.args)
  call.countChanges(freed)
  if (!only) {
    // A restart must not bring the keys back.
    call.node.persistence.killChild('rdb')
    if (call.node.config.save.length > 0) call.node.persistence.save()
  }
  return OK
}

/** There are no functions to remove, but test harnesses send this between tests. */
function flushFunctions(call: Call): Reply {
  const { args } = call
  if (args.length > 3) return subcommandSyntax(args)
  if (!FLUSH_MODES.includes(keyword(args[2] ?? 'sync')))
    return err('FUNCTION FLUSH only supports SYNC|ASYNC option')
  call.propagateAs(args)
  return OK
}

/** It moves on with the work done, so a script can wait on it. */
function time({ node }: Call): Reply {
  const unixUs = Math.floor(node.host.unixUs)
  return [String(Math.floor(unixUs / 1e6)), String(unixUs % 1e6)]
}

import { OK, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { diskOf } from '../../disk.ts'
import { SYNTAX } from '../../errors.ts'
import type { Database } from '../../keyspace/database.ts'
import type { CommandSpec } from '../spec.ts'

const FREE_KEY_US = 0.2

export const SERVER_COMMANDS: readonly CommandSpec[] = [
  { name: 'dbsize', arity: 1, flags: ['readonly'], run: ({ db }) => db.items.size },
  { name: 'flushdb', arity: -1, flags: ['write'], run: (call) => flush(call, call.db) },
  { name: 'flushall', arity: -1, flags: ['write'], run: (call) => flush(call) },
  { name: 'config|rewrite', arity: 2, flags: ['noscript'], run: rewriteConfig },
]

function flush(call: Call, only?: Database): Reply {
  const mode = keyword(call.args[1] ?? 'sync')
  if (call.args.length > 2 || (mode !== 'sync' && mode !== 'async')) return SYNTAX
  const freed = call.node.keyspace.flush(only)
  // ASYNC leaves the freeing to a background thread.
  if (mode === 'sync') call.spend(freed * FREE_KEY_US)
  call.propagateAs(call.args)
  return OK
}

function rewriteConfig({ node }: Call): Reply {
  diskOf(node.host).configFile = { config: { ...node.config }, master: node.replication.upstream?.master }
  return OK
}

import type { Bytes } from '../../../resp/bytes.ts'
import { fieldsReply, OK, type ErrorReply, type Reply, type StatusReply } from '../../../resp/reply.ts'
import { int32, integer, keyword } from '../../arguments.ts'
import { auth, HELLO_WITHOUT_AUTH, logIn } from '../../auth.ts'
import type { Call } from '../../call.ts'
import { err, fail, NO_SUCH_DATABASE, untilNul, wrongArity } from '../../errors.ts'
import { NO_SCRIPT, QUICK, type CommandSpec } from '../spec.ts'
import { setName } from './client.ts'
import { VERSION } from './info.ts'

const PONG: StatusReply = { status: 'PONG' }
const BAD_VERSION = err('Protocol version is not an integer or out of range')
const NO_PROTOCOL: ErrorReply = { error: 'NOPROTO unsupported protocol version' }

const GREETING = [...NO_SCRIPT, 'fast', 'no_auth', 'allow_busy'] as const
const LEAVING = [...GREETING, 'never-queued', 'while-subscribed'] as const

export const CONNECTION_COMMANDS: readonly CommandSpec[] = [
  { name: 'ping', arity: -1, flags: ['fast', 'while-subscribed'], run: ping },
  { name: 'echo', arity: 2, flags: QUICK, run: (call) => call.arg(1) },
  { name: 'select', arity: 2, flags: QUICK, run: select },
  { name: 'hello', arity: -1, flags: GREETING, run: hello },
  {
    name: 'auth',
    arity: -2,
    flags: GREETING,
    run: ({ args, client, node }) => auth(client, node.config.requirepass, args),
  },
  { name: 'reset', arity: 1, flags: LEAVING, run: reset },
  { name: 'quit', arity: -1, flags: LEAVING, run: quit },
]

function ping({ args, client }: Call): Reply {
  if (args.length > 2) return wrongArity('ping')
  return client.protocol === 2 && client.isSubscribed ? ['pong', args[1] ?? ''] : (args[1] ?? PONG)
}

function select(call: Call): Reply {
  const index = int32(call.arg(1))
  if (call.node.cluster && index !== 0) return err('SELECT is not allowed in cluster mode')
  call.client.db = call.node.keyspace.databases[index] ?? fail(NO_SUCH_DATABASE)
  return OK
}

/** Takes in HELLO's arguments. */
export function greet(
  client: Pick<Call['client'], 'name' | 'isAuthenticated' | 'protocol'>,
  args: Call['args'],
  requirepass: Bytes,
): void {
  const protocol = args[1] === undefined ? client.protocol : integer(args[1], BAD_VERSION)
  if (protocol !== 2 && protocol !== 3) fail(NO_PROTOCOL)
  for (let at = 2; at < args.length; at += 2) {
    const option = keyword(args[at]!)
    if (option === 'auth' && at + 2 < args.length) logIn(client, requirepass, args[++at]!, args[at + 1]!)
    else if (option === 'setname' && at + 1 < args.length) setName(client, args[at + 1]!)
    else fail(err(`Syntax error in HELLO option '${untilNul(args[at]!)}'`))
  }
  if (!client.isAuthenticated) fail(HELLO_WITHOUT_AUTH)
  client.protocol = protocol
}

function hello({ args, client, node }: Call): Reply {
  greet(client, args, node.config.requirepass)
  const role = node.replication.upstream ? 'replica' : 'master'
  return fieldsReply({
    server: 'redis',
    version: VERSION,
    proto: client.protocol,
    id: client.id,
    mode: node.cluster ? 'cluster' : 'standalone',
    role,
    modules: [],
  })
}

function reset({ client, node }: Call): Reply {
  if (client.role !== 'normal') return err('can only reset normal client connections')
  node.endTransaction(client)
  node.pubSub.forget(client)
  node.tracking.stop(client)
  node.monitors.clients.delete(client)
  client.db = node.keyspace.databases[0]!
  client.name = undefined
  client.isAuthenticated = node.config.requirepass === ''
  client.protocol = 2
  client.wantsReplies = true
  client.readsFromReplica = false
  return { status: 'RESET' }
}

function quit({ client }: Call): Reply {
  client.closesAfterReply = true
  return OK
}

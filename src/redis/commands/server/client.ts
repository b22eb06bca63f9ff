import type { Bytes } from '../../../resp/bytes.ts'
import { OK, verbatimReply, type ErrorReply, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { CLIENT_TYPES, USER, type Client } from '../../client.ts'
import { err, fail, subcommandSyntax, SYNTAX, untilNul } from '../../errors.ts'
import type { RedisNode } from '../../node.ts'
import { blockUntilMs } from '../../numbers/timeout.ts'
import { ADMIN, helpCommand, NO_SCRIPT, type CommandSpec } from '../spec.ts'
import { TRACKING_COMMANDS } from './tracking.ts'

const BAD_CLIENT_ID = err('client-id should be greater than 0')

type Filter = (client: Client) => boolean

/** One line of CLIENT LIST. */
function describeClient(node: RedisNode, client: Client): Bytes {
  const fields = {
    id: client.id,
    addr: client.address,
    laddr: client.localAddress,
    name: client.name ?? '',
    age: node.unixSeconds - client.connectedAtSeconds,
    idle: node.unixSeconds - client.activeAtSeconds,
    flags: flagsOf(node, client),
    db: client.db.index,
    sub: client.channels.size,
    psub: client.patterns.size,
    ssub: client.shardChannels.size,
    multi: client.transaction?.queued.length ?? client.exec?.count ?? -1,
    oll: client.output.settle().blockCount,
    omem: client.output.bytes,
    cmd: client.lastCommand?.name ?? 'NULL',
    user: client.role === 'master' ? '(superuser)' : USER,
    redir: client.tracker?.redirect ?? -1,
    resp: client.protocol,
  }
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${value}`)
  return `${pairs.join(' ')}\n`
}

function flagsOf(node: RedisNode, client: Client): string {
  const flags = {
    O: node.monitors.clients.has(client),
    S: client.role === 'replica',
    M: client.role === 'master',
    P: client.isSubscribed,
    x: (client.transaction ?? client.exec) !== undefined,
    b: client.isBlocked,
    t: client.tracker !== undefined,
    R: client.tracker?.isRedirectBroken,
    B: client.tracker?.mode === 'bcast',
    d: node.keyspace.watches.wasTouched(client),
    r: client.readsFromReplica,
    e: client.isNeverEvicted,
  }
  const letters = Object.entries(flags).map(([letter, isSet]) => (isSet ? letter : ''))
  return letters.join('') || 'N'
}

function listClients(call: Call): Reply {
  const clients = chooseListed(call)
  call.spendOnElements(clients.length)
  return verbatimReply(clients.map((client) => describeClient(call.node, client)).join(''))
}

function chooseListed({ args, node }: Call): Client[] {
  if (args.length === 2) return [...node.clients.values()]
  const option = keyword(args[2]!)
  if (option === 'type' && args.length === 4) return [...node.clients.values()].filter(ofType(args[3]!))
  if (option !== 'id' || args.length === 3) fail(SYNTAX)
  return args.slice(3).flatMap((id) => node.clients.get(Number(integer(id, err('Invalid client ID')))) ?? [])
}

function ofType(name: Bytes): Filter {
  const type = CLIENT_TYPES.get(keyword(name)) ?? fail(err(`Unknown client type '${untilNul(name)}'`))
  return (client) => client.type === type
}

function killClients({ args, client: caller, node }: Call): Reply {
  const isOldForm = args.length === 3
  const words = isOldForm ? ['addr', args[2]!, 'skipme', 'no'] : args.slice(2)
  // A filter that is given twice keeps its last value.
  const filters = new Map([['skipme', readFilter('skipme', 'yes', caller)]])
  for (let at = 0; at < words.length; at += 2) {
    const name = keyword(words[at]!)
    filters.set(name, readFilter(name, words[at + 1] ?? fail(SYNTAX), caller))
  }
  const tests = [...filters.values()]
  const victims = [...node.clients.values()].filter((client) => tests.every((test) => test(client)))
  for (const client of victims) {
    if (client === caller) client.closesAfterReply = true
    else node.disconnect(client)
  }
  if (!isOldForm) return victims.length
  return victims.length > 0 ? OK : err('No such client')
}

function readFilter(name: string, value: Bytes, caller: Client): Filter {
  switch (name) {
    case 'id': {
      const id = integer(value, BAD_CLIENT_ID)
      return id < 1 ? fail(BAD_CLIENT_ID) : (client) => client.id === id
    }
    case 'type':
      return ofType(value)
    case 'addr':
      return (client) => client.address === value
    case 'laddr':
      return (client) => client.localAddress === value
    case 'user':
      if (value !== USER) fail(err(`No such user '${untilNul(value)}'`))
      return (client) => client.role !== 'master'
    case 'skipme':
      if (keyword(value) === 'no') return () => true
      return keyword(value) === 'yes' ? (client) => client !== caller : fail(SYNTAX)
    default:
      return fail(SYNTAX)
  }
}

const BAD_NAME = err('Client names cannot contain spaces, newlines or special characters.')
const UNBLOCKED: ErrorReply = { error: 'UNBLOCKED client unblocked via CLIENT UNBLOCK' }
const NO_BUFFERS =
  'Leaves out the file descriptor, its events and the buffer sizes other than `oll` and `omem`, which are estimates.'

export const CLIENT_COMMANDS: readonly CommandSpec[] = [
  { name: 'client|id', arity: 2, flags: NO_SCRIPT, run: ({ client }) => client.id },
  { name: 'client|setname', arity: 3, flags: NO_SCRIPT, run: (call) => setName(call.client, call.arg(2)) },
  { name: 'client|getname', arity: 2, flags: NO_SCRIPT, run: ({ client }) => client.name ?? null },
  {
    name: 'client|info',
    arity: 2,
    flags: NO_SCRIPT,
    differs: NO_BUFFERS,
    run: ({ client, node }) => verbatimReply(describeClient(node, client)),
  },
  { name: 'client|list', arity: -2, flags: ADMIN, differs: NO_BUFFERS, run: listClients },
  { name: 'client|kill', arity: -3, flags: ADMIN, run: killClients },
  { name: 'client|unblock', arity: -3, flags: ADMIN, run: unblock },
  { name: 'client|reply', arity: 3, flags: NO_SCRIPT, run: setReplyMode },
  {
    name: 'client|pause',
    arity: -3,
    flags: ADMIN,
    run: pause,
  },
  { name: 'client|unpause', arity: 2, flags: ADMIN, run: unpause },
  { name: 'client|no-evict', arity: 3, flags: ADMIN, run: setNoEvict },
  ...TRACKING_COMMANDS,
  helpCommand('client', [
    'CACHING (YES|NO)',
    'GETREDIR',
    'GETNAME',
    'ID',
    'INFO',
    'KILL <ip:port>',
    'KILL <option> <value> [<option> <value> [...]]',
    'LIST [options ...]',
    'UNPAUSE',
    'PAUSE <timeout> [WRITE|ALL]',
    'REPLY (ON|OFF|SKIP)',
    'SETNAME <name>',
    'UNBLOCK <clientid> [TIMEOUT|ERROR]',
    'TRACKING (ON|OFF) [REDIRECT <id>] [BCAST] [PREFIX <prefix> [...]]',
    '         [OPTIN] [OPTOUT] [NOLOOP]',
    'TRACKINGINFO',
    'NO-EVICT (ON|OFF)',
  ]),
]

export function setName(client: Pick<Client, 'name'>, name: Bytes): Reply {
  if (/[^!-~]/.test(name)) fail(BAD_NAME)
  client.name = name || undefined
  return OK
}

function unblock({ args, node }: Call): Reply {
  if (args.length > 4) return subcommandSyntax(args)
  const reason = keyword(args[3] ?? 'timeout')
  if (reason !== 'timeout' && reason !== 'error')
    return err('CLIENT UNBLOCK reason should be TIMEOUT or ERROR')
  const target = node.clients.get(Number(integer(args[2]!)))
  return target && node.blocking.interrupt(target, reason === 'error' ? UNBLOCKED : undefined) ? 1 : 0
}

function setReplyMode({ args, client }: Call): Reply {
  const mode = keyword(args[2]!)
  if (mode === 'skip') client.skipsReply = client.skipsNextReply = true
  else if (mode === 'on' || mode === 'off') [client.wantsReplies, client.skipsReply] = [mode === 'on', false]
  else return SYNTAX
  return OK
}

function pause(call: Call): Reply {
  const { args, node } = call
  if (args.length > 4) return subcommandSyntax(args)
  const mode = keyword(args[3] ?? 'all')
  if (mode !== 'write' && mode !== 'all') return err('CLIENT PAUSE mode must be WRITE or ALL')
  const untilMs = blockUntilMs(call, call.arg(2), 'milliseconds')
  // Here a timeout of zero is no time, and not for ever.
  node.pause.start('command', mode, untilMs === Infinity ? 0 : untilMs)
  return OK
}

function unpause({ node }: Call): Reply {
  node.pause.stop('command')
  return OK
}

function setNoEvict({ args, client }: Call): Reply {
  const mode = keyword(args[2]!)
  if (mode !== 'on' && mode !== 'off') return SYNTAX
  client.isNeverEvicted = mode === 'on'
  return OK
}

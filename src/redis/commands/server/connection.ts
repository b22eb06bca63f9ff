import { OK, type Reply, type StatusReply } from '../../../resp/reply.ts'
import { int32, integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import type { Client } from '../../client.ts'
import { err, fail, notModelled, SYNTAX, untilNul, wrongArity } from '../../errors.ts'
import type { CommandSpec } from '../spec.ts'

const PONG: StatusReply = { status: 'PONG' }
const NO_SUCH_DB = err('DB index is out of range')
const BAD_NAME = err('Client names cannot contain spaces, newlines or special characters.')
const BAD_CLIENT_ID = err('client-id should be greater than 0')

const CLIENT_TYPES = new Map<string, Client['type']>([
  ['normal', 'normal'],
  ['pubsub', 'pubsub'],
  ['master', 'master'],
  ['replica', 'replica'],
  ['slave', 'replica'],
])

export const CONNECTION_COMMANDS: readonly CommandSpec[] = [
  { name: 'ping', arity: -1, flags: ['while-subscribed'], run: ping },
  { name: 'echo', arity: 2, flags: [], run: (call) => call.arg(1) },
  { name: 'select', arity: 2, flags: [], run: select },
  { name: 'client|setname', arity: 3, flags: ['noscript'], run: setName },
  { name: 'client|getname', arity: 2, flags: ['noscript'], run: ({ client }) => client.name ?? null },
  { name: 'client|kill', arity: -3, flags: ['noscript'], run: kill },
]

function ping({ args, client }: Call): Reply {
  if (args.length > 2) return wrongArity('ping')
  return client.isSubscribed ? ['pong', args[1] ?? ''] : (args[1] ?? PONG)
}

function select(call: Call): Reply {
  call.client.db = call.node.keyspace.databases[int32(call.arg(1))] ?? fail(NO_SUCH_DB)
  return OK
}

function setName(call: Call): Reply {
  if (/[^!-~]/.test(call.arg(2))) return BAD_NAME
  call.client.name = call.arg(2) || undefined
  return OK
}

function kill({ args, client: caller, node }: Call): Reply {
  if (args.length === 3) return notModelled('CLIENT KILL by address')
  let id: number | undefined
  let type: Client['type'] | undefined
  let skipsCaller = true
  for (let at = 2; at < args.length; at += 2) {
    const filter = keyword(args[at]!)
    const value = args[at + 1] ?? fail(SYNTAX)
    const word = keyword(value)
    if (filter === 'id') {
      id = Number(integer(value, BAD_CLIENT_ID))
      if (id < 1) return BAD_CLIENT_ID
    } else if (filter === 'type')
      type = CLIENT_TYPES.get(word) ?? fail(err(`Unknown client type '${untilNul(value)}'`))
    else if (filter === 'skipme' && (word === 'yes' || word === 'no')) skipsCaller = word === 'yes'
    else if (['addr', 'laddr', 'user'].includes(filter))
      return notModelled(`CLIENT KILL ${filter.toUpperCase()}`)
    else return SYNTAX
  }

  const victims = [...node.clients].filter(
    (client) =>
      client.id === (id ?? client.id) &&
      client.type === (type ?? client.type) &&
      !(skipsCaller && client === caller),
  )
  for (const client of victims) {
    if (client === caller) client.closesAfterReply = true
    else node.disconnect(client)
  }
  return victims.length
}

import { OK, type ErrorReply, type Reply, type StatusReply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import { integer, integerBetween, keyword } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, notModelled, SYNTAX, untilNul } from '../errors.ts'
import { parseInt64 } from '../int64.ts'
import type { CommandSpec } from './spec.ts'

const ALREADY_FOLLOWING: StatusReply = { status: 'OK Already connected to specified master' }
const BAD_PORT = err('Invalid master port')
const NO_MASTER_LINK: ErrorReply = { error: "NOMASTERLINK Can't SYNC while not connected with my master" }
const BAD_TIMEOUT = err('timeout is not an integer or out of range')
const WAIT_ON_REPLICA = err(
  'WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica is ' +
    'configured to be writable (which is not the default) writes to replicas are just local and are not propagated.',
)

const flags = ['admin', 'noscript', 'stale', 'no_async_loading'] as const

export const REPLICATION_COMMANDS: readonly CommandSpec[] = [
  { name: 'replicaof', arity: 3, flags, run: replicaOf },
  { name: 'slaveof', arity: 3, flags, run: replicaOf },
  { name: 'role', arity: 1, flags: ['noscript', 'loading', 'stale', 'fast'], run: role },
  {
    name: 'replconf',
    arity: -1,
    flags: ['admin', 'noscript', 'loading', 'stale', 'allow_busy'],
    run: replconf,
  },
  { name: 'psync', arity: -3, flags: ['admin', 'noscript', 'no_async_loading', 'no_multi'], run: psync },
  { name: 'wait', arity: 3, flags: ['noscript'], run: wait },
]

function replicaOf(call: Call): Reply {
  if (call.node.cluster) return err('REPLICAOF not allowed in cluster mode.')
  const { replication } = call.node
  const host = call.arg(1)
  if (keyword(host) === 'no' && keyword(call.arg(2)) === 'one') {
    replication.promote()
    return OK
  }
  const port = integerBetween(call.arg(2), 0, 65_535, BAD_PORT)
  const current = replication.upstream?.master
  if (current?.port === port && keyword(current.host) === keyword(host)) return ALREADY_FOLLOWING
  replication.follow({ host, port })
  return OK
}

function role({ node }: Call): Reply {
  const { history, replicas, upstream } = node.replication
  if (upstream) {
    const { master, state, isUp } = upstream
    return ['slave', master.host, master.port, state, isUp ? history.offset : -1]
  }
  const online = [...replicas.links.values()]
    .filter(({ state }) => state === 'online')
    .map(({ client, ackedOffset }) => [client.ip, `${client.listeningPort}`, `${ackedOffset}`])
  return ['master', history.offset, online]
}

function replconf({ args, client, node: { replication } }: Call): Reply | undefined {
  if (args.length % 2 === 0) return SYNTAX
  for (let at = 1; at < args.length; at += 2) {
    const value = args[at + 1]!
    const option = keyword(args[at]!)
    switch (option) {
      case 'listening-port':
        client.listeningPort = Number(integer(value))
        break
      case 'capa':
        break
      case 'ack':
        replication.replicas.acknowledge(client, Number(parseInt64(value) ?? 0))
        return undefined
      case 'getack':
        replication.upstream?.answerGetAck(client.role === 'master' ? client.request : NO_EVENT)
        return undefined
      case 'ip-address':
      case 'rdb-only':
      case 'rdb-filter-only':
        return notModelled(`REPLCONF ${option}`)
      default:
        return err(`Unrecognized REPLCONF option: ${untilNul(args[at]!)}`)
    }
  }
  return OK
}

function psync(call: Call): Reply | undefined {
  const { replicas, upstream } = call.node.replication
  if (call.client.role === 'replica') return undefined
  if (call.args.length > 3 && keyword(call.arg(3)) === 'failover') return notModelled('PSYNC FAILOVER')
  if (upstream && !upstream.isUp) return NO_MASTER_LINK
  replicas.attach(call.client, keyword(call.arg(1)), Number(integer(call.arg(2))))
  return undefined
}

function wait(call: Call): Reply | undefined {
  const { client, node } = call
  const { replicas, upstream } = node.replication
  if (upstream) return WAIT_ON_REPLICA
  const wanted = Number(integer(call.arg(1)))
  const timeoutMs = Number(integer(call.arg(2), BAD_TIMEOUT))
  if (timeoutMs < 0) return err('timeout is negative')
  const untilMs = timeoutMs === 0 ? Infinity : node.host.unixMs + timeoutMs

  const count = replicas.countHolding(client.writeOffset)
  if (count >= wanted || call.origin !== 'client') return count
  replicas.wait(client, wanted, untilMs, client.request !== NO_EVENT)
  return undefined
}

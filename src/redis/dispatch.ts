import { sizeOf } from '../resp/limits.ts'
import type { Command, ErrorReply, Reply, StatusReply } from '../resp/reply.ts'
import { REDIS_MAX_BULK_BYTES } from '../resp/request-parser.ts'
import { mustLogIn, NO_AUTH, oversizeError } from './auth.ts'
import { Call } from './call.ts'
import type { Client } from './client.ts'
import { route } from './cluster/routing.ts'
import { hasArity, type CommandFlag, type TableEntry } from './commands/spec.ts'
import { findCommand } from './commands/table.ts'
import { findRenamed } from './config/renames.ts'
import { err, MASTER_DOWN, OUT_OF_MEMORY, wrongArity } from './errors.ts'
import { BUSY, LOADING } from './long-work.ts'
import { ELEMENT_BYTES } from './memory/footprint.ts'
import type { RedisNode } from './node.ts'

const QUEUED: StatusReply = { status: 'QUEUED' }
const NOT_IN_TRANSACTION = err('Command not allowed inside a transaction')
const ENDS_TRANSACTION = new Set(['exec', 'discard', 'quit', 'reset'])
const NO_KEYS_FOR_MONITORS = err("Replica can't interact with the keyspace")
const NO_DEBUG = err(
  'DEBUG command not allowed. If the enable-debug-command option is set to "local", you can run it from a local ' +
    'connection, otherwise you need to set this option in the configuration file, and then restart the server.',
)

/** `processCommand`: refuses, queues or runs a client's command. Undefined means that there is no reply yet. */
export function dispatch(node: RedisNode, client: Client, args: Command): Reply | undefined {
  const reply = admit(node, client, args)
  // ASKING is good for the next command, or for a whole transaction.
  if (client.isAsking && client.lastCommand?.name !== 'asking' && !client.transaction)
    client.isAsking = node.pause.held.has(client)
  // So is CLIENT CACHING, though it also outlasts other CLIENT commands.
  if (client.tracker && !client.transaction && !node.pause.held.has(client))
    client.tracker.makesException &&= client.lastCommand?.name.startsWith('client|') ?? false
  return reply
}

/** Redis reads no word past `proto-max-bulk-len`, but from its master. No word of the model passes the default. */
function overlongError({ config }: RedisNode, client: Client, args: Command): ErrorReply | undefined {
  const mostBytes = config['proto-max-bulk-len']
  if (mostBytes >= REDIS_MAX_BULK_BYTES || client.role === 'master') return undefined
  return args.some(({ length }) => length > mostBytes)
    ? err('Protocol error: invalid bulk length')
    : undefined
}

function admit(node: RedisNode, client: Client, args: Command): Reply | undefined {
  const oversize = mustLogIn(client, node.config.requirepass)
    ? oversizeError(args)
    : overlongError(node, client, args)
  if (oversize) {
    client.closesAfterReply = true
    return refuse(node, client, undefined, oversize)
  }
  const spec = findRenamed(node.config['rename-command'], args, findCommand)
  if ('error' in spec) {
    client.lastCommand = undefined
    return refuse(node, client, undefined, spec)
  }
  client.lastCommand = spec
  const malformed = findMisuse(node, client, spec, args)
  if (malformed) return refuse(node, client, spec, malformed)
  const elsewhere = node.cluster && route(node.cluster, client, spec, args)
  if (elsewhere) return redirect(node, client, spec, elsewhere)
  const refusal = findRefusal(node, client, spec, args)
  if (refusal) return refuse(node, client, spec, refusal)
  if (node.pause.mode && isPaused(node, client, spec)) return node.pause.hold(client, args)
  if (client.transaction && !spec.flags.includes('never-queued')) {
    if (node.footprint.isPastLimit) return refuse(node, client, spec, node.pastLimit('too-much-data'))
    const bytes = sizeOf(args) + args.length * ELEMENT_BYTES
    client.transaction.queued.push({ spec, args })
    client.transaction.bytes += bytes
    node.footprint.grow(bytes)
    return QUEUED
  }
  return new Call(node, client, spec, args, 'client').run()
}

/** The checks come in Redis's order, which decides the reply when several would fail. */
function findMisuse(
  node: RedisNode,
  client: Client,
  spec: TableEntry,
  args: Command,
): ErrorReply | undefined {
  if (!hasArity(spec, args)) return wrongArity(spec.name)
  if (spec.name === 'debug' && node.config['enable-debug-command'] === 'no') return NO_DEBUG
  if (mustLogIn(client, node.config.requirepass) && !spec.flags.includes('no_auth')) return NO_AUTH
  if (client.transaction && spec.flags.includes('no_multi')) return NOT_IN_TRANSACTION
  return undefined
}

function findRefusal(
  node: RedisNode,
  client: Client,
  spec: TableEntry,
  args: Command,
): ErrorReply | undefined {
  if (!node.longWork.isOn) {
    // A look at a stopped run must not evict what it has come to see.
    if (node.host.isFrozen && !wouldRun(client, spec, 'denyoom')) node.eviction.isOutOfMemory = false
    else node.eviction.makeRoom(args)
    if (node.eviction.isOutOfMemory && needsMemory(client, spec)) return OUT_OF_MEMORY
  }
  node.tracking.trim()
  const misconf = node.persistence.health.refusal?.command
  if (misconf && isStoppedByDisk(node, client, spec)) return misconf
  const noWrites = node.replication.refuseWrite(client)
  if (noWrites && wouldRun(client, spec, 'write')) return noWrites
  if (client.protocol === 2 && client.isSubscribed && !spec.flags.includes('while-subscribed')) {
    const allowed = '(P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET'
    return err(`Can't execute '${spec.name}': only ${allowed} are allowed in this context`)
  }
  if (node.replication.withholdsStaleData && anyLacks(client, spec, 'stale')) return MASTER_DOWN
  if (node.loading.isOn && anyLacks(client, spec, 'loading')) return LOADING
  if (node.longScript.isRunning && !spec.flags.includes('allow_busy')) return BUSY
  const monitors = node.monitors.clients
  const isLink = client.role === 'replica' || (monitors.size > 0 && monitors.has(client))
  if (isLink && (mayReplicate(client, spec) || wouldRun(client, spec, 'readonly')))
    return NO_KEYS_FOR_MONITORS
  return undefined
}

/** PING is refused too, so that a Sentinel sees it. A replica cannot refuse its master's write, so it dies instead. */
function isStoppedByDisk({ config, host }: RedisNode, client: Client, spec: TableEntry): boolean {
  const isWrite = wouldRun(client, spec, 'write')
  if (client.role !== 'master') return isWrite || spec.name === 'ping'
  if (!isWrite || config['replica-ignore-disk-write-errors']) return false
  host.exit('disk-full')
  return true
}

/** A paused replica holds its master's stream too. */
function isPaused({ monitors, pause }: RedisNode, client: Client, spec: TableEntry): boolean {
  if (client.role === 'replica' || monitors.clients.has(client)) return false
  return pause.mode === 'all' || mayReplicate(client, spec)
}

function specsToRun({ transaction }: Client, spec: TableEntry): TableEntry[] {
  return spec.name === 'exec' && transaction ? transaction.queued.map((each) => each.spec) : [spec]
}

function mayReplicate(client: Client, spec: TableEntry): boolean {
  return specsToRun(client, spec).some(
    ({ flags }) => flags.includes('write') || flags.includes('may-replicate'),
  )
}

/** EXEC is judged by what it would run. */
function wouldRun({ transaction }: Client, spec: TableEntry, flag: CommandFlag): boolean {
  if (spec.name !== 'exec') return spec.flags.includes(flag)
  return transaction?.queued.some((each) => each.spec.flags.includes(flag)) ?? false
}

function anyLacks(client: Client, spec: TableEntry, flag: CommandFlag): boolean {
  return specsToRun(client, spec).some(({ flags }) => !flags.includes(flag))
}

/** Queueing takes memory too, whatever is queued. */
function needsMemory(client: Client, spec: TableEntry): boolean {
  return (
    wouldRun(client, spec, 'denyoom') ||
    (client.transaction !== undefined && !ENDS_TRANSACTION.has(spec.name))
  )
}

/** Unlike other refusals of an EXEC, a cluster's is not wrapped in EXECABORT. */
function redirect(node: RedisNode, client: Client, spec: TableEntry, reply: ErrorReply): ErrorReply {
  if (spec.name !== 'exec') return refuse(node, client, spec, reply)
  node.endTransaction(client)
  node.stats.countRefusal(spec, reply)
  return reply
}

function refuse(
  node: RedisNode,
  client: Client,
  spec: TableEntry | undefined,
  refusal: ErrorReply,
): ErrorReply {
  let reply = refusal
  if (spec?.name === 'exec') {
    node.endTransaction(client)
    reply = { error: `EXECABORT Transaction discarded because of: ${refusal.error.replace(/^ERR /, '')}` }
  } else if (client.transaction) client.transaction.isSpoiled = true
  node.stats.countRefusal(spec, reply)
  return reply
}

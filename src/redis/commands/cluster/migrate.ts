import type { Bytes } from '../../../resp/bytes.ts'
import { isError, OK, type Command, type ErrorReply, type Reply } from '../../../resp/reply.ts'
import type { Network } from '../../../sim/network.ts'
import { NO_EVENT } from '../../../trace/events.ts'
import { gistOfCommand } from '../../../trace/gist.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, notModelled, SYNTAX } from '../../errors.ts'
import { serverAt } from '../../addresses.ts'
import type { Value } from '../../values/value.ts'
import { FIRST_IS_KEY, positions, type CommandSpec } from '../spec.ts'

const FIRST_OPTION_AT = 6
const OPTION_WORDS = new Map(Object.entries({ copy: 0, replace: 0, auth: 1, auth2: 2 }))
const DEFAULT_TIMEOUT_MS = 1000
const KEY_WITH_KEYS = err('When using MIGRATE KEYS option, the key argument must be set to the empty string')
const BUSY_KEY: ErrorReply = { error: 'BUSYKEY Target key name already exists.' }
const CANNOT_CONNECT: ErrorReply = { error: 'IOERR error or timeout connecting to the client' }
const CANNOT_WRITE: ErrorReply = { error: 'IOERR error or timeout writing to target instance' }
const CANNOT_READ: ErrorReply = { error: 'IOERR error or timeout reading to target instance' }

/**
 * The model has no DUMP format, so a value travels as a ticket for a copy that the run keeps.
 * A ticket stays good, since a backlog or an append-only file may replay it at any time.
 */
const PARCELS = new WeakMap<Network, Map<Bytes, Value>>()

function pack(network: Network, value: Value): Bytes {
  const parcels = PARCELS.get(network) ?? new Map<Bytes, Value>()
  const ticket = `<${value.type}#${parcels.size + 1}>`
  PARCELS.set(network, parcels.set(ticket, value.copy()))
  return ticket
}

export const MIGRATE_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'migrate',
    arity: -6,
    flags: ['write'],
    keys: { first: 3, last: 3, find: keyPositions },
    differs:
      'Only between the nodes of a run, each time on a new connection. Refused in MULTI and in a script. ' +
      'A value travels as a short ticket, so replication offsets grow less.',
    run: migrate,
  },
  {
    name: 'restore-asking',
    arity: -4,
    flags: ['write', 'denyoom', 'asking'],
    keys: FIRST_IS_KEY,
    differs: "Takes only what the model's MIGRATE sends.",
    run: restore,
  },
]

function keyPositions(args: Command): number[] {
  let at = FIRST_OPTION_AT
  while (at < args.length && keyword(args[at]!) !== 'keys')
    at += 1 + (OPTION_WORDS.get(keyword(args[at]!)) ?? 0)
  if (at >= args.length) return [3]
  return args[3] === '' ? positions(at + 1, args.length - 1) : []
}

/** Each option, with the words that belong to it. */
function readOptions(args: Command): Map<string, Command> {
  const options = new Map<string, Command>()
  for (let at = FIRST_OPTION_AT; at < args.length; at++) {
    const word = keyword(args[at]!)
    if (word === 'keys') return args[3] === '' ? options : fail(KEY_WITH_KEYS)
    const count = OPTION_WORDS.get(word) ?? fail(SYNTAX)
    if (at + count >= args.length) fail(SYNTAX)
    options.set(word === 'auth2' ? 'auth' : word, args.slice(at + 1, at + 1 + count))
    at += count
  }
  return options
}

function migrate(call: Call): Reply | undefined {
  const { args, node } = call
  const { network, unixMs } = node.host
  const options = readOptions(args)
  const timeoutMs = Number(integer(call.arg(5)))
  const credentials = options.get('auth')
  const opening = [...(credentials ? [['AUTH', ...credentials]] : []), ['SELECT', `${integer(call.arg(4))}`]]
  const found = keyPositions(args).flatMap((at) => {
    const item = call.item(args[at]!, true)
    return item ? [{ key: args[at]!, item }] : []
  })
  if (found.length === 0) return { status: 'NOKEY' }
  if (call.origin !== 'client') return notModelled('MIGRATE in a transaction or a script')
  const target = serverAt(network, { host: call.arg(1), port: Number(call.arg(2)) })
  // Redis learns at once that a host is unknown, but only as it writes that a port is closed.
  if (target === undefined)
    return network.has(call.arg(1)) || call.arg(1) === call.node.address.host ? CANNOT_WRITE : CANNOT_CONNECT

  const restores = found.map(({ key, item: { value, expiresAtMs } }) => {
    const leftMs = expiresAtMs === undefined ? 0n : BigInt(expiresAtMs) - BigInt(unixMs)
    const ttlMs = expiresAtMs !== undefined && leftMs < 1n ? 1n : leftMs
    call.spendOnBytes(value.memoryBytes)
    return [
      'RESTORE-ASKING',
      key,
      `${ttlMs}`,
      pack(network, value),
      ...(options.has('replace') ? ['REPLACE'] : []),
    ]
  })
  exchange(
    call,
    target,
    [...opening, ...restores],
    timeoutMs > 0 ? timeoutMs : DEFAULT_TIMEOUT_MS,
    (replies, ioError) => {
      const restored = replies.slice(opening.length)
      const isTaken = (reply: Reply | undefined): boolean => reply !== undefined && !isError(reply)
      const isAdmitted = opening.every((_, index) => isTaken(replies[index]))
      const moved = found.filter((_, index) => isAdmitted && isTaken(restored[index]))
      if (!options.has('copy') && moved.length > 0) {
        for (const { key } of moved) {
          call.db.delete(key)
          call.changed(key, 'del')
        }
        call.propagateAs(['DEL', ...moved.map(({ key }) => key)])
      }
      const refusal = replies.find(isError)
      return refusal ? err(`Target instance replied with error: ${refusal.error}`) : (ioError ?? OK)
    },
  )
  return undefined
}

/** Sends the commands to the target. Until it has answered them all, the whole node stands still, as Redis does. */
function exchange(
  call: Call,
  target: string,
  commands: readonly Command[],
  timeoutMs: number,
  conclude: (replies: readonly Reply[], ioError?: ErrorReply) => Reply,
): void {
  const { client, node } = call
  const { host } = node
  const isTraced = client.request !== NO_EVENT
  const replies: Reply[] = []
  const finish = (ioError?: ErrorReply): void => {
    socket.close()
    host.unblock()
    const reply = call.attempt(() => conclude(replies, ioError))!
    node.effects.propagate(isTraced)
    client.writeOffset = node.replication.history.offset
    node.blocking.release(client, reply)
    node.endTurn()
  }
  const awaitReply = (): void => host.blockOn(socket, timeoutMs * 1000, () => finish(CANNOT_READ))
  const socket = host.connect(target, {
    onMessage: (reply) => (replies.push(reply as Reply) === commands.length ? finish() : awaitReply()),
    onClose: (reason) => finish(reason === 'refused' ? CANNOT_WRITE : CANNOT_READ),
  })
  for (const command of commands) {
    if (isTraced && command[0] === 'RESTORE-ASKING') socket.send(command, 'control', gistOfCommand(command))
    else socket.sendUntraced(command)
  }
  node.blocking.block(client, { untilMs: Infinity, timeoutReply: () => CANNOT_READ, onEnd() {} })
  awaitReply()
}

function restore(call: Call): Reply {
  const { args, db, node } = call
  const key = call.arg(1)
  const value = PARCELS.get(node.host.network)?.get(call.arg(3))
  if (!value) return notModelled('A DUMP payload')
  const options = args.slice(4).map(keyword)
  if (call.item(key) && !options.includes('replace')) return BUSY_KEY
  const ttlMs = BigInt(integer(call.arg(2)))
  const isRelative = ttlMs > 0n && !options.includes('absttl')
  const deadline = `${isRelative ? ttlMs + BigInt(node.host.unixMs) : ttlMs}`
  db.delete(key)
  call.spendOnBytes(value.memoryBytes)
  call.put(key, value.copy(), ttlMs > 0n ? integer(deadline) : undefined)
  call.changed(key, 'restore')
  if (isRelative) call.propagateAs([...args.with(2, deadline), 'ABSTTL'])
  return OK
}

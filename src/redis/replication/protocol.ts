import type { Command } from '../../resp/reply.ts'
import type { Socket } from '../../sim/socket.ts'
import { gistOfCommand } from '../../trace/gist.ts'
import type { SavedKey } from '../keyspace/keyspace.ts'
import { HELLO_CHANNEL } from '../pubsub.ts'

/** A place in a replication stream, which an RDB file keeps beside the data. */
export interface Position {
  readonly id: string
  readonly offset: number
  readonly streamDb: number
}

/** Stands for the RDB file of a full resynchronisation. */
export interface Snapshot {
  readonly keys: readonly SavedKey[]
  /** The database that the stream has selected at this point. */
  readonly streamDb: number
}

/** Sent to a replica that waits for its snapshot, so that it does not time out. */
export const KEEP_ALIVE = '\n'

/** `*3\r\n` or `$3\r\n`. */
export function headerBytes(count: number): number {
  return String(count).length + 3
}

/** The size of a command on the wire, which is what offsets count. */
export function wireBytes(command: Command): number {
  let bytes = headerBytes(command.length)
  for (const { length } of command) bytes += headerBytes(length) + length + 2
  return bytes
}

/** Sends one command of the replication stream. The trace leaves out SELECT, and sets routine chatter apart. */
export function sendInStream(socket: Socket, command: Command, isTraced: boolean): void {
  if (!isTraced || command[0] === 'SELECT') return socket.sendUntraced(command)
  const name = command[0]!.toLowerCase()
  const isRoutine = name === 'ping' || (name === 'publish' && command[1] === HELLO_CHANNEL)
  socket.send(command, isRoutine ? 'heartbeat' : 'replication', gistOfCommand(command))
}

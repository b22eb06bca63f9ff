import { Fifo } from '../collections/fifo.ts'
import { MB } from '../resp/limits.ts'
import type { Command } from '../resp/reply.ts'
import type { SendBuffer } from '../sim/socket.ts'
import type { EventId } from '../trace/events.ts'
import type { Client } from './client.ts'
import type { BufferLimit } from './config/special-kinds.ts'
import { queuedFootprint } from './memory/footprint.ts'
import { allocated } from './memory/sizes.ts'
import type { RedisNode } from './node.ts'
import { wireBytes } from './replication/protocol.ts'

/** What Linux takes from a sender whose reader has stopped, at the default `tcp_wmem`. */
export const KERNEL_BYTES = 4 * MB
/** Both a client's fixed buffer, which no limit counts, and the least size of a block behind it. */
const CHUNK_BYTES = 16_384
const BLOCK_HEADER_BYTES = 16
const LIST_NODE_BYTES = 24
const FRAMING_BYTES = 8
const BLOCKS_IN_BACKLOG = 16
const PEAK_SECONDS = 8

/** What a node has yet to write to one client. Offsets count the bytes that it has been given. */
export class OutputBuffer implements SendBuffer {
  /** The stream waits for a replica to load its full copy, and the kernel takes none of it. */
  isWithheld = false
  isOverflowed = false
  private readonly node: RedisNode
  private readonly client: Client
  private readonly blocks = new Fifo<{ readonly bytes: number; readonly endOffset: number }>()
  /** Where each unread message ends, by its number on the connection. */
  private readonly ends = new Map<number, number>()
  private nextToRead = 0
  private offset = 0
  private readOffset = 0
  /** Redis writes between commands, so all that one command sends is in the buffer, however fast the reader is. */
  private turn = -1
  private turnOffset = 0
  private roomBytes = 0
  private blockBytes = 0
  private overSoftSinceSeconds: number | undefined = undefined

  constructor(node: RedisNode, client: Client) {
    this.node = node
    this.client = client
  }

  /** `omem`, as of the last `settle`. */
  get bytes(): number {
    return this.blockBytes + this.client.socket.backedUpBytes
  }

  /** `oll`. */
  get blockCount(): number {
    return this.blocks.length + Math.ceil(this.client.socket.backedUpBytes / CHUNK_BYTES)
  }

  admit(message: unknown, index: number): boolean {
    const { client, node } = this
    if (this.isOverflowed) return false
    if (client.role === 'replica') {
      // A snapshot, and what announces it, pass the buffer by.
      if (!Array.isArray(message)) return true
    } else if (this.isUnlimited && this.ends.size === 0 && !client.socket.isHeldUp) return true
    this.add(message)
    this.ends.set(index, this.offset)
    return !node.buffers.dropIfOver(client)
  }

  withhold(command: Command): void {
    this.isWithheld = true
    this.add(command)
    this.node.buffers.dropIfOver(this.client)
  }

  /** What was withheld is about to be sent, and will be counted then. */
  release(): void {
    this.isWithheld = false
    this.blocks.drain()
    this.blockBytes = this.roomBytes = 0
    this.offset = this.turnOffset = this.readOffset
  }

  /** Lets the kernel take what it has room for, as it does between two commands. */
  endTurn(): void {
    this.turnOffset = this.offset
  }

  /** Frees the blocks that the kernel has taken since the last look. */
  settle(): this {
    const { blocks, client, ends, node } = this
    if (this.turn !== node.buffers.turn) this.endTurn()
    this.turn = node.buffers.turn
    const { readByPeer } = client.socket
    for (; ends.size > 0 && this.nextToRead < readByPeer; this.nextToRead++) {
      this.readOffset = ends.get(this.nextToRead) ?? this.readOffset
      ends.delete(this.nextToRead)
    }
    this.nextToRead = readByPeer
    const { writtenOffset } = this
    const isEmpty = writtenOffset === this.offset
    while (blocks.length > 0 && (isEmpty || blocks.peek()!.endOffset <= writtenOffset))
      this.blockBytes -= blocks.shift()!.bytes
    if (isEmpty) this.roomBytes = client.role === 'replica' ? 0 : CHUNK_BYTES
    return this
  }

  /** `checkClientOutputBufferLimits`. */
  checkLimits(): boolean {
    const { bytes, client, limit, node } = this
    // A replica that resumes is handed the whole backlog, so its hard limit is never below that.
    const leastBytes = client.role === 'replica' ? node.config['repl-backlog-size'] : 0
    if (limit.hardBytes > 0 && bytes >= Math.max(limit.hardBytes, leastBytes)) return true
    const isOverSoft = limit.softBytes > 0 && bytes >= limit.softBytes
    this.overSoftSinceSeconds = isOverSoft ? (this.overSoftSinceSeconds ?? node.unixSeconds) : undefined
    return isOverSoft && node.unixSeconds - this.overSoftSinceSeconds! > limit.softSeconds
  }

  /** The number of the first message that the kernel has not taken whole. */
  firstUnwritten(): number | undefined {
    for (const [index, endOffset] of this.ends) if (endOffset > this.writtenOffset) return index
    return undefined
  }

  private get limit(): BufferLimit {
    const { type } = this.client
    return this.node.config['client-output-buffer-limit'][type === 'master' ? 'normal' : type]
  }

  private get isUnlimited(): boolean {
    const { hardBytes, softBytes } = this.limit
    return hardBytes === 0 && softBytes === 0
  }

  private get writtenOffset(): number {
    return Math.min(this.turnOffset, this.readOffset + (this.isWithheld ? 0 : KERNEL_BYTES))
  }

  private add(message: unknown): void {
    this.settle()
    if (this.client.role !== 'replica') return this.addPieces(message)
    const largestBytes = Math.max(CHUNK_BYTES, this.node.config['repl-backlog-size'] / BLOCKS_IN_BACKLOG)
    this.fill(wireBytes(message as Command), Math.floor(largestBytes))
  }

  /** A long string gets a block of its own size, and a long list many small ones. */
  private addPieces(part: unknown): void {
    if (typeof part === 'string') return this.fill(part.length + FRAMING_BYTES, Infinity)
    if (typeof part !== 'object' || part === null) return this.fill(FRAMING_BYTES, Infinity)
    for (const each of Array.isArray(part) ? part : Object.values(part)) this.addPieces(each)
  }

  private fill(pieceBytes: number, largestBytes: number): void {
    this.offset += pieceBytes
    this.roomBytes -= pieceBytes
    while (this.roomBytes < 0) {
      const size = allocated(
        Math.max(CHUNK_BYTES, Math.min(-this.roomBytes, largestBytes)) + BLOCK_HEADER_BYTES,
      )
      this.roomBytes += size - BLOCK_HEADER_BYTES
      this.blocks.push({ bytes: size + LIST_NODE_BYTES, endOffset: this.offset + this.roomBytes })
      this.blockBytes += size + LIST_NODE_BYTES
    }
  }
}

/** Holds a node's clients to `client-output-buffer-limit` and `client-query-buffer-limit`. */
export class Buffers {
  turn = 0
  /** What the buffers of clients other than replicas held at the last tick. It counts towards `maxmemory`. */
  clientBytes = 0
  private readonly node: RedisNode
  /** Those whose buffer has held something since the last tick. */
  private readonly filled = new Set<Client>()
  /** Redis closes these once the running command is over, so a PUBLISH still counts them. */
  private readonly overflowed: Client[] = []
  private peaks: { readonly atSeconds: number; readonly bytes: number }[] = []

  constructor(node: RedisNode) {
    this.node = node
  }

  /** `client_recent_max_output_buffer`. */
  get recentPeakBytes(): number {
    return this.peaks.reduce((most, { bytes }) => Math.max(most, bytes), 0)
  }

  /** `closeClientOnOutputBufferLimitReached`. */
  dropIfOver(client: Client): boolean {
    const { output } = client
    if (output.isOverflowed) return true
    if (output.bytes > 0) this.filled.add(client)
    if (!output.checkLimits()) return false
    output.isOverflowed = true
    this.overflowed.push(client)
    this.log('output-buffer-limit', client)
    client.socket.closeLosing(output.firstUnwritten())
    return true
  }

  /** Whether the query buffer can take this command. Redis reads a long word into it whole. If not, the client is closed. */
  admitsQuery(client: Client, command: Command): boolean {
    const limitBytes = this.node.config['client-query-buffer-limit']
    let bytes = 0
    if (client.isBlocked) bytes = client.unreadBytes + wireBytes(command)
    else for (const { length } of command) if (length > bytes) bytes = length + 2
    if (bytes <= limitBytes || client.role === 'master') return true
    this.log('query-buffer-limit', client)
    this.node.disconnect(client)
    return false
  }

  /** Keeps a command that has arrived behind a blocked one. */
  queue(client: Client, command: Command, event: EventId): void {
    const { node } = this
    client.unread.push({ command, event })
    const bytes = wireBytes(command)
    client.unreadBytes += bytes
    node.footprint.grow(queuedFootprint(1, bytes))
    // Short commands take the model many times what they take Redis, so its own limit may come first.
    if (node.footprint.isPastLimit && client.role !== 'master') node.disconnect(client)
  }

  endTurn(): void {
    this.turn++
    while (this.overflowed.length > 0) this.node.disconnect(this.overflowed.pop()!)
  }

  /** `clientsCron`: a soft limit runs out even if nothing more is sent. */
  cron(): void {
    const { clients, unixSeconds } = this.node
    let mostBytes = 0
    this.clientBytes = 0
    for (const client of this.filled) {
      const { bytes } = client.output.settle()
      if (!clients.has(client.id) || this.dropIfOver(client) || bytes === 0) this.filled.delete(client)
      else {
        mostBytes = Math.max(mostBytes, bytes)
        if (client.role !== 'replica') this.clientBytes += bytes
      }
    }
    if (mostBytes > 0) this.peaks.push({ atSeconds: unixSeconds, bytes: mostBytes })
    if (this.peaks.length > 0)
      this.peaks = this.peaks.filter(({ atSeconds }) => unixSeconds - atSeconds < PEAK_SECONDS)
  }

  private log(name: string, { socket }: Client): void {
    socket.host.recorder.instant('log', socket.host.lane, { name, about: socket.remote.name })
  }
}

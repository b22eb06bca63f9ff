import { MODEL_LIMITS } from '../../resp/limits.ts'
import type { Host } from '../../sim/host.ts'
import type { Network } from '../../sim/network.ts'
import type { RedisNode } from '../node.ts'
import { datasetBytes } from './usage.ts'

/** What the model spends on a key, an element or a message, beyond what Redis would. */
export const ELEMENT_BYTES = 64
/** The trace's text is held twice over as a run ends. */
export const TRACE_CHARACTER_BYTES = 2

/** What a node's keys take in the model, and so what any copy of them does. */
export function keysFootprint(node: RedisNode): number {
  const { databases, firstUnused } = node.keyspace
  const elements = databases.slice(0, firstUnused).reduce((sum, db) => sum + db.elementCount, 0)
  return datasetBytes(node) + elements * ELEMENT_BYTES
}

/** What commands take in the model while they wait behind a blocked one. */
export function queuedFootprint(count: number, wireBytes: number): number {
  return count * 4 * ELEMENT_BYTES + 2 * wireBytes
}

function footprintOf(node: RedisNode): number {
  const { clients, effects, persistence, replication, scripts } = node
  const { backlog, offset } = replication.history
  let copies = 1
  let streamBytes = backlog?.bytes ?? 0
  for (const { held, ackedOffset } of replication.replicas.links.values()) {
    // A snapshot is on its way, and the stream waits for the slowest replica.
    if (held) copies++
    if (ackedOffset > 0) streamBytes = Math.max(streamBytes, offset - ackedOffset)
  }
  let bytes = copies * keysFootprint(node) + streamBytes + effects.pendingBytes + scripts.bytes
  for (const { transaction, unread, unreadBytes } of clients.values())
    bytes += (transaction?.bytes ?? 0) + queuedFootprint(unread.length, unreadBytes)
  const { aof, rdb } = persistence.files
  return bytes + (rdb?.footprint ?? 0) + (aof?.bytes ?? 0)
}

/**
 * Holds a whole simulation to the model's limit on data. Whatever may have grown says by how much at most, and nothing
 * says that it shrank. Only when that has used up the room is everything counted again, so a write costs a subtraction.
 */
export class Footprint {
  private static readonly byNetwork = new WeakMap<Network, Footprint>()
  private readonly network: Network
  /** Each host's latest process. */
  private readonly nodes = new Map<Host, RedisNode>()
  private roomBytes: number = MODEL_LIMITS.dataBytes

  private constructor(network: Network) {
    this.network = network
  }

  /** The footprint of a node's simulation, which from now on counts the node. */
  static join(node: RedisNode): Footprint {
    const { network } = node.host
    const footprint = Footprint.byNetwork.get(network) ?? new Footprint(network)
    Footprint.byNetwork.set(network, footprint)
    footprint.nodes.set(node.host, node)
    return footprint
  }

  get isPastLimit(): boolean {
    if (this.roomBytes >= 0) return false
    this.roomBytes = MODEL_LIMITS.dataBytes
    if (!this.network.limitsData) return false
    this.roomBytes -= this.network.recorder.textLength * TRACE_CHARACTER_BYTES
    for (const node of this.nodes.values()) this.roomBytes -= footprintOf(node)
    return this.roomBytes < 0
  }

  /** Call it after the growth. */
  grow(bytes: number): void {
    this.roomBytes -= bytes
    if (this.isPastLimit) this.network.onLimit?.('too-much-data')
  }
}

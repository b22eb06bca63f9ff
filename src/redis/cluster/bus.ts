import type { Socket } from '../../sim/socket.ts'
import type { EventId } from '../../trace/events.ts'
import { DATA_PORT } from '../addresses.ts'
import type { Cluster } from './cluster.ts'
import type { Member } from './member.ts'
import { gistOfAnnouncement, gistOfMessage, type Body, type Message } from './messages.ts'

export const BUS_PORT_OFFSET = 10_000
const BUS_PORT = DATA_PORT + BUS_PORT_OFFSET
/** Stands for the end of TCP's handshake, before which Redis does not greet a node. */
const ACCEPTED = 'accepted'

/** How a message came. */
export interface Arrival {
  readonly socket: Socket
  readonly event: EventId
}

/** The cluster bus: a connection to every other node, and one from each. */
export class Bus {
  readonly sent = new Map<Body['type'], number>()
  readonly received = new Map<Body['type'], number>()
  private readonly cluster: Cluster

  constructor(cluster: Cluster) {
    this.cluster = cluster
    cluster.node.host.otherPorts.set(BUS_PORT, (socket) => {
      socket.sendUntraced(ACCEPTED)
      return {
        onMessage: (message, event) => this.receive(message as Message, { socket, event }),
        onClose() {},
      }
    })
  }

  connect(peer: Member): void {
    const { node, nowMs } = this.cluster
    const onMessage = (message: unknown, event: EventId): void =>
      message === ACCEPTED ? this.ping(peer) : this.receive(message as Message, { socket, event })
    const socket = node.host.connect(
      peer.name,
      { onMessage, onClose: () => (peer.link = undefined) },
      BUS_PORT,
    )
    peer.link = socket
    peer.linkedAtMs = nowMs
  }

  disconnect(peer: Member): void {
    peer.link?.close()
    peer.link = undefined
  }

  ping(peer: Member): void {
    if (!peer.link) return
    peer.pingedAtMs ??= this.cluster.nowMs
    const message = this.wrap({ type: 'ping', gossip: this.cluster.detector.gossip() })
    peer.link.send(message, 'heartbeat', gistOfMessage(message))
  }

  pong({ socket, event }: Arrival): void {
    socket.answer(this.wrap({ type: 'pong', gossip: this.cluster.detector.gossip() }), event, gistOfMessage)
  }

  /** Tells of a change in this node at once, where the next ping would be too late. */
  announce(peers: readonly Member[]): void {
    for (const { link } of peers) {
      if (!link) continue
      const message = this.wrap({ type: 'pong', gossip: this.cluster.detector.gossip() })
      link.send(message, 'control', gistOfAnnouncement(message))
    }
  }

  /** Nothing is kept for a peer that has no link. */
  send(peers: readonly Member[], body: Body, isTraced = true): void {
    for (const { link } of peers) {
      if (!link) continue
      const message = this.wrap(body)
      if (isTraced) link.send(message, 'control', gistOfMessage(message))
      else link.sendUntraced(message)
    }
  }

  private wrap(body: Body): Message {
    const { handover, node, view } = this.cluster
    const { name, master, head } = view.myself
    count(this.sent, body)
    const header = {
      sender: name,
      master: master?.name,
      currentEpoch: view.currentEpoch,
      configEpoch: head.configEpoch,
      slots: head.slots,
      offset: this.cluster.offset,
      neverStands: node.config['cluster-replica-no-failover'],
      isPaused: handover.successor !== undefined,
    }
    return { header, body }
  }

  private receive(message: Message, arrival: Arrival): void {
    const { loading, longWork } = this.cluster.node
    // A node that starts accepts no connection on the bus until it has its data.
    if (loading.isAtStart) return longWork.whenOver(() => this.receive(message, arrival))
    count(this.received, message.body)
    this.cluster.receive(message, arrival)
    this.cluster.node.endTurn()
  }
}

function count(counts: Map<Body['type'], number>, { type }: Body): void {
  counts.set(type, (counts.get(type) ?? 0) + 1)
}

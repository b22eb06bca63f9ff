import { Fifo } from '../../collections/fifo.ts'
import type { Command, Reply } from '../../resp/reply.ts'
import type { Host } from '../../sim/host.ts'
import type { Address } from '../../sim/network.ts'
import type { Socket } from '../../sim/socket.ts'
import type { MessageKind } from '../../trace/events.ts'
import type { Gist } from '../../trace/gist.ts'

type OnReply = (reply: Reply) => void

function ignore(): void {}

/** A Sentinel's connection to another server. Replies find their requests by order. */
export class InstanceLink {
  readonly openedAtMs: number
  private readonly socket: Socket
  private readonly awaited = new Fifo<OnReply>()

  /** `onPush` gets whatever answers no request, as published messages do. */
  constructor(host: Host, remote: string, onPush: OnReply = ignore) {
    this.openedAtMs = host.unixMs
    this.socket = host.connect(remote, {
      onMessage: (reply) => (this.awaited.shift() ?? onPush)(reply as Reply),
      onClose: ignore,
    })
  }

  get isOpen(): boolean {
    return this.socket.isOpen
  }

  get unanswered(): number {
    return this.awaited.length
  }

  send(command: Command, kind: MessageKind, gist: Gist, onReply: OnReply = ignore): void {
    this.awaited.push(onReply)
    this.socket.send(command, kind, gist)
  }

  sendUntraced(command: Command, onReply: OnReply = ignore): void {
    this.awaited.push(onReply)
    this.socket.sendUntraced(command)
  }

  close(): void {
    this.socket.close()
  }
}

/** The time of something that has not happened: longer ago than any period. */
export const NEVER = -Infinity

/** What a Sentinel knows of any server that it watches. Times are readings of its own clock. */
export abstract class Instance {
  readonly name: string
  commands: InstanceLink | undefined
  dialledAtMs = NEVER
  pingedAtMs = NEVER
  /** When the oldest ping that still lacks a good reply was sent. A new instance is in doubt from the start. */
  awaitedSinceMs: number | undefined
  repliedAtMs: number
  repliedWellAtMs: number
  helloAtMs: number
  isDown = false
  /** It is sent SCRIPT KILL once in each SDOWN. */
  wasSentScriptKill = false
  /** When the latest SDOWN began, even if it is over. */
  wentDownAtMs = NEVER

  constructor(name: string, nowMs: number) {
    this.name = name
    this.awaitedSinceMs = this.repliedAtMs = this.repliedWellAtMs = this.helloAtMs = nowMs
  }

  get isConnected(): boolean {
    return this.commands?.isOpen === true
  }

  disconnect(): void {
    this.commands?.close()
  }
}

export interface Vote {
  readonly candidateId: string | undefined
  readonly epoch: number
}

/** Another Sentinel, with its last answer about the master. */
export class Peer extends Instance {
  readonly id: string
  answeredAtMs: number
  saysMasterIsDown = false
  vote: Vote = { candidateId: undefined, epoch: 0 }
  /** When its last hello came. */
  greetedAtMs: number

  constructor(name: string, id: string, nowMs: number) {
    super(name, nowMs)
    this.id = id
    this.answeredAtMs = this.greetedAtMs = nowMs
  }
}

type Role = 'master' | 'slave'

/** A master or a replica, with what its last INFO said. */
export class DataNode extends Instance {
  subscription: InstanceLink | undefined
  subscriptionHeardAtMs = NEVER
  infoAtMs = NEVER
  runId: string | undefined
  role: Role
  roleSinceMs: number
  /** The master that it names, and the server that is there. */
  masterAddress: Address | undefined
  follows: string | undefined
  followsSinceMs: number
  isLinkUp = false
  /** Negative for a replica that has never been linked. */
  linkDownForMs = 0
  priority = 100
  offset = 0
  /** How far a leader has got in pointing this replica at the new master. */
  repointing: 'sent' | 'syncing' | 'done' | undefined

  constructor(name: string, role: Role, nowMs: number) {
    super(name, nowMs)
    this.role = role
    this.roleSinceMs = this.followsSinceMs = nowMs
  }

  override get isConnected(): boolean {
    return super.isConnected && this.subscription?.isOpen === true
  }

  override disconnect(): void {
    super.disconnect()
    this.subscription?.close()
  }
}

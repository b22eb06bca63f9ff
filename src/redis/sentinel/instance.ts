import { DATA_PORT, SENTINEL_PORT } from './config.ts'
import type { Connection } from './connection.ts'

/** The time of something that has not happened: longer ago than any period. */
export const NEVER = -Infinity

/** What a Sentinel knows of any server that it watches. Times are readings of its own clock. */
export abstract class Instance {
  readonly name: string
  commands: Connection | undefined
  dialledAtMs = NEVER
  pingedAtMs = NEVER
  /** When the oldest ping that still lacks a good reply was sent. A new instance is in doubt from the start. */
  awaitedSinceMs: number | undefined
  repliedAtMs: number
  repliedWellAtMs: number
  helloAtMs: number
  isDown = false
  /** When the latest SDOWN began, even if it is over. */
  wentDownAtMs = NEVER

  constructor(name: string, nowMs: number) {
    this.name = name
    this.awaitedSinceMs = this.repliedAtMs = this.repliedWellAtMs = this.helloAtMs = nowMs
  }

  abstract get port(): string

  /** Its name in Sentinel's replies and events. */
  abstract get title(): string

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

  get port(): string {
    return SENTINEL_PORT
  }

  get title(): string {
    return this.id
  }
}

export type Role = 'master' | 'slave'

/** A master or a replica, with what its last INFO said. */
export class DataNode extends Instance {
  subscription: Connection | undefined
  subscriptionHeardAtMs = NEVER
  infoAtMs = NEVER
  runId: string | undefined
  role: Role
  roleSinceMs: number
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

  get port(): string {
    return DATA_PORT
  }

  get title(): string {
    return `${this.name}:${DATA_PORT}`
  }

  override get isConnected(): boolean {
    return super.isConnected && this.subscription?.isOpen === true
  }

  override disconnect(): void {
    super.disconnect()
    this.subscription?.close()
  }
}

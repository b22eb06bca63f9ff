import { serverId } from '../../random/random.ts'
import type { Host } from '../../sim/host.ts'
import type { Address } from '../../sim/network.ts'
import type { SentinelState } from '../../trace/events.ts'
import { addressOf, DATA_PORT, formatAddress, SENTINEL_PORT } from '../addresses.ts'
import { PubSub } from '../pubsub.ts'
import type { SavedConfig, SentinelConfig } from './config.ts'
import { DataNode, NEVER, Peer, type Instance, type Vote } from './instance.ts'

/** Rewriting the configuration file waits for the disk. Rival candidates can miss each other in that gap. */
const SAVE_US = 1000

const configFiles = new WeakMap<Host, SavedConfig>()

type FailoverStage =
  | { readonly name: 'election' | 'choice' }
  | { readonly name: 'order' | 'promotion' | 'repointing' | 'over'; readonly chosen: DataNode }

/** A failover that this Sentinel is trying to lead. */
interface Failover {
  readonly epoch: number
  /** An operator asked for it, so it goes ahead without votes. */
  readonly isForced: boolean
  readonly stage: FailoverStage
  readonly stageSinceMs: number
}

/** All that one Sentinel process believes about its master, that master's replicas and the other Sentinels. */
export class Watch {
  readonly host: Host
  readonly id: string
  readonly startedAtMs: number
  readonly pubSub = new PubSub()
  config: SentinelConfig
  master: DataNode
  replicas: DataNode[]
  peers: Peer[]
  epoch: number
  /** The epoch of the failover that made `master` the master. The highest one wins. */
  configEpoch: number
  vote: Vote
  isObjectivelyDown = false
  /** When the latest ODOWN began. */
  agreedDownAtMs = NEVER
  failover: Failover | undefined
  /** When this Sentinel last stood or voted for another, put off by a random part of a second. */
  attemptAtMs = NEVER
  tiltedAtMs: number | undefined
  private shown = ''

  /** After a restart, the file that the last process rewrote takes the place of `config`. */
  constructor(host: Host, config: SentinelConfig) {
    const saved = configFiles.get(host) ?? { ...config, epoch: 0, configEpoch: 0, voteEpoch: 0 }
    this.host = host
    this.id = serverId(host.name)
    this.startedAtMs = host.unixMs
    this.config = saved
    this.master = new DataNode(saved.master, 'master', host.unixMs)
    this.replicas = saved.knownReplicas.map((name) => new DataNode(name, 'slave', host.unixMs))
    this.peers = saved.knownSentinels
      .filter((name) => name !== host.name)
      .map((name) => new Peer(name, serverId(name), host.unixMs))
    this.epoch = saved.epoch
    this.configEpoch = saved.configEpoch
    this.vote = { candidateId: undefined, epoch: saved.voteEpoch }
  }

  get nowMs(): number {
    return this.host.unixMs
  }

  /** A leader gives out the promoted replica before its own failover is over. */
  get announcedMaster(): string {
    const stage = this.failover?.stage
    return stage?.name === 'repointing' || stage?.name === 'over' ? stage.chosen.name : this.master.name
  }

  get health(): SentinelState['health'] {
    return this.isObjectivelyDown ? 'odown' : this.master.isDown ? 'sdown' : 'ok'
  }

  get address(): Address {
    return addressOf(this.host.network, this.host.name, SENTINEL_PORT)
  }

  /** Of an instance, or of the data node with this name. */
  addressOf(server: Instance | string): Address {
    const name = typeof server === 'string' ? server : server.name
    return addressOf(this.host.network, name, server instanceof Peer ? SENTINEL_PORT : DATA_PORT)
  }

  /** That address, as a command's arguments or a reply's items. */
  wordsOf(server: Instance | string): [host: string, port: string] {
    const { host, port } = this.addressOf(server)
    return [host, String(port)]
  }

  nameOf(id: string): string {
    return id === this.id ? this.host.name : (this.peers.find((peer) => peer.id === id)?.name ?? id)
  }

  announce(name: string, about: Instance, detail = ''): void {
    this.publish(name, introduce(this, about) + detail, about.name)
  }

  /** Sends out and records an event, with the state that it leaves. Call it after the change that it reports. */
  publish(name: string, message: string, about?: string): void {
    this.pubSub.publish(name, message, true)
    const { recorder, lane } = this.host
    recorder.instant('log', lane, { name, about })
    const state = this.describe()
    const text = JSON.stringify(state)
    if (text !== this.shown) recorder.instant('sentinel', lane, state)
    this.shown = text
  }

  save(): void {
    configFiles.set(this.host, {
      ...this.config,
      master: this.announcedMaster,
      knownReplicas: this.nodesOtherThan(this.announcedMaster),
      knownSentinels: this.peers.map(({ name }) => name),
      epoch: this.epoch,
      configEpoch: this.configEpoch,
      voteEpoch: this.vote.epoch,
    })
    this.host.spend(SAVE_US)
  }

  adoptEpoch(epoch: number): void {
    if (epoch <= this.epoch) return
    this.epoch = epoch
    this.save()
    this.publish('+new-epoch', `${epoch}`, this.master.name)
  }

  enterStage(stage: FailoverStage): void {
    this.failover = { ...this.failover!, stage, stageSinceMs: this.nowMs }
  }

  addReplica(name: string): void {
    const replica = new DataNode(name, 'slave', this.nowMs)
    this.replicas.push(replica)
    this.announce('+slave', replica)
  }

  /** Starts afresh with a new master, and lists the old one as a replica (`sentinelResetMasterAndChangeAddress`). */
  switchMaster(name: string): void {
    const addresses = [...this.wordsOf(this.master), ...this.wordsOf(name)].join(' ')
    const others = this.nodesOtherThan(name)
    this.startAfresh(name)
    this.publish('+switch-master', `${this.config.masterName} ${addresses}`, name)
    for (const other of others) this.addReplica(other)
    this.save()
  }

  /** Forgets replicas and peers, until INFO and hellos tell of them again. */
  reset(): void {
    for (const peer of this.peers) peer.disconnect()
    this.peers = []
    this.startAfresh(this.master.name)
    this.announce('+reset-master', this.master)
  }

  /** `sentinelResetMaster`. */
  private startAfresh(name: string): void {
    const old = this.master
    for (const node of [old, ...this.replicas]) node.disconnect()
    // Redis reuses the master's record, so these three timers run on across the switch.
    const { dialledAtMs, helloAtMs, infoAtMs } = old
    this.master = Object.assign(new DataNode(name, 'master', this.nowMs), {
      dialledAtMs,
      helloAtMs,
      infoAtMs,
    })
    this.replicas = []
    this.isObjectivelyDown = false
    this.failover = undefined
    this.attemptAtMs = NEVER
    this.vote = { candidateId: undefined, epoch: this.vote.epoch }
  }

  private nodesOtherThan(excluded: string): string[] {
    return [...this.replicas, this.master].map(({ name }) => name).filter((name) => name !== excluded)
  }

  private describe(): SentinelState {
    const { epoch, vote, failover, master, announcedMaster, health } = this
    return {
      master: announcedMaster,
      // The verdict on the old master must not be drawn on the replica that has replaced it.
      health: announcedMaster === master.name ? health : 'ok',
      epoch,
      votedFor: vote.candidateId && vote.epoch === epoch ? this.nameOf(vote.candidateId) : undefined,
      isLeader: failover !== undefined && failover.stage.name !== 'election',
    }
  }
}

export function typeOf(watch: Watch, instance: Instance): 'master' | 'slave' | 'sentinel' {
  if (instance === watch.master) return 'master'
  return instance instanceof DataNode ? 'slave' : 'sentinel'
}

/** Sentinel calls a master by its given name, a replica by its address, and a peer by its id. */
export function titleOf(watch: Watch, instance: Instance): string {
  if (instance === watch.master) return watch.config.masterName
  return instance instanceof Peer ? instance.id : formatAddress(watch.addressOf(instance))
}

/** How most events' messages begin: the instance, and then whose it is. */
function introduce(watch: Watch, instance: Instance): string {
  const identify = (each: Instance): string => [titleOf(watch, each), ...watch.wordsOf(each)].join(' ')
  const owner = instance === watch.master ? '' : ` @ ${identify(watch.master)}`
  return `${typeOf(watch, instance)} ${identify(instance)}${owner}`
}

import type { Client } from '../client.ts'
import { err } from '../errors.ts'
import type { RedisNode } from '../node.ts'

const FAILED = err('Errors trying to SHUTDOWN. Check logs.')

export interface ShutdownOptions {
  /** Undefined leaves it to whether there are save points. */
  readonly saves: boolean | undefined
  readonly waitsForReplicas: boolean
  readonly isForced: boolean
}

/** SHUTDOWN: lets the replicas catch up, puts the data on the disk, and ends the process. */
export class Shutdown {
  private readonly node: RedisNode
  private readonly askers = new Set<Client>()
  private pending: { readonly options: ShutdownOptions; readonly untilMs: number } | undefined = undefined

  constructor(node: RedisNode) {
    this.node = node
  }

  /** The client gets an answer only if the shutdown fails. */
  begin(client: Client, options: ShutdownOptions): void {
    const { blocking, config, host, pause, replication } = this.node
    this.askers.add(client)
    blocking.block(client, {
      untilMs: Infinity,
      timeoutReply: () => FAILED,
      onEnd: () => this.askers.delete(client),
    })
    if (this.pending) return
    const timeoutMs = options.waitsForReplicas ? config['shutdown-timeout'] * 1000 : 0
    if (timeoutMs === 0 || !this.hasLaggingReplica()) return this.finish(options)
    this.pending = { options, untilMs: host.unixMs + timeoutMs }
    if (!pause.mode) replication.write(['REPLCONF', 'GETACK', '*'], true)
    pause.start('shutdown', 'write', Infinity)
  }

  /** False if there was none to abort. */
  abort(): boolean {
    if (!this.pending) return false
    this.fail()
    return true
  }

  cron(): void {
    const { pending } = this
    if (pending && (this.node.host.unixMs >= pending.untilMs || !this.hasLaggingReplica()))
      this.finish(pending.options)
  }

  private hasLaggingReplica(): boolean {
    const { history, replicas } = this.node.replication
    return replicas.countHolding(history.offset) < replicas.links.size
  }

  private fail(): void {
    if (this.pending) this.node.pause.stop('shutdown')
    this.pending = undefined
    for (const client of this.askers) this.node.blocking.release(client, FAILED)
  }

  /** `finishShutdown`. */
  private finish({ saves, isForced }: ShutdownOptions): void {
    const { node } = this
    const { host, persistence } = node
    if (persistence.isLogUnborn && persistence.child?.kind === 'aof' && !isForced) return this.fail()
    const mustSave = saves ?? node.config.save.length > 0
    if (mustSave && !persistence.save() && !isForced) return this.fail()
    persistence.closeLog()
    this.pending = undefined
    node.replication.upstream?.stop()
    for (const client of node.clients.values()) node.disconnect(client)
    host.onAccept = undefined
    // An orderly end delivers what was sent, which a crash does not. So the crash must not find these sockets.
    const sockets = [...host.sockets]
    for (const socket of sockets) socket.close()
    host.sendWhenFree(() => {
      for (const socket of sockets) host.sockets.delete(socket)
      host.exit()
    })
  }
}

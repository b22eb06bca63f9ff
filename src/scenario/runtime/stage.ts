import type { Fault } from '../../faults/fault.ts'
import { FaultState } from '../../faults/fault-state.ts'
import { isError } from '../../resp/reply.ts'
import type { TraceData } from '../../trace/trace.ts'
import { createActor } from '../actor.ts'
import { lanesOf, type Controls, type Director, type Plan } from '../plan.ts'
import type { World } from '../world.ts'
import { Client } from './client.ts'
import { Database } from './database.ts'
import { LEFT_FROZEN, TIME_LIMIT } from './ending.ts'
import { FaultLog } from './fault-log.ts'
import { Routes, type Exchange } from './routes.ts'

/** What a world gives back for a plan. */
export interface Recording {
  readonly trace: TraceData
  /** Every command and its reply, in order of reply. Empty unless `keepsExchanges` was set. */
  readonly exchanges: readonly Exchange[]
}

export interface StageOptions {
  readonly seed: number
  readonly keepsExchanges?: boolean
  readonly onTimer?: Controls['onTimer']
}

/** Runs a plan's clients and faults in a world whose servers are ready. Both worlds use it. */
export class Stage {
  private readonly plan: Plan
  private readonly world: World
  private readonly seed: number
  private readonly exchanges: Exchange[] = []
  private readonly onExchange: ((exchange: Exchange) => void) | undefined
  private readonly clients = new Map<string, { client: Client; routes: Routes }>()
  private readonly faultLog: FaultLog
  private readonly faultState: FaultState
  readonly director: Director | undefined
  /** The start, the director and each fault count as one each. */
  private pending = 1
  /** Until it is launched. */
  private observer: string | undefined
  private database: Database | undefined
  private hasLaunched = false
  private onEnd: ((recording: Recording) => void) | undefined

  constructor(plan: Plan, world: World, { seed, keepsExchanges, onTimer }: StageOptions) {
    this.plan = plan
    this.world = world
    this.seed = seed
    this.faultLog = new FaultLog(world.recorder)
    this.faultState = new FaultState(lanesOf(plan))
    world.watchExits((target, cause) =>
      this.admit({
        kind: 'crash',
        target,
        isShutdown: true,
        ...(cause === 'disk-full' && { isForFullDisk: true }),
      }),
    )
    if (keepsExchanges) this.onExchange = (exchange) => void this.exchanges.push(exchange)
    const inject = (fault: Fault): void => this.inject(fault)
    this.director = plan.director?.({
      world,
      topology: plan.topology,
      seed,
      faults: plan.faults ?? [],
      inject,
      onTimer,
      onExchange: this.onExchange ?? (() => {}),
    })
    this.observer = plan.observer
    for (const name of Object.keys(plan.clients)) this.addClient(name)
  }

  /** Connects each client to the master before time 0, so that a first command leaves at once. */
  prepare(onReady: (error?: Error) => void): void {
    if (this.director) return this.director.prepare(onReady)
    if (this.plan.topology.nodes.length === 0) return onReady()
    const owners = this.plan.topology.nodes.filter(({ slots }) => slots)
    const masters = [...this.clients.values()].flatMap(({ routes }) =>
      owners.length > 0 ? owners.map(({ name }) => routes.to(name)) : [routes.master],
    )
    let left = masters.length
    for (const master of masters) {
      master.send(['PING'], false, (reply) => {
        if (isError(reply)) onReady(new Error(`A client could not reach the master: ${reply.error}`))
        else if (--left === 0) onReady()
      })
    }
  }

  /** Call at time 0. Once `onEnd` has been called, the world should deliver nothing more. */
  start(onEnd: (recording: Recording) => void): void {
    const { plan, world } = this
    this.onEnd = onEnd
    this.scheduleFaults()
    world.after(plan.limitMs * 1000, () => {
      world.recorder.note(0, TIME_LIMIT, {})
      this.end()
    })
    this.database = plan.database && new Database(plan.database, world)
    this.hasLaunched = true
    for (const name of this.clients.keys()) if (name !== plan.observer) this.launch(name)
    if (this.director) {
      this.pending++
      this.director.start(() => this.settle())
    }
    this.settle()
  }

  private scheduleFaults(): void {
    for (const { atMs, ...fault } of this.plan.faults ?? []) {
      if (atMs === 0) {
        this.inject(fault)
        continue
      }
      this.pending++
      this.world.atFaultTime(atMs, () => {
        this.inject(fault)
        this.settle()
      })
    }
  }

  /** False if the fault has nothing to do: a user's, or a SHUTDOWN, can get ahead of a script's. */
  private admit(fault: Fault): boolean {
    if (this.faultState.apply(fault)) return false
    this.faultLog.record(fault)
    this.director?.onFault(fault)
    return true
  }

  private inject(fault: Fault): void {
    if (!this.admit(fault)) return
    const target = 'target' in fault ? this.clients.get(fault.target) : undefined
    if (!target || fault.kind === 'reset') return this.world.inject(fault)
    const { client, routes } = target
    if (fault.kind === 'skew') client.skewMs = fault.offsetMs
    else if (fault.kind === 'pause') client.state = 'paused'
    else if (fault.kind === 'resume') client.resume()
    else if (fault.kind === 'restart') this.restart(client)
    else {
      client.state = 'down'
      this.world.recorder.loseOpenWork(client.lane)
      routes.closeAll()
    }
  }

  /** The dead process stays down, so that nothing of its own can reach the new one. */
  private restart(dead: Client): void {
    const client = this.addClient(dead.name, dead.restarts + 1)
    client.skewMs = dead.skewMs
    if (this.hasLaunched && this.observer !== dead.name) this.launch(dead.name)
  }

  private addClient(name: string, restarts = 0): Client {
    const client = new Client(name, this.world, this.plan.topology, () => this.endIfDone(), restarts)
    this.clients.set(name, { client, routes: new Routes(client, this.plan.topology, this.onExchange) })
    return client
  }

  private launch(name: string): void {
    const { client, routes } = this.clients.get(name)!
    client.launch(this.plan.clients[name]!(createActor(client, routes, this.database, this.seed)))
  }

  private settle(): void {
    this.pending--
    this.endIfDone()
  }

  private endIfDone(): void {
    if (this.pending > 0) return
    // Every fault is in, so a client that is paused now will never resume.
    const working = [...this.clients.values()].map(({ client }) => client).filter(({ hasWork }) => hasWork)
    if (working.some(({ state }) => state === 'up')) return
    const { observer } = this
    this.observer = undefined
    if (observer) {
      this.launch(observer)
      return this.endIfDone()
    }
    for (const { lane } of this.onEnd ? working : []) this.world.recorder.note(lane, LEFT_FROZEN, {})
    this.end()
  }

  private end(): void {
    const { onEnd } = this
    this.onEnd = undefined
    onEnd?.({ trace: this.world.recorder.finish(), exchanges: this.exchanges })
  }
}

import { allInAtMs, type Fault } from '../../faults/fault.ts'
import type { Controls, Director } from '../../scenario/plan.ts'
import { LEFT_FROZEN } from '../../scenario/runtime/ending.ts'
import type { Params } from '../../scenario/scenario.ts'
import type { Code } from '../code.ts'
import type { Definition, Note } from '../definition.ts'
import { OVERDUE, RETURNED } from '../facts.ts'
import { VERIFIER, type Outline } from '../outline.ts'
import { contextOf } from './context.ts'
import { Machine } from './machine.ts'
import { ClientProcess } from './process.ts'

/** Node's, Chai's and Vitest's go by this name. Jest's `expect` throws a plain error with the matcher's result. */
function isAssertion(error: unknown): boolean {
  const thrown = Object(error) as Partial<Error>
  return thrown.name === 'AssertionError' || 'matcherResult' in thrown
}

/** Starts a file's clients as processes, strikes them with faults, and then runs `verify`. */
export class ProcessDirector implements Director {
  private readonly outline: Outline
  private readonly params: Params
  private readonly machine: Machine
  private readonly notes: Note[] = []
  private readonly processes = new Map<string, ClientProcess>()
  /** Those that are alive, and whose function has not returned. */
  private readonly unfinished = new Set<ClientProcess>()
  /** What each one's function gave, which is usually a promise. */
  private readonly results = new WeakMap<ClientProcess, unknown>()
  private phase: 'faults' | 'clients' | 'verify' | 'over' = 'faults'
  private restarts = 0
  private onEnd!: () => void

  constructor(outline: Outline, params: Params, code: Code, controls: Controls) {
    this.outline = outline
    this.params = params
    this.machine = new Machine(code, controls)
  }

  get working(): Promise<void> | undefined {
    return this.machine.working
  }

  prepare(onReady: () => void): void {
    onReady()
  }

  start(onEnd: () => void): void {
    this.onEnd = onEnd
    this.launchClients()
    const { faults, world } = this.machine
    const lastFaultMs = Math.max(0, ...faults.map(({ atMs }) => atMs))
    const tailUs = Math.round((allInAtMs(faults) - lastFaultMs) * 1000)
    const enter = (): void => this.enter('clients')
    world.atFaultTime(lastFaultMs, () => (tailUs > 0 ? world.after(tailUs, enter) : enter()))
  }

  onFault(fault: Fault): void {
    // A fault at time 0 comes before `start`.
    this.launchClients()
    const process = 'target' in fault && this.processes.get(fault.target)
    if (!process) return
    if (fault.kind === 'crash') process.end()
    else if (fault.kind === 'pause') process.pause()
    else if (fault.kind === 'resume') process.resume()
    else if (fault.kind === 'skew') process.skewMs = fault.offsetMs
    else if (fault.kind === 'restart') this.launch(process.name, ++this.restarts).skewMs = process.skewMs
  }

  private launchClients(): void {
    if (this.processes.size === 0) for (const name of this.outline.clients) this.launch(name)
  }

  private launch(name: string, restarts = 0): ClientProcess {
    const process = new ClientProcess(this.machine, name, restarts)
    const finish = (): void => {
      // What the function left behind, such as a rejection that nothing handles, comes out first.
      if (this.unfinished.delete(process)) this.machine.world.after(0, () => this.goOn())
    }
    this.processes.set(name, process)
    this.unfinished.add(process)
    process.onEnd.add(finish)
    process.enqueue(() => void this.main(process).then(() => process.act(finish)))
    return process
  }

  private async main(process: ClientProcess): Promise<void> {
    this.machine.world.beginLoading?.()
    try {
      const { clients, verify } = (await this.machine.code.load(process)) as Definition
      const run = process.name === VERIFIER ? verify : clients[process.name]
      const result = process.calls.start(() => run!(contextOf(process, this.params, this.notes)))
      this.results.set(process, result)
      await result
      process.note(RETURNED, {})
    } catch (error) {
      process.fail(error, isAssertion(error), this.results.get(process))
    }
  }

  private enter(phase: 'clients' | 'verify'): void {
    const { limitMs } = this.outline
    this.phase = phase
    this.machine.world.after(limitMs * 1000, () => {
      if (this.phase !== phase || this.unfinished.size === 0) return
      for (const process of this.unfinished) {
        if (process.state === 'paused') process.note(LEFT_FROZEN, {})
        else process.note(OVERDUE, { limitMs, ...process.calls.waitOf(this.results.get(process)) })
      }
      this.end()
    })
    this.goOn()
  }

  private goOn(): void {
    if (this.phase === 'faults' || this.phase === 'over') return
    const unfinished = [...this.unfinished]
    if (unfinished.some(({ state }) => state === 'up')) return
    // Every fault is in, so a client that is paused now will never resume.
    for (const process of unfinished) process.note(LEFT_FROZEN, {})
    if (unfinished.length > 0 || this.phase === 'verify' || !this.outline.hasVerify) return this.end()
    this.launch(VERIFIER)
    this.enter('verify')
  }

  private end(): void {
    this.phase = 'over'
    // A refusal is on its way, and must not be outrun by code that caught it and returned.
    if (!this.machine.isAborted) this.onEnd()
    for (const process of this.processes.values()) process.end()
  }
}

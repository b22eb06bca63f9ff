import { Fifo } from '../../collections/fifo.ts'
import { InputError } from '../input-error.ts'
import type { Program } from '../program.ts'
import type { Topology } from '../topology.ts'
import type { World } from '../world.ts'
import { Task } from './task.ts'

/** A client's process: its tasks, its clock, and what a fault does to them. */
export class Client {
  readonly name: string
  readonly lane: number
  readonly world: World
  /** Its configuration: where the servers are, and their passwords. */
  readonly topology: Topology
  /** How many processes of this name came before it. */
  readonly restarts: number
  skewMs = 0
  state: 'up' | 'paused' | 'down' = 'up'
  private readonly backlog = new Fifo<() => void>()
  private readonly onIdle: () => void
  private unfinished = 0

  constructor(name: string, world: World, topology: Topology, onIdle: () => void, restarts = 0) {
    this.restarts = restarts
    this.name = name
    this.lane = world.recorder.laneOf(name)
    this.world = world
    this.topology = topology
    this.onIdle = onIdle
  }

  get hasWork(): boolean {
    return this.state !== 'down' && this.unfinished > 0
  }

  /** Starts its main program, which a pause holds back. */
  launch(program: Program): void {
    this.unfinished++
    this.run(new Task(this, program, 'each-effect', this.endTask).resume)
  }

  /** Starts a task that the run waits for. */
  start(program: Program, isTraced: boolean): void {
    const { mostTasks: limit = Infinity } = this.world
    if (++this.unfinished > limit)
      throw new InputError('run-too-crowded', { atMs: this.world.nowUs() / 1000, limit })
    new Task(this, program, isTraced, this.endTask).resume()
  }

  /** Everything that reaches the process passes through here, so a pause holds it and a crash drops it. */
  run(work: () => void): void {
    if (this.state === 'up') work()
    else if (this.state === 'paused') this.backlog.push(work)
  }

  after(delayUs: number, work: () => void): void {
    this.world.after(delayUs, this.inTurn(work))
  }

  /** A callback that passes `work` to `run`. */
  inTurn(work: () => void): () => void {
    return () => this.run(work)
  }

  resume(): void {
    this.state = 'up'
    for (const work of this.backlog.drain()) work()
  }

  private readonly endTask = (): void => {
    if (--this.unfinished === 0) this.onIdle()
  }
}

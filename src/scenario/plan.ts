import { FaultState } from '../faults/fault-state.ts'
import type { Fault, TimedFault } from '../faults/fault.ts'
import type { Lane } from '../trace/events.ts'
import type { Actor } from './actor.ts'
import type { Program } from './program.ts'
import type { DatabaseSpec } from './runtime/database.ts'
import type { Exchange } from './runtime/routes.ts'
import type { Script } from './script/script.ts'
import { DATABASE, DATABASE_REPLICA, serverLanes, type Topology } from './topology.ts'
import type { UserSetting } from './user-settings.ts'
import type { World } from './world.ts'

export interface Controls {
  readonly world: World
  /** With all the settings that the servers start with. */
  readonly topology: Topology
  readonly seed: number
  readonly faults: readonly TimedFault[]
  /** Hears the delay of each timer that a user's own code sets. */
  readonly onTimer?: (delayMs: number) => void
  readonly inject: (fault: Fault) => void
  readonly onExchange: (exchange: Exchange) => void
}

/** One program that speaks for several clients, and injects faults as it comes to them. */
export interface Director {
  /** Runs before time 0. */
  prepare(onReady: (error?: Error) => void): void
  start(onEnd: () => void): void
  /** Hears of every fault that is staged: its own, and those that a user added. */
  onFault(fault: Fault): void
  /** Set while its clients run code that waits on promises. The model's clock stands still until it settles. */
  readonly working?: Promise<void>
}

/** The settings and commands that are known before a confined run. They are vetted, and decide what it is allowed. */
export type Confinement = Pick<Script, 'config' | 'steps'>

/**
 * What to stage: programs, servers and faults. It says nothing of how the run ends. The model may start a plan twice, so
 * its programs set up whatever state they share.
 */
export interface Plan {
  readonly topology: Topology
  readonly clients: Readonly<Record<string, (actor: Actor) => Program>>
  /**
   * This client only takes the measurement, and the search leaves it alone. It starts once all is quiet: the faults are
   * in, and each other client is done, dead or frozen for good.
   */
  readonly observer?: string
  /** Fetches what the director needs. Either world awaits it before it stages the plan. */
  readonly load?: () => Promise<void>
  readonly director?: (controls: Controls) => Director
  /** The director speaks for these. They have no program or process of their own, so only their connections can be struck. */
  readonly directedClients?: readonly string[]
  /** The director runs a user's own code in each of these. Any fault can strike them. */
  readonly processes?: readonly string[]
  /** One more of its processes, which no fault may name. */
  readonly verifier?: string
  /** The faults that the director may inject, which have no time until it comes to them. */
  readonly directedFaults?: readonly Fault[]
  /** What the director follows, for whatever shows or compares a run line by line. */
  readonly script?: Script
  /** With this, real servers take only allowed commands, and only so much memory. `planOf` sees to it for a user's source. */
  readonly confinement?: Confinement
  /** Those of a user's settings that the topology got. Real servers take only the allowed ones. */
  readonly userSettings?: readonly UserSetting[]
  /** How long before time 0 the model's clients start to connect, if they need longer than usual. */
  readonly connectsAheadUs?: number
  /** The clients may see the write with which the real runner proves replication, so the model makes it too. */
  readonly seesReplicationProof?: boolean
  /** The model refuses a run that takes more timers and deliveries than this. */
  readonly mostSteps?: number
  readonly database?: DatabaseSpec
  readonly faults?: readonly TimedFault[]
  /** The run ends here whatever is unfinished. */
  readonly limitMs: number
  /** The width of a bucket of sums. It divides one second. */
  readonly bucketUs?: number
}

export function clientsOf({ clients, directedClients = [], processes = [], verifier }: Plan): string[] {
  return [...Object.keys(clients), ...directedClients, ...processes, ...(verifier ? [verifier] : [])]
}

/** What says which faults a user may add to a plan. */
export function faultStateOf(plan: Plan): FaultState {
  const lanes = lanesOf(plan).filter(({ name }) => name !== plan.verifier)
  return new FaultState(lanes, plan.directedClients)
}

export function lanesOf(plan: Plan): Lane[] {
  const { topology, database } = plan
  return [
    ...clientsOf(plan).map((name): Lane => ({ name, kind: 'client' })),
    ...serverLanes(topology),
    ...(database ? [{ name: DATABASE, kind: 'database' } as const] : []),
    ...(database?.replicaLagMs === undefined ? [] : [{ name: DATABASE_REPLICA, kind: 'database' } as const]),
  ]
}

import type { TimedFault } from '../faults/fault.ts'
import type { Lane } from '../trace/events.ts'
import type { Actor } from './actor.ts'
import type { Program } from './program.ts'
import type { DatabaseSpec } from './runtime/database.ts'
import { DATABASE, serverLanes, type Topology } from './topology.ts'

/** What to stage: programs, servers and faults. It says nothing of how the run ends. */
export interface Plan {
  readonly topology: Topology
  readonly clients: Readonly<Record<string, (actor: Actor) => Program>>
  readonly database?: DatabaseSpec
  readonly faults?: readonly TimedFault[]
  /** The run goes on, after the clients are done and the faults are in, until a server announces this. */
  readonly awaitsLog?: string
  /** The run ends here whatever is unfinished. */
  readonly limitMs: number
  /** The model loads its Lua engine only for plans that say so. */
  readonly usesLua?: boolean
  /** The width of a bucket of sums. It divides one second. */
  readonly bucketUs?: number
}

export function lanesOf({ clients, topology, database }: Plan): Lane[] {
  return [
    ...Object.keys(clients).map((name): Lane => ({ name, kind: 'client' })),
    ...serverLanes(topology),
    ...(database ? [{ name: DATABASE, kind: 'database' } as const] : []),
  ]
}

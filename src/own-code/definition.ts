/** What `import … from 'faultline'` gives a user's file. It has no imports, since each of the file's processes loads it. */

export interface Address {
  readonly host: string
  readonly port: number
}

export interface Servers {
  /** redis1, which is the master at the start. */
  readonly master: Address
  readonly nodes: Address[]
  readonly sentinels: Address[]
  /** The name by which the Sentinels know the master. */
  readonly masterName: string
}

export interface Note {
  readonly client: string
  readonly name: string
  readonly value: unknown
  readonly atMs: number
}

/** Without `Params`, a parameter is `any`: as a `number`, `noUncheckedIndexedAccess` would take it for possibly missing. */
// oxlint-disable-next-line typescript/no-explicit-any
export interface Context<Params extends Record<string, number> = Record<string, any>> {
  /** This client's name. */
  readonly me: string
  readonly params: Readonly<Params>
  readonly servers: Servers
  readonly sleep: (ms: number) => Promise<void>
  /** Records something that happened outside Redis, such as a mail sent. The value is JSON. */
  readonly note: (name: string, value?: unknown) => void
  /** Runs `work` as a critical section. Two open holds of one name are a violation. */
  readonly hold: <Result>(name: string, work: () => Result | Promise<Result>) => Promise<Result>
  /** For `verify`: every client's notes so far, in order. It grows while `verify` runs. */
  readonly notes: readonly Note[]
}

export interface TopologyOptions {
  /** Settings of every data node, by their names in redis.conf. */
  readonly config?: Readonly<Record<string, string | number>>
}

export type Topology = TopologyOptions &
  (
    | { readonly kind: 'single' }
    | { readonly kind: 'replicas' | 'independent'; readonly count: number }
    | { readonly kind: 'sentinel'; readonly downAfterMs?: number }
    | { readonly kind: 'cluster'; readonly nodeTimeoutMs?: number }
  )

export interface Definition<Params extends Record<string, number> = Record<string, number>> {
  /** The file's name by default. */
  readonly title?: string
  readonly topology: Topology
  /** Numbers that `--set` changes. */
  readonly params?: Params
  /** Each is one process, with its own modules, timers, clock and sockets. */
  readonly clients: Readonly<Record<string, (context: Context<Params>) => unknown>>
  /** One more process, which no fault touches. It starts when the faults are in and the clients have returned. */
  readonly verify?: (context: Context<Params>) => unknown
  /** How long the clients, and then `verify`, may each take after the last fault. Five simulated minutes by default. */
  readonly limitMs?: number
}

export function defineScenario<Params extends Record<string, number>>(
  definition: Definition<Params>,
): Definition<Params> {
  return definition
}

/** Spreading would lose an argument that is no object, as in `sentinel(1000)`, and the run would not be the one meant. */
function kept<Options>(options: Options): Options {
  return options === undefined || typeof options === 'object' ? options : ({ notOptions: options } as Options)
}

export function single(options?: TopologyOptions): Topology {
  return { ...kept(options), kind: 'single' }
}

/** A master and `count` replicas. */
export function replicas(count: number, options?: TopologyOptions): Topology {
  return { ...kept(options), kind: 'replicas', count }
}

/** Masters that know nothing of each other, as Redlock wants them. */
export function independent(count: number, options?: TopologyOptions): Topology {
  return { ...kept(options), kind: 'independent', count }
}

/** A master, two replicas and three Sentinels. */
export function sentinel(options?: TopologyOptions & { readonly downAfterMs?: number }): Topology {
  return { ...kept(options), kind: 'sentinel' }
}

/** Three masters, each with a replica. */
export function cluster(options?: TopologyOptions & { readonly nodeTimeoutMs?: number }): Topology {
  return { ...kept(options), kind: 'cluster' }
}

import { Random } from '../random/random.ts'
import type { Details } from '../trace/events.ts'
import type { FactType } from '../trace/fact.ts'
import { DatabaseClient } from './database-client.ts'
import type { Program } from './program.ts'
import { RedisClient } from './redis-client.ts'
import type { Client } from './runtime/client.ts'
import type { Database } from './runtime/database.ts'
import type { Routes } from './runtime/routes.ts'
import { Task } from './runtime/task.ts'

/** All that a client's program can see and do. Nothing here tells it which world it runs in. */
export interface Actor {
  readonly me: string
  readonly redis: RedisClient
  readonly db: DatabaseClient
  readonly random: Random
  /** The address by which servers know this one, as MIGRATE and REPLICAOF take it. */
  readonly addressOf: (server: string) => [ip: string, port: string]
  /** This client's wall clock, in Unix milliseconds. A fault can shift it. */
  readonly clockMs: () => number
  /** Time since the run began, with a fraction. No fault shifts it. */
  readonly elapsedMs: () => number
  /** Starts one request beside this program. The run waits for it. */
  readonly spawn: (program: Program) => void
  /** Starts a loop beside this program. The run does not wait for it. */
  readonly background: (program: Program) => void
  /** Reports a fact to the checkers. Facts are never sampled away. */
  readonly note: <Fields>(type: FactType<Fields>, fields: NoInfer<Fields>) => void
  /** Starts a named stretch on this client's lane, and returns what ends it. */
  readonly span: (span: Details['span']) => () => void
  /** Adds one to a sum of the trace. */
  readonly count: (name: string) => void
  readonly countLatency: (latencyMs: number) => void
}

export function createActor(
  client: Client,
  routes: Routes,
  database: Database | undefined,
  seed: number,
): Actor {
  const { world, lane } = client
  const { recorder } = world
  return {
    me: client.name,
    redis: new RedisClient(routes),
    db: new DatabaseClient(database),
    random: new Random(seed, `actor ${client.name}${client.restarts > 0 ? ` ${client.restarts}` : ''}`),
    addressOf: (server) => world.addressOf(server),
    clockMs: () => world.startUnixMs + Math.floor(world.nowUs() / 1000) + client.skewMs,
    elapsedMs: () => world.nowUs() / 1000,
    spawn: (program) => client.start(program, recorder.admit()),
    background: (program) => new Task(client, program, 'each-effect', () => {}).resume(),
    note: (type, fields) => recorder.note(lane, type, fields),
    span: (span) => {
      const event = recorder.begin('span', lane, span)
      return () => recorder.end(event)
    },
    count: (name) => recorder.count(name),
    countLatency: (latencyMs) => recorder.countLatency(Math.round(latencyMs * 1000)),
  }
}

import { CommandsNotLoaded, loadAllCommands } from '../redis/commands/table.ts'
import { loadLua, type Lua } from '../redis/lua/load.ts'
import { LuaNotLoaded } from '../redis/lua/scripts.ts'
import type { RealChoices } from '../redis/node.ts'
import { InputError } from '../scenario/input-error.ts'
import { logIns, passwordOf } from '../scenario/passwords.ts'
import { clientsOf, lanesOf, type Plan } from '../scenario/plan.ts'
import { Stage, type Recording, type StageOptions } from '../scenario/runtime/stage.ts'
import { replicationProofs, type Topology } from '../scenario/topology.ts'
import { Network } from '../sim/network.ts'
import { ModelWorld } from './model-world.ts'
import { addServers, WARM_UP_US } from './servers.ts'

const CONNECTS_AHEAD_US = 50_000
const PROOF_US = -1_500_000
/** Whatever a plan's parameters and faults, its run ends within minutes. */
const MOST_STEPS = 100_000_000
const EVENTS_PER_REPORT = 1 << 18

let lua: Lua | undefined

export interface ModelOptions extends StageOptions {
  /** The wall clock at time 0. By default, 2027-01-01 UTC. */
  readonly startUnixMs?: number
  /** Seeds the servers and links in place of `seed`, which the clients' programs keep. */
  readonly serverSeed?: number
  /** What a real run of the same plan chose, where Redis leaves the choice open. */
  readonly follows?: RealChoices
  /** Called a few times a second during a long run, with how far the simulated clock has come. */
  readonly onProgress?: (simulatedMs: number) => void
  /** For a listener with a clock of its own. One event may be a whole pipeline, so a slow run can have few. */
  readonly eventsPerReport?: number
}

export type Progress = Pick<ModelOptions, 'onProgress' | 'eventsPerReport'>

/**
 * The real runner has each master's replicas acknowledge a write before it starts. A script can see that: CLUSTER SLOTS
 * leaves out a replica at offset 0, and INFO counts the commands.
 */
function proveReplication(network: Network, topology: Topology): void {
  for (const { master, write, wait } of replicationProofs(topology, 0)) {
    network.scheduler.at(PROOF_US, () => {
      const commands = [...logIns([passwordOf(topology, master)]), write, wait]
      let left = commands.length
      const onMessage = (): void => {
        if (--left === 0) socket.close()
      }
      const socket = network.host(master).connect(master, { onMessage, onClose() {} })
      for (const command of commands) socket.sendUntraced(command)
    })
  }
}

/** Runs a plan on the model. It waits only for code to load, and for the promises of a user's own: the run is a pure computation. */
export async function runOnModel(plan: Plan, options: ModelOptions): Promise<Recording> {
  return (await runUntil(plan, options, Infinity)).recording!
}

/** Gives the Lua engine to every run from now on. A run that sends no script is the same with it and without. */
export async function provideLua(): Promise<void> {
  lua = await loadLua()
}

/**
 * Runs a plan through the events of `untilUs`, or to its end if that comes first. Only then is there a recording.
 * The Lua engine and the rare commands are large, so each is loaded when it is first met, and that run starts again.
 */
export async function runUntil(...run: Parameters<typeof attempt>): ReturnType<typeof attempt> {
  try {
    return await attempt(...run)
  } catch (thrown) {
    if (thrown instanceof LuaNotLoaded) await provideLua()
    else if (thrown instanceof CommandsNotLoaded) await loadAllCommands()
    else throw thrown
    return runUntil(...run)
  }
}

async function attempt(
  plan: Plan,
  options: ModelOptions,
  untilUs: number,
): Promise<{ network: Network; recording: Recording | undefined }> {
  const seed = options.serverSeed ?? options.seed
  const { startUnixMs, onProgress, eventsPerReport = EVENTS_PER_REPORT } = options
  // The nodes use these up, and a second attempt needs them whole.
  const follows = structuredClone(options.follows)
  if (plan.load) await plan.load()
  const cluster = plan.topology.cluster && (await import('../redis/cluster/cluster.ts'))
  const { bucketUs, connectsAheadUs = CONNECTS_AHEAD_US, mostSteps = Infinity } = plan
  const network = new Network({ seed, lanes: lanesOf(plan), startUnixMs, warmUpUs: WARM_UP_US, bucketUs })
  const { scheduler } = network
  network.limitsData = plan.script !== undefined || plan.processes !== undefined
  network.onLimit = () => {
    throw new InputError('too-large-for-model', {})
  }
  addServers(network, plan.topology, { lua, follows, clusterJoiner: cluster?.clusterJoiner })
  if (plan.seesReplicationProof) proveReplication(network, plan.topology)
  for (const client of clientsOf(plan)) network.add(client).start()

  const stage = new Stage(plan, new ModelWorld(network), options)
  scheduler.runUntil(-connectsAheadUs)
  stage.prepare((error) => {
    if (!error) return
    throw plan.userSettings?.length ? new InputError('settings-lock-out', { cause: error.message }) : error
  })
  scheduler.runUntil(0)

  let recording: Recording | undefined
  stage.start((ended) => (recording = ended))
  const director = plan.processes && stage.director
  if (director) await director.working
  for (let count = 1; !recording && scheduler.nextUs <= untilUs; count++) {
    scheduler.runNext()
    if (director?.working) await director.working
    if (count > mostSteps) throw new InputError('too-many-steps', { limit: mostSteps })
    if (count > MOST_STEPS)
      throw new InputError('run-too-long', { atMs: scheduler.nowUs / 1000, limit: MOST_STEPS })
    if (count % eventsPerReport === 0) onProgress?.(scheduler.nowUs / 1000)
  }
  return { network, recording }
}

import type { Cues, Staged } from '../own-code/cues.ts'
import { lanesOf, type Plan } from '../scenario/plan.ts'
import { Stage, type Recording, type StageOptions } from '../scenario/runtime/stage.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Wording } from '../scenario/text/wording.ts'
import { LONG_DOUBLE_BITS, UPTIME, type LongDoubleBits } from '../scenario/world.ts'
import type { Recorder } from '../trace/recorder.ts'
import { Clock } from './clock.ts'
import type { RedisBinary } from './processes/find-redis.ts'
import { longDoubleBitsOf } from './processes/long-double.ts'
import { Prompter, StepRecorder } from './prompter.ts'
import { RealWorld } from './real-world.ts'
import { Servers } from './servers.ts'
import { refusalOf } from './staging.ts'
import { StallWatch } from './stall-watch.ts'

export interface RealOptions extends StageOptions {
  readonly redis: RedisBinary
  /** Rates and latencies will be read from the run, so many short stalls spoil it too. */
  readonly measuresTime?: boolean
  /** For a user's own code: the steps at which the model's run met the faults. */
  readonly cues?: Cues
  /** Called each second after time 0. */
  readonly onProgress?: (elapsedMs: number) => void
}

interface Recorded extends Recording {
  readonly status: 'recorded'
  readonly startUnixMs: number
  readonly commands: number
  /** The server's name for each port that was its own or its proxies', and for each node id and Sentinel id. */
  readonly names: Map<string, string>
  /** One for each cue. */
  readonly staged?: readonly Staged[]
}

interface Unrecorded {
  /** `refused`: the plan cannot be staged here. `spoiled`: the machine stalled, so the run was abandoned. */
  readonly status: 'refused' | 'spoiled'
  readonly reason: Wording
}

const PROGRESS_US = 1_000_000

function reportProgress(clock: Clock, onProgress: (elapsedMs: number) => void): void {
  clock.after(PROGRESS_US, () => {
    onProgress(clock.nowUs() / 1000)
    reportProgress(clock, onProgress)
  })
}

/** Where nothing replicates, nothing hangs on the moment of a node's once-a-second work. */
function noteUptimes({ topology: { nodes } }: Plan, servers: Servers, recorder: Recorder): void {
  if (!nodes.some(({ replicaOf }) => replicaOf)) return
  for (const { name } of nodes) recorder.note(recorder.laneOf(name), UPTIME, { ms: servers.uptimeMs(name) })
}

async function record(plan: Plan, options: RealOptions): Promise<Recorded | Unrecorded> {
  let clock!: Clock
  let servers: Servers | undefined
  try {
    return await new Promise<Recorded | Unrecorded>((resolve, reject) => {
      const end = (run: Recorded | Unrecorded): void => {
        clock.stop()
        resolve(run)
      }
      const onError = (error: unknown): void => {
        clock.stop()
        reject(error)
      }
      const stalls = new StallWatch(plan, options.measuresTime ?? false)
      const spoil = (reason: Wording | undefined): void => reason && end({ status: 'spoiled', reason })
      const onGap = (gapMs: number, sinceMs: number): void => spoil(stalls.add(gapMs, sinceMs))
      clock = new Clock({ onGap, onSkip: (forMs, atMs) => spoil(stalls.addLoading(forMs, atMs)), onError })
      const recorder = new StepRecorder({
        lanes: lanesOf(plan),
        bucketUs: plan.bucketUs,
        nowUs: () => clock.nowUs(),
      })
      servers = new Servers(plan, {
        binary: options.redis.path,
        clock,
        onEvent: (server, event) => recorder.instant('log', recorder.laneOf(server), event),
        onCondition: (server, name, holds) => recorder.setCondition(recorder.laneOf(server), name, holds),
        onError,
      })
      const prompter = options.cues && new Prompter(plan, options.cues, clock, servers.network.links)
      recorder.onStep = prompter && ((step) => prompter.take(step))
      const onRefused = (reason: Wording): void => end({ status: 'refused', reason })
      const world = new RealWorld(plan, recorder, clock, servers, prompter && { prompter, onRefused })
      const stage = new Stage(plan, world, options)
      const begin = (): void => {
        clock.start()
        noteUptimes(plan, servers!, recorder)
        servers!.watchCpuWaits(onGap)
        if (options.onProgress) reportProgress(clock, options.onProgress)
        stage.start((recording) =>
          end({
            ...recording,
            status: 'recorded',
            startUnixMs: clock.startUnixMs,
            commands: world.commands,
            names: servers!.network.names,
            staged: prompter?.staged,
          }),
        )
      }
      const prepare = (): void => stage.prepare((error) => (error ? onError(error) : begin()))
      servers.start().then(() => clock.enter(prepare), onError)
    })
  } finally {
    clock.stop()
    await servers?.close()
  }
}

/** Runs a plan on real processes, in real time. They are gone, with their folder, before this settles. */
export async function runOnReal(
  plan: Plan,
  options: RealOptions,
): Promise<(Recorded & { readonly longDoubleBits: LongDoubleBits }) | Unrecorded> {
  const refusal = refusalOf(plan, process.platform)
  if (refusal !== undefined) return { status: 'refused', reason: refusal }
  await plan.load?.()
  const run = await record(plan, options)
  if (run.status !== 'recorded') return run

  // Asked last, so that a server that cannot start is reported as one of the plan's.
  const bits = await longDoubleBitsOf(options.redis.path)
  const longDoubleBits = LONG_DOUBLE_BITS.find((modelled) => modelled === bits)
  if (longDoubleBits !== undefined) return { ...run, longDoubleBits }
  return { status: 'refused', reason: cause('long-double-unmodelled', { bits: String(bits) }) }
}

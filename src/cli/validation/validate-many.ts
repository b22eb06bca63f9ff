import { availableParallelism } from 'node:os'
import { bundleOf } from '../../own-code/node/load-file.ts'
import { findRedis, type RedisBinary } from '../../real/processes/find-redis.ts'
import type { Setup } from '../../scenario/setup.ts'
import { jobOf } from '../../source/job.ts'
import type { Validated } from '../../live/protocol.ts'
import { UsageError } from '../choices.ts'
import { Progress } from '../output.ts'
import { Validator, type Order } from './validator.ts'

const MOST_CORES = 8
const LONG_RUN_MS = 10_000

function forecastOf(lastsMs: number, isStuck: boolean): string {
  const advice = isStuck
    ? ' It waits out `limitMs`: lower that in the file to shorten the run in both worlds.'
    : ''
  return `The real run will take about ${Math.round(lastsMs / 1000)} s, as the model's did.${advice}`
}

export interface Errand {
  /** The share of a core that it must be able to count on. */
  readonly cores: number
  run(validator: Validator): Promise<void>
}

/** Most runs sleep nearly all the time. One whose rates and latencies are read needs a whole core. */
export function coresFor({ scenario }: Setup): number {
  return scenario.validation.level === 'outcome' ? 0.5 : 1
}

/** Runs errands in their order, as many at once as the cores allow. The first error ends them all. */
export async function runSideBySide(
  errands: readonly Errand[],
  cores = availableParallelism(),
): Promise<void> {
  const all: Validator[] = []
  const idle: Validator[] = []
  const running = new Set<Promise<void>>()
  let freeCores = Math.min(cores, MOST_CORES)
  try {
    for (const errand of errands) {
      while (running.size > 0 && errand.cores > freeCores) await Promise.race(running)
      if (idle.length === 0) all.push((idle[0] = new Validator()))
      const validator = idle.pop()!
      freeCores -= errand.cores
      const ending: Promise<void> = errand.run(validator).then(() => {
        freeCores += errand.cores
        idle.push(validator)
        running.delete(ending)
      })
      running.add(ending)
    }
    await Promise.all(running)
  } finally {
    await Promise.allSettled([...running, ...all.map((validator) => validator.remove())])
  }
}

export interface ManyOptions extends Pick<Order, 'redis' | 'keeps'> {
  /** Hears of each as it ends. */
  readonly onValidated?: (validated: Validated, setup: Setup) => void
}

export function findRedisAloud(chosen: string | undefined): Promise<RedisBinary> {
  const onDownload = (): void =>
    console.error(
      'There is no redis-server on PATH. Asking redis-memory-server, whose first build takes minutes.',
    )
  return findRedis({ chosen, onDownload }).catch((error: Error) => {
    throw chosen === undefined ? error : new UsageError(error.message)
  })
}

/** Validates side by side, with progress on standard error. The answers are in the order of the setups. */
export async function validateMany(setups: readonly Setup[], options: ManyOptions): Promise<Validated[]> {
  const { redis, keeps, onValidated } = options
  const progress = new Progress()
  const elapsedSeconds = new Map<string, number>()
  const answers: Validated[] = []
  let endedCount = 0

  const errandOf = (setup: Setup, index: number): Errand => ({
    cores: coresFor(setup),
    async run(validator) {
      const label = `${setup.scenario.id} ${setup.variant}`
      const validated = await validator.run(
        { job: jobOf(setup), bundle: bundleOf(setup.scenario), redis, keeps },
        (report) => {
          if (report.kind === 'inconclusive')
            return progress.note(`${label}: inconclusive. ${report.reason.en}`)
          elapsedSeconds.set(label, Math.round(report.elapsedMs / 1000))
          const running = [...elapsedSeconds].map(([name, seconds]) => `${name} ${seconds} s`).join(', ')
          progress.update(`[${endedCount}/${setups.length}] on ${redis.name} ${redis.version}: ${running}`)
        },
        ({ lastsMs, isStuck }) => lastsMs >= LONG_RUN_MS && progress.note(forecastOf(lastsMs, isStuck)),
      )
      elapsedSeconds.delete(label)
      endedCount++
      answers[index] = validated
      progress.clear()
      onValidated?.(validated, setup)
    },
  })
  // Like runs go together, so that a hungry one does not wait for several long sleepers to end.
  const errands = setups.map(errandOf).sort((one, other) => one.cores - other.cores)
  await runSideBySide(errands).finally(() => progress.clear())
  return answers
}

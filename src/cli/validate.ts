import { setTimeout as sleep } from 'node:timers/promises'
import { formatFault } from '../faults/notation.ts'
import { findRedis, type RedisBinary } from '../real/find-redis.ts'
import { runOnReal } from '../real/run.ts'
import type { Setup } from '../scenario/setup.ts'
import { scriptRunner } from '../validate/validate-script.ts'
import { validate, type RealRunner, type ValidationResult } from '../validate/validate.ts'
import { chooseAll, chooseVariants, UsageError, type ChoiceFlags } from './choices.ts'
import { comparisonTable, tally } from './comparison-table.ts'
import { print, printable, printJson, Progress } from './output.ts'
import { isScriptPath, loadScript } from './script-file.ts'

const BACK_OFF_MS = 2000

interface ValidateFlags extends ChoiceFlags {
  readonly all?: boolean
  readonly json?: boolean
}

async function validateOne(setup: Setup, redis: RedisBinary, place: string): Promise<ValidationResult> {
  const label = `[${place}] ${setup.scenario.id} ${setup.variant}`
  const progress = new Progress()
  const onProgress = (elapsedMs: number): void =>
    progress.update(`${label}: ${Math.round(elapsedMs / 1000)} s on Redis ${redis.version}`)
  let stalls = 0
  const runner: RealRunner = async (plan, options) => {
    // Whatever kept the machine busy gets some time to pass.
    await sleep(stalls * BACK_OFF_MS)
    const run = await runOnReal(plan, { ...options, redis, onProgress })
    if (run.status === 'spoiled') stalls++
    return run
  }
  try {
    return await validate(setup, scriptRunner(setup, runner), (reason) =>
      progress.note(`${label}: inconclusive. ${reason}`),
    )
  } finally {
    progress.clear()
  }
}

/** Whether all that could be staged agrees. Variants run one at a time, since real servers keep real time. */
export async function validateScenarios(id: string | undefined, flags: ValidateFlags): Promise<boolean> {
  if (flags.all && id !== undefined)
    throw new UsageError(`Give a scenario or --all, not both "${id}" and --all.`)
  const setups = isScriptPath(id)
    ? [(await loadScript(id, flags)).setup]
    : await (flags.all ? chooseAll(flags) : chooseVariants(id, flags))
  const redis = await findRedis(() => {
    console.error(
      'There is no redis-server on PATH. Asking redis-memory-server, whose first build takes minutes.',
    )
  })
  const results: ValidationResult[] = []
  for (const [index, setup] of setups.entries()) {
    const result = await validateOne(setup, redis, `${index + 1}/${setups.length}`)
    results.push(result)
    if (!flags.json) print(printable(comparisonTable(result).join('\n')), '')
  }
  const faults = setups[0]!.faults.map(formatFault)
  if (flags.json) printJson({ redisVersion: redis.version, faults, results })
  else print(`Against Redis ${redis.version}. ${tally(results)}`)
  return results.every(({ agree }) => agree !== false)
}

import { formatFault } from '../faults/notation.ts'
import type { Validated } from '../validate/reports.ts'
import { chooseAll, chooseVariants, UsageError, type ChoiceFlags } from './choices.ts'
import { comparisonTable, summaryTable, tally } from './comparison-table.ts'
import { print, printable, printJson } from './output.ts'
import { isScriptPath, loadScript } from './script-file.ts'
import { findRedisAloud, validateMany } from './validate-many.ts'

interface ValidateFlags extends ChoiceFlags {
  readonly all?: boolean
  readonly json?: boolean
  readonly redisServer?: string
}

/** Whether all that could be staged agrees. */
export async function validateScenarios(id: string | undefined, flags: ValidateFlags): Promise<boolean> {
  if (flags.all && id !== undefined)
    throw new UsageError(`Give a scenario or --all, not both "${id}" and --all.`)
  const file = isScriptPath(id) ? await loadScript(id, flags) : undefined
  const setups = file ? [file.setup] : await (flags.all ? chooseAll(flags) : chooseVariants(id, flags))
  const redis = await findRedisAloud(flags.redisServer)
  const onValidated = ({ result }: Validated): void => {
    // Among all the scenarios, one that agrees gets only its line of the summary.
    if (!flags.json && !(flags.all && result.agree)) print(printable(comparisonTable(result).join('\n')), '')
  }
  const answers = await validateMany(setups, { redis, keeps: 'nothing', script: file?.text, onValidated })
  const results = answers.map(({ result }) => result)
  if (flags.json) {
    const faults = setups[0]!.faults.map(formatFault)
    printJson({ redisVersion: redis.version, server: redis.name, serverPath: redis.path, faults, results })
  } else {
    if (results.length > 1) print(...summaryTable(results), '')
    print(`Against ${redis.name} ${redis.version} (${printable(redis.path)}). ${tally(results)}`)
  }
  return results.every(({ agree }) => agree !== false)
}

import { isUsersOwn } from '../../scenario/setup.ts'
import type { Validated } from '../../live/protocol.ts'
import { chooseAll, chooseVariants, UsageError, type ChoiceFlags } from '../choices.ts'
import { noteSettings, reviewAsJson, reviewFor, tellReviews } from '../config.ts'
import { closingLine, comparisonTable, resultsAsJson, summaryTable } from './comparison-table.ts'
import { print, printable, printJson } from '../output.ts'
import { placesFor, saveRun } from './save-run.ts'
import { findRedisAloud, validateMany } from './validate-many.ts'

interface ValidateFlags extends ChoiceFlags {
  readonly all?: boolean
  readonly json?: boolean
  readonly redisServer?: string
  readonly save?: string
}

/** Whether each had a real run to save. */
async function saveAll(places: readonly string[], answers: readonly Validated[]): Promise<boolean> {
  for (const [index, place] of places.entries()) {
    const { saved, result } = answers[index]!
    if (saved) await saveRun(place, saved)
    const news = saved ? `Saved the real run to ${place}` : `Nothing was saved to ${place}. ${result.reason}`
    console.error(printable(news))
  }
  return answers.every(({ saved }) => saved)
}

/** Whether all that could be staged agrees, and a single run that was to be saved has been. */
export async function validateScenarios(id: string | undefined, flags: ValidateFlags): Promise<boolean> {
  if (flags.all && id !== undefined)
    throw new UsageError(`Give a scenario or --all, not both "${id}" and --all.`)
  const setups = await (flags.all ? chooseAll(flags) : chooseVariants(id, flags))
  const ownFile = setups.some(isUsersOwn) ? id : undefined
  const places = flags.save === undefined ? [] : placesFor(flags.save, setups, ownFile)
  const keeps = places.length > 0 ? 'all' : 'nothing'
  const redis = await findRedisAloud(flags.redisServer)
  const reviews = setups.flatMap((setup) => {
    const review = reviewFor(setup, flags)
    return review ? [{ ...review, run: `${setup.scenario.id} ${setup.variant}` }] : []
  })
  if (reviews.length > 0 && !flags.json) print(...tellReviews(reviews, 'en'))
  const notes = ownFile === undefined ? undefined : noteSettings(setups[0]!)
  const onValidated = ({ result }: Validated): void => {
    // Among all the scenarios, one that agrees gets only its line of the summary.
    if (!flags.json && !(flags.all && result.agree)) print(printable(comparisonTable(result).join('\n')), '')
  }
  const answers = await validateMany(setups, { redis, keeps, onValidated })
  const results = answers.map(({ result }, at) => ({
    ...result,
    config: reviews[at] && reviewAsJson(reviews[at]),
  }))
  if (flags.json) printJson({ ...resultsAsJson(redis, results, setups[0]!.faults), notes })
  else print(...(results.length > 1 ? [...summaryTable(results), ''] : []), closingLine(redis, results))
  const isAllSaved = await saveAll(places, answers)
  return results.every(({ agree }) => agree !== false) && (isAllSaved || places.length !== 1)
}

import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { STOCK_REASONS } from '../../scenario/fairness.ts'
import { formatFault } from '../../faults/notation.ts'
import { runOnModel } from '../../model/run.ts'
import { faultSchedule } from '../../scenario/testing/fault-schedule.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { LANGUAGES } from '../../scenario/text/phrase.ts'
import { digestOf } from '../../trace/digest.ts'
import { GROUPS, loadScenario } from '../index.ts'
import { describeBlinding } from './blinding.ts'
import { ENDINGS } from './endings.ts'
import { play, SEED_COUNT, seeds } from './play.ts'
import { untruthsOf } from './true-stories.ts'

/** Small enough to run quickly, and otherwise anywhere in range. */
const SWEEP_MAXIMA = {
  keys: 300,
  requestsPerSecond: 500,
  writesPerSecond: 10,
  durationMs: 4000,
  items: 200,
  probes: 200,
  deletes: 300,
}

function everySentence(run, language) {
  const narrator = run.narrator(language)
  const { title, detail, summary, invariant, variant } = narrator
  const said = [...run.story, ...run.annotations].map((phrase) => narrator.say(phrase))
  return [title, detail, summary, invariant, ...Object.values(variant), ...said]
}

/** What is wrong with a run's story, each with the choices that give that run. */
export function flawsOf(run) {
  const { variant, params, faults } = run.setup
  const sentences = LANGUAGES.flatMap((language) => everySentence(run, language))
  return [
    ...(run.story.length > 0 ? [] : ['no story']),
    ...run.story
      .filter(({ atUs }) => !(atUs <= run.trace.data.endUs))
      .map(({ key }) => `${key} is after the end`),
    ...untruthsOf(run),
    ...sentences.filter((sentence) => /undefined|NaN|Infinity/.test(sentence)),
  ].map((flaw) => `${flaw}: ${JSON.stringify({ variant, params, faults: faults.map(formatFault) })}`)
}

/**
 * What every scenario must do. Each group calls this from a file of its own, so that groups run side by side.
 * For `blinding`, by scenario, see `describeBlinding`.
 */
export function describeGroup(group, blinding = {}) {
  describe.each(GROUPS[group])('%s', (id) => {
    // Most tests begin with a variant's run as it comes, so they share that.
    const runs = new Map()
    afterAll(() => runs.clear())
    const usualRun = (variant) => runs.get(variant) ?? runs.set(variant, play(id, variant)).get(variant)
    describeScenario(id, usualRun)
    describeBlinding(id, usualRun, blinding[id])
  })
}

function describeScenario(id, usualRun) {
  const rows = Object.entries(ENDINGS[id])

  test('has these variants, and a name for each variant, parameter and metric', async () => {
    const scenario = await loadScenario(id)
    const { metrics } = await usualRun(Object.keys(scenario.variants)[0])
    expect(scenario.related.filter((other) => other === id || !(other in ENDINGS))).toEqual([])
    expect(scenario.id).toBe(id)
    expect(new Set(Object.keys(scenario.variants))).toEqual(new Set(rows.map(([name]) => name)))
    for (const text of Object.values(scenario.text)) {
      expect(Boolean(text.unfair)).toBe((scenario.unfair ?? []).some((kind) => !(kind in STOCK_REASONS)))
      expect(Object.keys(text.variants)).toEqual(Object.keys(scenario.variants))
      expect(Object.keys(text.params)).toEqual(Object.keys(scenario.params))
      expect(Object.keys(text.metrics)).toEqual(Object.keys(metrics))
    }
  })

  test.each(rows.filter(([, ending]) => ending !== 'compare'))(
    `%s ends %s on ${SEED_COUNT} seeds`,
    { timeout: 0 },
    async (variant, verdict) => {
      let splitElections = 0
      for (const seed of seeds(SEED_COUNT)) {
        const run = await (seed === 1 ? usualRun(variant) : play(id, variant, {}, seed))
        if (run.hadSplitElection) {
          splitElections++
          continue
        }
        // A variant that breaks may well do so by getting nothing done.
        expect([seed, run.verdict, run.madeProgress || verdict === 'violated']).toEqual([seed, verdict, true])
      }
      expect(splitElections / SEED_COUNT).toBeLessThanOrEqual(0.05)
    },
  )

  test.each(rows)('%s tells a story of three to eight beats', async (variant) => {
    const run = await usualRun(variant)
    expect(flawsOf(run)).toEqual([])
    expect(run.story.length).toBeGreaterThanOrEqual(3)
    expect(run.story.length).toBeLessThanOrEqual(8)
  })

  test('is a pure function of its seed', async () => {
    // One plan serves every run, as it does when a run starts again for Lua.
    const plan = planOf(resolveSetup(await loadScenario(id), {}))
    const digest = async (seed) => digestOf((await runOnModel(plan, { seed })).trace)
    const first = await digest(7)
    expect(await digest(8)).not.toBe(first)
    expect(await digest(7)).toBe(first)
  })

  test('ends, and tells a whole story in each language, at any parameters', async () => {
    const scenario = await loadScenario(id)
    const anyValue = ([name, { min, max, unit, default: usual }]) => {
      const most = Math.min(SWEEP_MAXIMA[name] ?? max, max)
      if (unit === 'ratio') return [name, fc.double({ min, max, noNaN: true })]
      return [name, fc.oneof(fc.constantFrom(min, Math.min(usual, most)), fc.integer({ min, max: most }))]
    }
    const choices = fc.tuple(
      fc.constantFrom(...Object.keys(scenario.variants)),
      fc.record(Object.fromEntries(Object.entries(scenario.params).map(anyValue))),
    )
    const tellsStory = fc.asyncProperty(choices, async ([variant, params]) => {
      expect(flawsOf(await play(id, variant, params))).toEqual([])
    })
    await fc.assert(tellsStory, { seed: 1, numRuns: Math.ceil(SEED_COUNT / 2), endOnFailure: true })
  })

  test('ends, and tells a whole story, whatever faults a user adds', async () => {
    const scenario = await loadScenario(id)
    for (const variant of Object.keys(scenario.variants)) {
      const { setup, trace } = await usualRun(variant)
      const schedules = fc.sample(faultSchedule(planOf(setup), trace.data.endUs / 1000), {
        seed: 1,
        numRuns: Math.ceil(SEED_COUNT / 10),
      })
      for (const faults of schedules) expect(flawsOf(await play(id, variant, {}, 1, faults))).toEqual([])
    }
  })
}

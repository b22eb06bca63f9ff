import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { LANGUAGES } from '../scenario/text/phrase.ts'
import { digestOf } from '../trace/digest.ts'
import { loadScenario, SCENARIO_IDS } from './index.ts'
import { play, seeds } from './testing/play.ts'

// The only place that says how a variant should end.
const ENDINGS = {
  'lock-loss': {
    violated: ['single-master', 'fencing-from-redis'],
    holds: ['wait', 'redlock', 'fencing', 'zookeeper'],
  },
  avalanche: {
    violated: ['same-ttl'],
    holds: ['jitter', 'refresh-ahead', 'rate-limit', 'queue-lock', 'two-level'],
  },
  'bloom-false-positive': { violated: ['overfilled', 'delete-bits'], holds: ['sized'] },
}
const SEED_COUNT = Number(process.env.FAULTLINE_SEEDS ?? 20)

/** Small enough to run quickly, and otherwise anywhere in range. */
const SWEEP_MAXIMA = {
  keys: 300,
  requestsPerSecond: 500,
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

describe.each(SCENARIO_IDS)('%s', (id) => {
  const rows = Object.entries(ENDINGS[id]).flatMap(([verdict, variants]) =>
    variants.map((name) => [name, verdict]),
  )

  test('has these variants, and a name for each variant, parameter and metric', async () => {
    const scenario = await loadScenario(id)
    const { metrics } = await play(id)
    expect(scenario.id).toBe(id)
    expect(new Set(Object.keys(scenario.variants))).toEqual(new Set(rows.map(([name]) => name)))
    for (const text of Object.values(scenario.text)) {
      expect(Object.keys(text.variants)).toEqual(Object.keys(scenario.variants))
      expect(Object.keys(text.params)).toEqual(Object.keys(scenario.params))
      expect(Object.keys(text.metrics)).toEqual(Object.keys(metrics))
    }
  })

  test.each(rows)(
    `%s ends %s on ${SEED_COUNT} seeds, and makes progress`,
    { timeout: 0 },
    async (variant, verdict) => {
      let splitElections = 0
      for (const seed of seeds(SEED_COUNT)) {
        const run = await play(id, variant, {}, seed)
        if (run.hadSplitElection) {
          splitElections++
          continue
        }
        expect([seed, run.verdict, run.madeProgress]).toEqual([seed, verdict, true])
      }
      expect(splitElections / SEED_COUNT).toBeLessThanOrEqual(0.05)
    },
  )

  test('is a pure function of its seed', async () => {
    const digest = async (seed) => digestOf((await play(id, undefined, {}, seed)).trace.data)
    const first = await digest(7)
    expect(await digest(8)).not.toBe(first)
    expect(await digest(7)).toBe(first)
  })

  test('ends, and tells a whole story in each language, at any parameters', async () => {
    const scenario = await loadScenario(id)
    const anyValue = ([name, { min, max, unit, default: usual }]) => {
      const most = SWEEP_MAXIMA[name] ?? max
      if (unit === 'ratio') return [name, fc.double({ min, max, noNaN: true })]
      return [name, fc.oneof(fc.constantFrom(min, Math.min(usual, most)), fc.integer({ min, max: most }))]
    }
    const choices = fc.tuple(
      fc.constantFrom(...Object.keys(scenario.variants)),
      fc.record(Object.fromEntries(Object.entries(scenario.params).map(anyValue))),
    )
    const tellsStory = fc.asyncProperty(choices, async ([variant, params]) => {
      const run = await play(id, variant, params)
      expect(run.story.length).toBeGreaterThan(1)
      for (const { atUs } of run.story) expect(atUs).toBeLessThanOrEqual(run.trace.data.endUs)
      for (const language of LANGUAGES)
        expect(everySentence(run, language).join('\n')).not.toMatch(/undefined|NaN|[{}]/)
    })
    await fc.assert(tellsStory, { seed: 1, numRuns: 3 * SEED_COUNT, endOnFailure: true })
  })
})

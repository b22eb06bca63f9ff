import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planOf } from '../../scenario/setup.ts'
import { ENDINGS } from './endings.ts'
import { play, SEED_COUNT } from './play.ts'

/** To kill and to freeze each client, at random moments up to the violation, each time for good. */
function strikesOn({ setup, violations }) {
  const plan = planOf(setup)
  const lastMs = Math.floor(violations[0].atUs / 1000)
  const isStruckBy = (target, atMs) => plan.faults?.some((own) => own.target === target && own.atMs <= atMs)
  return [...Object.keys(plan.clients), ...(plan.processes ?? [])].flatMap((target, index) => {
    const moments = fc.sample(fc.noBias(fc.nat(lastMs)), {
      seed: index + 1,
      numRuns: Math.ceil(SEED_COUNT / 10),
    })
    return [...new Set([0, ...moments])]
      .filter((atMs) => !isStruckBy(target, atMs))
      .flatMap((atMs, turn) =>
        (turn === 1 ? ['crash', 'pause'] : ['crash']).map((kind) => ({ kind, target, atMs })),
      )
  })
}

/**
 * A variant that breaks never turns green because its checker was blinded.
 * - `movedOut`: parameters that each take the event under test out of the run.
 * - `isPrevented(run)`: the added fault really did prevent the failure, as the trace of a run that holds must show.
 */
export function describeBlinding(id, usualRun, { movedOut = [], isPrevented = () => false } = {}) {
  const breaking = Object.keys(ENDINGS[id]).filter((variant) => ENDINGS[id][variant] === 'violated')

  test.each(breaking)(
    '%s does not turn green when a client is killed or frozen',
    { timeout: 0 },
    async (variant) => {
      const green = []
      for (const fault of strikesOn(await usualRun(variant))) {
        const run = await play(id, variant, {}, 1, [fault])
        if (run.verdict === 'holds' && !isPrevented(run)) green.push(fault)
      }
      expect(green).toEqual([])
    },
  )

  test.each(breaking.flatMap((variant) => movedOut.map((params) => [variant, params])))(
    '%s does not turn green with %j',
    async (variant, params) => {
      expect((await play(id, variant, params)).verdict).not.toBe('holds')
    },
  )
}

import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { FaultState } from '../../faults/fault-state.ts'
import { FAULT_KINDS, TARGETED_KINDS } from '../../faults/kinds.ts'
import { formatFault } from '../../faults/notation.ts'
import { loadCodeFile } from '../../own-code/node/load-file.ts'
import { ownCodeScenario } from '../../own-code/scenario.ts'
import { lanesOf } from '../../scenario/plan.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { withAdded } from '../task.ts'
import { Planner } from './planner.ts'
import { searchCode } from './search.ts'
import { mendedFaults, performOnCode } from './task.ts'

const counter = await loadCodeFile(fileURLToPath(new URL('testing/counter.js', import.meta.url)))

/** Runs take turns, as on one thread, and each performer gives its answer so much later. */
function explore(choices, options, latesMs = [0]) {
  const setup = resolveSetup(counter, choices)
  let last = Promise.resolve()
  const performers = latesMs.map((lateMs) => async (task) => {
    const answer = await (last = last.then(() => performOnCode(setup, task)))
    if (lateMs > 0) await new Promise((done) => setTimeout(done, lateMs))
    return answer
  })
  return searchCode(setup, { runs: 40, kinds: ['reset', 'crash', 'restart'], performers, ...options })
}

test('each distinct failure has its own smallest faults, whatever the pace of the workers', async () => {
  const result = await explore()
  expect(
    result.findings.map(({ failure, needs, faults }) => [failure.split(' ')[0], needs, faults.length]),
  ).toEqual(
    expect.arrayContaining([
      ['assertion', ['reset:clients'], 1],
      ['uncaught', ['restart:servers'], 2],
    ]),
  )
  expect(result).toMatchObject({ runs: 40, smallest: { needs: ['reset:clients'] }, runOnce: ['A'] })
  expect(await explore({}, {}, [20, 0, 3])).toEqual(result)
})

test('a client whose function cannot run twice is restarted only when asked', async () => {
  const options = { runs: 5, kinds: ['crash:clients', 'restart:clients'], stopsAtFirst: true }
  expect(await explore({}, options)).toMatchObject({ runs: 1, kinds: [], smallest: null })
  const { smallest } = await explore({}, { ...options, restartsAnyClient: true })
  expect(smallest.faults).toMatchObject([{ kind: 'crash' }, { kind: 'restart' }])
})

test('a file that already fails is not searched', async () => {
  const result = await explore({ params: { expected: 4 } })
  expect(result).toMatchObject({ runs: 1, violated: 1, findings: [{ faults: [], needs: [] }] })
})

test('a failure of a worker fails the search', async () => {
  const setup = resolveSetup(counter)
  let left = 4
  const performer = (task) => (left-- > 0 ? performOnCode(setup, task) : Promise.reject(new Error('lost')))
  await expect(searchCode(setup, { runs: 40, kinds: FAULT_KINDS, performers: [performer] })).rejects.toThrow(
    'lost',
  )
})

test.each([{ kind: 'single' }, { kind: 'independent', count: 3 }, { kind: 'sentinel' }, { kind: 'cluster' }])(
  'on $kind servers, every schedule makes sense, spares verify and ends mended',
  (shape) => {
    const clients = ['A', 'B']
    const topology = { ...shape, config: { appendonly: 'yes' } }
    const setup = resolveSetup(ownCodeScenario({ ...counter.source.ownCode, topology, clients }))
    const plan = planOf(setup)
    const field = { topology: plan.topology, clients, restartable: clients, kinds: TARGETED_KINDS }
    const phaseAt = (ms) => ({ shape: 'waits', client: 'A', isRecovery: true, timesMs: [ms + 0.1, ms + 50] })
    const outcomeAfter = (ms) => ({
      verdict: 'holds',
      phases: [phaseAt(ms)],
      timersMs: [300],
      endMs: ms + 500,
    })
    const planner = new Planner(1, field, outcomeAfter(0))
    const used = new Set()
    for (let index = 1; index < 200; index++) {
      const drawn = planner.draw(index)
      planner.learn(index, drawn, outcomeAfter(drawn.lastMs))
      // This refuses a fault that makes no sense, or that names verify.
      const { faults } = planOf(withAdded(setup, mendedFaults(drawn.schedule, setup)))
      const state = new FaultState(lanesOf(plan))
      for (const fault of faults) state.apply(fault)
      const mendings = state.targets.flatMap((target) =>
        ['restart', 'resume'].map((kind) => ({ kind, target })),
      )
      const skews = new Map(faults.filter(({ kind }) => kind === 'skew').map((skew) => [skew.target, skew]))
      const left = [
        ...[...mendings, { kind: 'heal' }].filter((fault) => !state.check(fault)),
        ...[...skews.values()].filter(({ offsetMs }) => offsetMs !== 0),
      ]
      expect({ faults: faults.map(formatFault), left }).toMatchObject({ left: [] })
      for (const { kind } of faults) used.add(kind)
    }
    expect([...used]).toEqual(expect.arrayContaining([...FAULT_KINDS]))
  },
)

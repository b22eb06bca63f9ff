import fc from 'fast-check'
import { byTime } from '../../faults/fault.ts'
import { faultStateOf } from '../plan.ts'
import { withFaults } from '../setup.ts'

/** Random faults of every kind, up to `untilMs`, that all make sense among a plan's own. */
export function faultSchedule(plan, untilMs, maxLength = 8) {
  const name = fc.constantFrom(...faultStateOf(plan).targets)
  const ms = fc.integer({ min: 1, max: 3000 })
  const fault = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        kind: fc.constantFrom('crash', 'power-cut', 'pause', 'restart', 'resume', 'reset', 'disk-full'),
        target: name,
      }),
    },
    fc.record({
      kind: fc.constant('partition'),
      nodes: fc.uniqueArray(name, { minLength: 1, maxLength: 3 }),
    }),
    fc.record({ kind: fc.constant('lag'), from: name, to: name, delayMs: ms }),
    fc.record({ kind: fc.constant('skew'), target: name, offsetMs: fc.integer({ min: -3000, max: 3000 }) }),
    fc.constant({ kind: 'heal' }),
  )
  const timed = fc.tuple(fc.nat(Math.ceil(untilMs)), fault).map(([atMs, each]) => ({ atMs, ...each }))
  const makesSense = (faults) => {
    try {
      return withFaults(plan, faults) !== undefined
    } catch {
      return false
    }
  }
  return fc
    .array(fc.tuple(timed, fc.option(ms, { freq: 2 })), { minLength: 2, maxLength })
    .map((all) =>
      all.flatMap(([each, downMs]) =>
        each.kind === 'crash' && downMs
          ? [each, { ...each, kind: 'restart', atMs: each.atMs + downMs }]
          : [each],
      ),
    )
    .map((all) => all.sort(byTime))
    .map((all) => all.reduce((kept, each) => (makesSense([...kept, each]) ? [...kept, each] : kept), []))
}

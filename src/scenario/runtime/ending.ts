import { factType } from '../../trace/fact.ts'
import type { Trace } from '../../trace/trace.ts'
import { needs, type Evidence } from '../checkers/ruling.ts'

/** The run was stopped at its limit, still waiting for something that never came. */
export const TIME_LIMIT = factType('time-limit')
/** The run ended while this client, which had work left, was paused. */
export const LEFT_FROZEN = factType('left-frozen')

export function wasCutShort(trace: Trace): boolean {
  return trace.facts(TIME_LIMIT).length > 0
}

/** Work that was left undone might yet have broken any invariant. */
export function evidenceOfEnd(trace: Trace): Evidence[] {
  const [frozen] = trace.facts(LEFT_FROZEN)
  return [
    needs(!frozen, 'unknown.frozen', { client: frozen?.lane ?? '' }),
    needs(!wasCutShort(trace), 'unknown.cut-short', { endMs: trace.data.endUs / 1000 }),
  ]
}

/** Whether every client that lived got to finish. If not, that something never happened proves nothing. */
export function ranItsCourse(trace: Trace): boolean {
  return evidenceOfEnd(trace).every(({ isFound }) => isFound)
}

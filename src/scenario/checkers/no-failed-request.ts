import { totalOf } from '../../trace/sums.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** Counts every request of a `steadyLoad`, and names the first failures as proof. */
export function noFailedRequest(trace: Trace): Violation[] {
  const proof = trace.facts('request-failed')
  if (!proof[0]) return []
  const values = { failed: totalOf(trace.data.sums, 'failed') }
  return [{ kind: 'timed-out', atUs: proof[0].atUs, events: proof.map(({ id }) => id), values }]
}

/** Progress under load: most requests got fresh, real data in time. */
export function mostRequestsAnswered({ data: { sums } }: Trace): boolean {
  const answered = ['hit', 'local', 'database', 'waited'].reduce((sum, name) => sum + totalOf(sums, name), 0)
  return answered * 2 > totalOf(sums, 'requests')
}

import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Milestone } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'

/** When each client's hold began and ended. */
export function holdOrder(trace: Trace): Milestone[] {
  return lockHolds(trace).flatMap(({ lane, atUs, endUs }) => [
    { name: `${lane} locks`, atUs },
    { name: `${lane} finishes`, atUs: endUs },
  ])
}

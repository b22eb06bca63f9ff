import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** Replicas start in sync, so any snapshot that a master decides to send is one too many. */
export function noFullCopy(trace: Trace): Violation[] {
  return trace.logs('full-sync').map(({ id, atUs, lane, detail }) => ({
    kind: 'full-copy',
    atUs,
    events: [id],
    values: { master: lane, replica: detail.about ?? null },
  }))
}

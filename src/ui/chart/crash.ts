import type { DetailEvent, EventId } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'

/** The crash that a server or a client is down from at this moment. */
export function crashAt(trace: Trace, lane: string, atUs: number): EventId | undefined {
  return trace.idsDuring('fault', atUs, atUs, lane).find((id) => {
    const { detail, endUs, fate } = trace.event(id) as DetailEvent<'fault'>
    return detail.kind === 'crash' && (fate === 'open' || endUs > atUs)
  })
}

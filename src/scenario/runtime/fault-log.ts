import type { Fault } from '../../faults/fault.ts'
import { namesIn } from '../../faults/fault-state.ts'
import { CONDITIONS, type EventId } from '../../trace/events.ts'
import type { Recorder } from '../../trace/recorder.ts'

function subjectOf(fault: Fault): string | undefined {
  return namesIn(fault)[0]
}

function undoes(later: Fault, earlier: Fault): boolean {
  if (earlier.kind === 'lag' && later.kind === 'lag')
    return earlier.from === later.from && earlier.to === later.to
  if (['lag', 'partition', 'disk-full'].includes(earlier.kind)) return later.kind === 'heal'
  if (subjectOf(later) !== subjectOf(earlier)) return false
  if (earlier.kind === 'pause') return ['resume', 'crash', 'power-cut'].includes(later.kind)
  return later.kind === (earlier.kind === 'skew' ? 'skew' : 'restart')
}

/** Records each fault as lasting until the one that undoes it. */
export class FaultLog {
  private readonly recorder: Recorder
  private readonly active = new Map<EventId, Fault>()

  constructor(recorder: Recorder) {
    this.recorder = recorder
  }

  record(fault: Fault): void {
    const { recorder, active } = this
    for (const [event, earlier] of active) {
      if (undoes(fault, earlier) && active.delete(event)) recorder.end(event)
    }
    const subject = subjectOf(fault)
    const lane = subject === undefined ? 0 : recorder.laneOf(subject)
    if (fault.kind === 'crash' || fault.kind === 'power-cut')
      for (const name of CONDITIONS) recorder.setCondition(lane, name, false, 'lost')
    if (['restart', 'resume', 'reset', 'heal'].includes(fault.kind)) recorder.instant('fault', lane, fault)
    else active.set(recorder.begin('fault', lane, fault), fault)
  }
}

import { beat } from '../../../scenario/beat.ts'
import { lockHolds, overlappingHolds, type Hold } from '../../../scenario/checkers/lock-holds.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finishesBeat, keptOutBeat, lapseBeat, takesBeat } from '../../parts/locks/hold-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'

/** A client reads the stored deadline, and judges it past while the holder's own clock says that it is not. */
function misreads(trace: Trace, earlier: Hold, later: Hold): Beat | undefined {
  const [get, swap] = roundTrips(trace, later.lane)
    .filter(({ reply }) => reply.id < later.id)
    .slice(-2)
  if (!get || !swap?.request.text.startsWith('GETSET')) return undefined
  const leftMs = earlier.detail.validMs! - (get.reply.endUs - earlier.atUs) / 1000
  if (leftMs < 1 || get.reply.id < earlier.id) return undefined
  return replyBeat('misreads', get, { client: later.lane, other: earlier.lane, leftMs })
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [first, second] = lockHolds(trace)
  const [overlap] = overlappingHolds(trace)
  const skew = trace.all('fault').find(({ detail }) => detail.kind === 'skew')
  return [
    skew?.detail.kind === 'skew' && skew.detail.offsetMs > 0
      ? beat('runs-ahead', skew, { client: skew.lane, aheadMs: skew.detail.offsetMs })
      : undefined,
    takesBeat(trace, first),
    keptOutBeat(trace, 'B', /^\((nil\)|integer\) 0)$/),
    (overlap && misreads(trace, overlap.earlier, overlap.later)) ?? lapseBeat(first),
    takesBeat(trace, second),
    finishesBeat(first),
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

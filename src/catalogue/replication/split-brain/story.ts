import { beat } from '../../../scenario/beat.ts'
import { failedWrites } from '../../../scenario/checkers/writes.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { UNCONFIRMED } from '../../parts/confirmed-write.ts'
import {
  clientBeat,
  firstFault,
  logAfter,
  lossMarks,
  msBetween,
  outageMarks,
  promoted,
  readsBack,
  startsWriting,
} from '../../parts/outage/story.ts'

const OLD_MASTER = 'redis1'

type Moments = Record<'cut' | 'healed', DetailEvent<'fault'> | undefined> &
  Record<'promotion' | 'switched' | 'demotion', DetailEvent<'log'> | undefined>

export function momentsOf(trace: Trace): Moments {
  const cut = firstFault(trace, ['partition'], OLD_MASTER)
  const promotion = logAfter(trace, '+promoted-slave', cut)
  return {
    cut,
    healed: cut && trace.all('fault').find(({ id, detail }) => detail.kind === 'heal' && id > cut.id),
    promotion,
    switched: logAfter(trace, '+switch-master', cut),
    demotion: logAfter(trace, '+convert-to-slave', promotion, OLD_MASTER),
  }
}

/** The stretch in which the old master and the new one were both alive and master. */
function twoMasters(trace: Trace): { lanes: string[]; fromUs: number; toUs: number } | undefined {
  const { promotion, demotion } = momentsOf(trace)
  const newMaster = promotion?.detail.about
  if (!promotion || !newMaster || newMaster === OLD_MASTER) return undefined
  const lanes = [OLD_MASTER, newMaster]
  const ends = [
    demotion,
    trace.logs('+promoted-slave').find(({ id }) => id > promotion.id),
    ...lanes.map((lane) => firstFault(trace, ['crash', 'power-cut'], lane)),
  ]
  const toUs = Math.min(...ends.map((end) => end?.atUs ?? trace.data.endUs))
  // The replica is a master up to a second before Sentinel sees that it is. Only the model shows when.
  const states = trace.all('node', newMaster).filter(({ id }) => id < promotion.id)
  const first = states[states.findLastIndex(({ detail }) => detail.role === 'replica') + 1] ?? promotion
  return toUs > promotion.atUs ? { lanes, fromUs: first.atUs, toUs } : undefined
}

function firstRefusal(trace: Trace, cut: Moments['cut']): Beat | undefined {
  const failure = cut && failedWrites(trace, 'A').find(({ id }) => id > cut.id)
  if (!failure) return undefined
  const error = String(failure.detail.error)
  if (error === UNCONFIRMED) return clientBeat(trace, 'unconfirmed', failure)
  if (!error.startsWith('NOREPLICAS')) return undefined
  return clientBeat(trace, 'refuses', failure, { afterMs: msBetween(cut, failure) })
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const { cut, healed, promotion, demotion } = momentsOf(trace)
  const split = twoMasters(trace)
  const isSplitAtHealing = split && healed && split.fromUs < healed.atUs && healed.atUs < split.toUs
  const promotionBeat = promoted(promotion, cut)
  const node = OLD_MASTER
  return [
    startsWriting(trace, 'A'),
    cut && beat('cut', cut, { node }),
    firstRefusal(trace, cut),
    promotionBeat && split
      ? { ...promotionBeat, key: 'promoted-too', values: { ...promotionBeat.values, old: node } }
      : promotionBeat,
    healed && beat(isSplitAtHealing ? 'healed-split' : 'healed', healed, { node }),
    demotion && beat('demoted', demotion, { node, sentinel: demotion.lane }),
    readsBack(trace, 'A'),
  ]
}

export function annotations({ trace }: JudgedRun): Annotation[] {
  const split = twoMasters(trace)
  const marks = [...lossMarks(trace, 'A'), ...outageMarks(trace, 'A')]
  if (!split) return marks
  const values = { forMs: (split.toUs - split.fromUs) / 1000 }
  return [...marks, { key: 'mark.two-masters', values, tone: 'warning', ...split }]
}

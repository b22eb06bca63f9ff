import { beat } from '../../../scenario/beat.ts'
import type { Outage } from '../../../scenario/checkers/writes.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  clientBeat,
  deathOf,
  dies,
  logAfter,
  outageAfter,
  outageEnds,
  promoted,
  startsWriting,
} from '../../parts/outage/story.ts'

type Log = 'sdown' | 'odown' | 'elected' | 'gaveUp' | 'promotion' | 'switched'
type Moments = Record<Log, DetailEvent<'log'> | undefined> & {
  death: DetailEvent<'fault'> | undefined
  outage: Outage | undefined
}

export function momentsOf(trace: Trace): Moments {
  const death = deathOf(trace, 'redis1')
  const elected = logAfter(trace, '+elected-leader', death)
  return {
    death,
    sdown: logAfter(trace, '+sdown', death, 'redis1'),
    odown: logAfter(trace, '+odown', death, 'redis1'),
    elected,
    // A rival that lost to the leader gives up too, which is no part of the story.
    gaveUp: elected ? undefined : logAfter(trace, '-failover-abort-not-elected', death),
    promotion: logAfter(trace, '+promoted-slave', death),
    switched: logAfter(trace, '+switch-master', death),
    outage: outageAfter(trace, 'A', death),
  }
}

export function story({ trace, params }: JudgedRun<'quorum'>): (Beat | undefined)[] {
  const { death, sdown, odown, elected, gaveUp, promotion, outage } = momentsOf(trace)
  const sentinels = trace.data.lanes.filter(({ kind }) => kind === 'sentinel').map(({ name }) => name)
  const deadToo = sentinels.filter((name) => death && deathOf(trace, name)?.atUs === death.atUs)
  const votes = {
    sentinels: sentinels.length,
    needed: Math.max(params.quorum, Math.floor(sentinels.length / 2) + 1),
  }
  const announce = (key: string, log: DetailEvent<'log'> | undefined): Beat | undefined =>
    log && beat(key, log, { sentinel: log.lane, ...votes })
  const failure = outage?.failures[0]
  return [
    startsWriting(trace, 'A'),
    death && deadToo.length > 0
      ? beat('crash-with-sentinels', death, {
          node: death.lane,
          others: deadToo.join(', '),
          count: deadToo.length,
        })
      : dies(death),
    failure && sentinels.length === 0 ? clientBeat(trace, 'unwatched', failure) : undefined,
    odown ? announce('odown', odown) : announce('sdown-only', sdown),
    announce('elected', elected),
    announce('not-elected', gaveUp),
    promoted(promotion, death),
    outageEnds(trace, outage),
  ]
}

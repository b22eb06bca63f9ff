import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, lockDecisions, type Decision } from '../../parts/locks/decisions.ts'
import { finishesBeat, overlapMarks, takesBeat, unfinishedBeat } from '../../parts/locks/hold-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'

function releaseByA(trace: Trace): Decision | undefined {
  return lockDecisions(trace).find(
    ({ client, kind }) => client === 'A' && (kind === 'deleted' || kind === 'left-alone'),
  )
}

function releaseKey({ kind, client, lastGrant }: Decision): string {
  if (kind === 'left-alone') return 'leaves-alone'
  return lastGrant?.peer === client ? 'deletes-own' : 'deletes-other'
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [first, second, third] = lockHolds(trace)
  const check = roundTrips(trace, 'A').find(({ request }) => request.text.startsWith('GET'))
  const release = releaseByA(trace)
  const wasLapsed = first?.lane === 'A' && second && release && second.id < release.reply.id
  const secondTakes = takesBeat(trace, second)
  return [
    takesBeat(trace, first),
    check
      ? replyBeat(check.reply.text === '"A"' ? 'checks-mine' : 'checks-not-mine', check)
      : finishesBeat(first),
    secondTakes && wasLapsed ? { ...secondTakes, key: 'takes-lapsed' } : secondTakes,
    release && decisionBeat(releaseKey(release), release),
    takesBeat(trace, third) ?? unfinishedBeat(trace),
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const [hold, release] = [lockHolds(trace).find(({ lane }) => lane === 'A'), releaseByA(trace)]
  const stall: Annotation[] =
    hold && release
      ? [{ key: 'mark.stall', tone: 'plain', lanes: ['A'], fromUs: hold.endUs, toUs: release.request.atUs }]
      : []
  return [
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.wrong-release',
      values,
      tone: 'violation',
      event: events.at(-1)!,
    })),
    ...overlapMarks(trace, 'warning'),
    ...stall,
  ]
}

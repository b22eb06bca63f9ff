import { beat } from '../../../scenario/beat.ts'
import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, decisionsOf } from '../../parts/locks/decisions.ts'
import { finishesBeat, grantOf, unfinishedBeat } from '../../parts/locks/hold-story.ts'

function crash(trace: Trace): Beat | undefined {
  const event = trace.all('fault', 'A').find(({ detail }) => detail.kind === 'crash')
  if (!event) return undefined
  const sent = trace.all('command', 'A')
  const wasGranted = decisionsOf(trace, 'granted', 'A').length > 0
  if (!wasGranted || sent.some(({ text }) => text.startsWith('EVAL'))) return beat('crash', event)
  return beat(sent.some(({ text }) => /^PEXPIRE | PX /.test(text)) ? 'crash-with-ttl' : 'crash-no-ttl', event)
}

export function story({ trace, violations: [violation] }: JudgedRun): (Beat | undefined)[] {
  const [grant] = decisionsOf(trace, 'granted', 'A')
  const expiry = trace.all('key').find(({ detail }) => 'removed' in detail && detail.removed === 'expired')
  const hold = lockHolds(trace).find(({ lane }) => lane === 'B')
  const request = hold && grantOf(trace, hold)?.request
  return [
    decisionBeat(grant?.request.text.startsWith('SETNX') ? 'takes-no-ttl' : 'takes-with-ttl', grant),
    crash(trace),
    decisionBeat('kept-out', decisionsOf(trace, 'refused', 'B')[0]),
    expiry && beat('expires', expiry),
    hold && beat('takes', hold, { client: 'B' }, request ? [request] : []),
    violation ? { ...violation, key: violation.kind } : (finishesBeat(hold) ?? unfinishedBeat(trace)),
  ]
}

export function annotations({ trace, violations: [violation] }: JudgedRun): Annotation[] {
  const [grant] = decisionsOf(trace, 'granted').slice(-1)
  if (violation?.kind !== 'stuck' || !grant) return []
  const { lane, atUs: fromUs } = grant.reply
  return [{ key: 'mark.stuck', tone: 'violation', lanes: [lane], fromUs, toUs: violation.atUs }]
}

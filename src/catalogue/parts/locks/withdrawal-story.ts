import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun, Metrics, Violation } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { unfinishedBeat } from './hold-story.ts'
import { AMOUNT, OPENING_BALANCE } from './withdraw.ts'

export function balances({ trace, violations }: JudgedRun): Metrics {
  const writes = trace.facts('db-write')
  return {
    lostUpdates: violations.length,
    balance: Number(writes.at(-1)?.detail.value ?? OPENING_BALANCE),
    rightBalance: OPENING_BALANCE - AMOUNT * writes.length,
  }
}

export function refusedWrite(trace: Trace): Beat | undefined {
  const [event] = trace.facts('db-refused')
  if (!event) return undefined
  const { client, token, fence } = event.detail
  return beat('fenced-off', event, { client: String(client), token: Number(token), fence: Number(fence) })
}

export function lastWrite({ trace, violations }: JudgedRun): Beat {
  const [lost] = violations
  if (lost) return { key: 'overwrites', atUs: lost.atUs, events: lost.events, values: lost.values }
  const write = trace.facts('db-write')[1]
  if (write) return beat('writes-last', write, { client: String(write.detail.client) })
  return unfinishedBeat(trace, 'never-done')
}

export function lostUpdateMarks(violations: readonly Violation[]): Annotation[] {
  return violations.map(({ events }) => ({
    key: 'mark.lost-update',
    tone: 'violation',
    event: events.at(-1)!,
  }))
}

export function queryMarks(trace: Trace): Annotation[] {
  return ['db-read', 'db-write', 'db-refused']
    .flatMap((name) => trace.facts(name))
    .map(({ id, detail: { name, value, token } }): Annotation => ({
      key: name === 'db-read' && token !== undefined ? 'mark.db-read-token' : `mark.${name}`,
      values: { value: Number(value ?? 0), token: Number(token ?? 0) },
      tone: name === 'db-refused' ? 'warning' : 'plain',
      event: id,
    }))
}

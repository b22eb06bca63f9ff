import { beat } from '../../../scenario/beat.ts'
import { busiestWindow } from '../../../scenario/checkers/within-rate.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { tallyBeat } from '../../parts/once-story.ts'

/** A burst, with what the limiter's key holds after it if the burst changed that. */
function burstBeat(trace: Trace, burst: DetailEvent<'fact'>): Beat {
  const values = { arrivedMs: Number(burst.detail.arrivedMs), passed: Number(burst.detail.passed) }
  const stored = trace
    .all('key')
    .findLast(
      ({ id, atUs, detail }) => id < burst.id && atUs >= (values.arrivedMs - 1) * 1000 && 'value' in detail,
    )
  if (!stored || !('value' in stored.detail)) return beat('burst', burst, values)
  const { key, value } = stored.detail
  return value.type === 'string'
    ? beat('burst.counter', burst, { ...values, key, count: value.head })
    : beat('burst.set', burst, { ...values, members: value.size })
}

export function story({ trace }: JudgedRun): Beat[] {
  return [...trace.facts('burst').map((burst) => burstBeat(trace, burst)), tallyBeat(trace)]
}

export function annotations({ trace, params, violations }: JudgedRun<'windowMs'>): Annotation[] {
  const fromUs = busiestWindow(trace, params.windowMs)[0]?.atUs ?? 0
  const lanes = trace.data.lanes.map(({ name }) => name)
  return [
    ...trace.facts('burst').map(({ id, detail }): Annotation => ({
      key: 'mark.burst',
      values: { passed: Number(detail.passed) },
      tone: 'plain',
      event: id,
    })),
    ...violations.map(({ atUs, values }): Annotation => ({
      key: 'mark.over',
      values,
      tone: 'violation',
      lanes,
      fromUs,
      toUs: atUs,
    })),
  ]
}

import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { ticksOf } from './ticks.ts'

export const SERVERS = ['A', 'B', 'C']

export function story(run: JudgedRun): (Beat | undefined)[] {
  const { trace, violations } = run
  const ticks = ticksOf(run)
  const begun = ticks.flatMap(({ tick, runs }) => runs.slice(0, 1).map((span) => ({ tick, span })))
  const [first] = begun
  const crash = trace.all('fault').find(({ lane, detail }) => detail.kind === 'crash' && lane === SERVERS[0])
  const heir = crash && begun.find(({ span }) => span.atUs > crash.atUs)
  const repeat = violations.find(({ kind }) => kind === 'repeated-tick')
  const missed = violations.find(({ kind }) => kind === 'missed-tick')
  const [refusal] = SERVERS.flatMap((server) => roundTrips(trace, server))
    .filter(({ reply }) => reply.text === '(nil)')
    .sort((one, other) => one.reply.id - other.reply.id)
  const repeatKey = (): string => {
    const [earlier, later] = repeat!.events.map((id) => trace.event(id))
    const grant = roundTrips(trace, later!.lane).findLast(({ reply }) => reply.id < later!.id)
    return grant && earlier!.endUs < later!.atUs ? 'repeats-after' : 'repeats'
  }
  return [
    first && beat('runs', first.span, { client: first.span.lane, tick: first.tick }),
    refusal && replyBeat('skips', refusal, { client: refusal.request.lane }),
    repeat && { ...repeat, key: repeatKey(), events: repeat.events.slice(0, 2) },
    crash && beat('dies', crash, { client: crash.lane }),
    missed && { ...missed, key: 'missed', events: [] },
    heir && beat('carries-on', heir.span, { client: heir.span.lane, tick: heir.tick }),
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations(run: JudgedRun): Annotation[] {
  const { periodMs, gapMs, jobMs } = run.params
  const lastsUs = Math.min(periodMs!, 2 * gapMs! + jobMs!) * 1000
  return run.violations.map(({ kind, atUs, events, values }): Annotation => {
    const mark = { key: `mark.${kind}`, values, tone: 'violation' } as const
    if (kind === 'repeated-tick') return { ...mark, event: events.at(-1)! }
    return { ...mark, lanes: SERVERS, fromUs: atUs, toUs: Math.min(atUs + lastsUs, run.trace.data.endUs) }
  })
}

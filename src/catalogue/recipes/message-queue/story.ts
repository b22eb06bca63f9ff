import { beat } from '../../../scenario/beat.ts'
import { actsOf, firstActs, repeatsOf, type Act } from '../../../scenario/checkers/once.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { actBeat, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'

function howTaken(trace: Trace, taking: Act): string {
  if (tripBefore(trace, taking, 'BRPOP')) return 'takes.list'
  return tripBefore(trace, taking, 'XAUTOCLAIM') ? 'takes.stream' : 'takes.channel'
}

/** Follows the message that A had in hand when it crashed, and the first that reached nobody. */
export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [sent, took, handled] = [actsOf(trace, 'sent'), actsOf(trace, 'took'), actsOf(trace, 'handled')]
  const crash = trace.all('fault', 'A').find(({ detail }) => detail.kind === 'crash')
  const last = took.findLast(({ client }) => client === 'A')
  const isFinished = last && handled.some(({ id, client }) => client === 'A' && id > last.id)
  const dropped = isFinished ? undefined : last
  const reclaimed =
    dropped && repeatsOf(took).find(({ again }) => again.item === dropped.item && again.id > dropped.id)
  const claim = reclaimed && tripBefore(trace, reclaimed.again, 'XAUTOCLAIM')
  const everTaken = firstActs(took)
  const unheard = sent.find(
    (act) => !everTaken.has(act.item) && tripBefore(trace, act, 'PUBLISH')?.reply.text.endsWith(' 0'),
  )
  const takeover = took.find(({ client }) => client === 'B')
  return [
    last && actBeat(howTaken(trace, last), last),
    crash && beat(dropped ? 'crashes' : 'crashes.idle', crash, { item: dropped?.item ?? null }),
    unheard && actBeat('unheard', unheard),
    takeover && takeover.id !== reclaimed?.again.id ? actBeat('takes-over', takeover) : undefined,
    claim && replyBeat('reclaims', claim, { client: reclaimed.again.client, item: reclaimed.again.item }),
    tallyBeat(trace),
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const claims = repeatsOf(actsOf(trace, 'took')).map(({ again: { id, item } }): Annotation => ({
    key: 'mark.claimed',
    values: { item },
    tone: 'warning',
    event: id,
  }))
  return [...onceMarks(actsOf(trace, 'handled'), violations), ...claims]
}

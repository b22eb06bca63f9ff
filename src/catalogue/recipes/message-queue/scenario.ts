import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { actsOf, atLeastOnce, firstActs, repeatsOf, type Act } from '../../../scenario/checkers/once.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import { ranItsCourse } from '../../../scenario/runtime/ending.ts'
import type { Annotation, Beat, JudgedRun, Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { actBeat, actMilestones, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'
import {
  BETWEEN_SENDS_MS,
  BLOCK_MS,
  DRAINED,
  FIRST_SEND_MS,
  groupMember,
  HANDLED,
  popper,
  produce,
  QueueBacklog,
  SENT,
  subscriber,
  TOOK,
  type Consume,
} from './queues.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  messages: { default: 4, min: 1, max: 20, unit: 'count' },
  workMs: { default: 200, min: 1, max: 2000, unit: 'ms' },
  crashAtMs: { default: 700, min: 1, max: 10_000, unit: 'ms' },
  replaceAfterMs: { default: 400, min: 0, max: 10_000, unit: 'ms' },
  claimIdleMs: { default: 1200, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params
const SLACK_MS = 30_000

interface Queue {
  readonly send: readonly Argument[]
  readonly consume: Consume
  /** Lists the jobs that Redis keeps. A channel keeps none, but its messages are no slower than a reply. */
  readonly look: readonly Argument[]
}

const CHANNEL: Queue = { send: ['PUBLISH', 'jobs'], consume: subscriber, look: ['PING'] }
const LIST: Queue = { send: ['LPUSH', 'jobs'], consume: popper, look: ['LRANGE', 'jobs', 0, -1] }
const STREAM: Queue = {
  send: ['XADD', 'jobs', '*', 'job'],
  consume: groupMember,
  look: ['XRANGE', 'jobs', '-', '+'],
}

function* onShift(actor: Actor, consumer: Program, fromMs: number, untilMs: number): Program {
  yield* sleep(fromMs)
  actor.background(consumer)
  yield* sleep(untilMs - fromMs)
}

function plan({ send, consume, look }: Queue, values: Params<Name>, recoveryMs = 0): Plan {
  const { messages, workMs, crashAtMs, replaceAfterMs } = values
  const replacedMs = crashAtMs + replaceAfterMs
  const lastSendMs = FIRST_SEND_MS + (messages - 1) * BETWEEN_SENDS_MS
  // Time enough for B to handle every job alone, so that a job left over is lost and not just late.
  const untilMs = Math.max(lastSendMs, replacedMs, crashAtMs + recoveryMs) + BLOCK_MS + messages * workMs
  const backlog = new QueueBacklog()
  function* replacement(actor: Actor): Program {
    yield* onShift(actor, consume(backlog.watching(actor), values), replacedMs, untilMs + BLOCK_MS)
    yield* backlog.overtime(actor, look, workMs)
    actor.note(DRAINED, {})
  }
  return {
    topology: singleNode(),
    clients: {
      producer: (actor) => backlog.producing(produce(backlog.watching(actor), send, messages)),
      A: (actor) => onShift(actor, consume(backlog.watching(actor), values), 0, untilMs),
      B: replacement,
    },
    faults: [{ atMs: crashAtMs, kind: 'crash', target: 'A' }],
    limitMs: untilMs + SLACK_MS,
  }
}

function crashOf(trace: Trace, client: string): DetailEvent<'fault'> | undefined {
  return trace.all('fault', client).find(({ detail }) => detail.kind === 'crash')
}

/** B stayed until no job was left to wait for. */
function isDrained(trace: Trace): boolean {
  const handled = firstActs(actsOf(trace, HANDLED))
  const isAllHandled = trace.facts(SENT).every(({ detail }) => handled.has(detail.item))
  return ranItsCourse(trace) && (!crashOf(trace, 'B') || isAllHandled || trace.facts(DRAINED).length > 0)
}

/** In A's first life, since it may be restarted. */
function lastTakenByA(trace: Trace): Act | undefined {
  const crashId = crashOf(trace, 'A')?.id ?? Infinity
  return actsOf(trace, TOOK).findLast(({ id, client }) => client === 'A' && id < crashId)
}

/** The job that A took and did not finish. */
function droppedByA(trace: Trace): Act | undefined {
  const last = lastTakenByA(trace)
  const next = last && trace.facts(HANDLED).find(({ id, lane }) => lane === 'A' && id > last.id)
  return next && next.id < (crashOf(trace, 'A')?.id ?? Infinity) ? undefined : last
}

function howTaken(trace: Trace, taking: Act): string {
  if (tripBefore(trace, taking, 'BRPOP')) return 'takes.list'
  return tripBefore(trace, taking, 'XAUTOCLAIM') ? 'takes.stream' : 'takes.channel'
}

/** Follows the message that A had in hand when it crashed, and the first that reached nobody. */
function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const took = actsOf(trace, TOOK)
  const crash = crashOf(trace, 'A')
  const last = lastTakenByA(trace)
  const dropped = droppedByA(trace)
  const reclaimed =
    dropped && repeatsOf(took).find(({ again }) => again.item === dropped.item && again.id > dropped.id)
  const claim = reclaimed && tripBefore(trace, reclaimed.again, 'XAUTOCLAIM')
  const everTaken = firstActs(took)
  const unheard = actsOf(trace, SENT).find(
    (act) => !everTaken.has(act.item) && tripBefore(trace, act, 'PUBLISH')?.reply.value === '0',
  )
  const takeover = took.find(({ client }) => client === 'B')
  return [
    last && actBeat(howTaken(trace, last), last),
    crash && beat(dropped ? 'crashes' : 'crashes.idle', crash, { item: dropped?.item ?? null }),
    unheard && actBeat('unheard', unheard),
    takeover && takeover.id !== reclaimed?.again.id ? actBeat('takes-over', takeover) : undefined,
    claim && replyBeat('reclaims', claim, { client: reclaimed.again.client, item: reclaimed.again.item }),
    isDrained(trace) ? tallyBeat(trace) : undefined,
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const claims = repeatsOf(actsOf(trace, TOOK)).map(({ again: { id, item } }): Annotation => ({
    key: 'mark.claimed',
    values: { item },
    tone: 'warning',
    event: id,
  }))
  const handled = actsOf(trace, HANDLED)
  const dropped = droppedByA(trace)
  const saved = dropped && crashOf(trace, 'A') && firstActs(handled).get(dropped.item)
  const marks = [
    ...onceMarks(
      handled.filter((act) => act !== saved),
      violations,
    ),
    ...claims,
  ]
  if (!saved) return marks
  return [{ key: 'mark.saved', values: { item: saved.item }, tone: 'warning', event: saved.id }, ...marks]
}

export const scenario: Scenario<Name> = {
  id: 'message-queue',
  related: ['delay-queue', 'idempotency', 'pubsub-patterns', 'persistence'],
  params,
  variants: {
    pubsub: { ignores: ['claimIdleMs'], plan: (values) => plan(CHANNEL, values) },
    list: { ignores: ['claimIdleMs'], plan: (values) => plan(LIST, values) },
    'stream-group': { plan: (values) => plan(STREAM, values, values.claimIdleMs) },
  },
  check: ({ trace }) => {
    // With no consumer left, a job that is not handled may still be waiting for one.
    if (!isDrained(trace)) return { violations: [], evidence: [needs(false, 'no-consumer')] }
    return given(
      [needs(droppedByA(trace), 'idle-crash')],
      atLeastOnce(trace, actsOf(trace, SENT), actsOf(trace, HANDLED)),
    )
  },
  madeProgress: ({ trace, params: { messages } }) => firstActs(actsOf(trace, HANDLED)).size === messages,
  metrics: ({ trace, violations }) => ({
    sent: trace.facts(SENT).length,
    lost: isDrained(trace) ? violations.length : null,
    duplicates: repeatsOf(actsOf(trace, HANDLED)).length,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, HANDLED)) },
  restartable: ['A'],
  text: { en, zh },
}

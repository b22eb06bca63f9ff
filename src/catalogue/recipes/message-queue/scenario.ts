import type { Actor } from '../../../scenario/actor.ts'
import { actsOf, atLeastOnce, firstActs, repeatsOf } from '../../../scenario/checkers/once.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { actMilestones } from '../../parts/once-story.ts'
import { Backlog } from './backlog.ts'
import {
  BETWEEN_SENDS_MS,
  BLOCK_MS,
  FIRST_SEND_MS,
  groupMember,
  popper,
  produce,
  subscriber,
  type Consumer,
} from './queues.ts'
import { annotations, story } from './story.ts'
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

function* onShift(actor: Actor, consumer: Program, fromMs: number, untilMs: number): Program {
  yield* sleep(fromMs)
  actor.background(consumer)
  yield* sleep(untilMs - fromMs)
}

function plan(send: readonly string[], consume: Consumer, given: Params<Name>, recoveryMs = 0): Plan {
  const { messages, workMs, crashAtMs, replaceAfterMs } = given
  const replacedMs = crashAtMs + replaceAfterMs
  const lastSendMs = FIRST_SEND_MS + (messages - 1) * BETWEEN_SENDS_MS
  // Time enough for B to handle every job alone, so that a job left over is lost and not just late.
  const untilMs = Math.max(lastSendMs, replacedMs, crashAtMs + recoveryMs) + BLOCK_MS + messages * workMs
  const backlog = new Backlog()
  function* replacement(actor: Actor): Program {
    yield* onShift(actor, consume(backlog.watching(actor), given), replacedMs, untilMs + BLOCK_MS)
    yield* backlog.overtime(actor, messages * workMs, send[0] === 'XADD')
  }
  return {
    topology: singleNode(),
    clients: {
      producer: (actor) => backlog.producing(actor, produce(backlog.watching(actor), send, messages)),
      A: (actor) => onShift(actor, consume(backlog.watching(actor), given), 0, untilMs),
      B: replacement,
    },
    faults: [{ atMs: crashAtMs, kind: 'crash', target: 'A' }],
    usesRareCommands: true,
    limitMs: untilMs + SLACK_MS,
  }
}

export const scenario: Scenario<Name> = {
  id: 'message-queue',
  related: ['delay-queue', 'idempotency', 'pubsub-patterns', 'persistence'],
  params,
  variants: {
    pubsub: { ignores: ['claimIdleMs'], plan: (given) => plan(['PUBLISH', 'jobs'], subscriber, given) },
    list: { ignores: ['claimIdleMs'], plan: (given) => plan(['LPUSH', 'jobs'], popper, given) },
    'stream-group': {
      plan: (given) => plan(['XADD', 'jobs', '*', 'job'], groupMember, given, given.claimIdleMs),
    },
  },
  violations: ({ trace }) => atLeastOnce(actsOf(trace, 'sent'), actsOf(trace, 'handled')),
  madeProgress: ({ trace, params: { messages } }) => firstActs(actsOf(trace, 'handled')).size === messages,
  metrics: ({ trace, violations }) => ({
    sent: trace.facts('sent').length,
    lost: violations.length,
    duplicates: repeatsOf(actsOf(trace, 'handled')).length,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, 'handled')) },
  unfair: ['crash'],
  text: { en, zh },
}

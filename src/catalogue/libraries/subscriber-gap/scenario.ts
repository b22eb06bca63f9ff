import { exchangesOf, type Exchange } from '../../../own-code/exchanges.ts'
import { CONNECTED, DISCONNECTED } from '../../../own-code/facts.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario } from '../../../scenario/scenario.ts'
import type { FactOf } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finished, hasReturned, notesOf, type Noted } from '../notes.ts'
import { variantOf, type Edit, type Staging } from '../variants.ts'
import text from './program.ts?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  gapMs: { default: 600, min: 1, max: 20_000, unit: 'ms' },
  messages: { default: 8, min: 3, max: 80, unit: 'count' },
} as const
type Name = keyof typeof params

/** Halfway between the second message and the third. */
const CUT_MS = 750

const staging: Staging<Name> = {
  text,
  outline: {
    title: en.title,
    topology: { kind: 'single', config: { appendonly: 'yes', appendfsync: 'always' } },
    params: { messages: params.messages.default },
    clients: ['producer', 'follower'],
    limitMs: 30_000,
  },
  // After a reset alone, ioredis would be back in 50 ms.
  faults: ({ gapMs }) => [
    { kind: 'reset', target: 'follower', atMs: CUT_MS },
    { kind: 'partition', nodes: ['follower'], atMs: CUT_MS },
    { kind: 'heal', atMs: CUT_MS + gapMs },
  ],
}

const ON_A_STREAM: Edit[] = [
  ["redis.publish('orders', String(order))", "redis.xadd('orders', '*', 'order', order)"],
  ['follower({ servers, note }', 'follower({ servers, params, note }'],
  [
    `  // After it reconnects, ioredis subscribes again by itself.
  redis.on('message', (_channel, order) => note('received', Number(order)))
  await redis.subscribe('orders')
`,
    `  // Each read names the last entry seen. After it reconnects, ioredis sends that read again.
  for (let lastId = '0', order = 0; order < params.messages; ) {
    const streams = await redis.xread('BLOCK', 0, 'STREAMS', 'orders', lastId)
    for (const [id, fields] of streams![0]![1]) {
      lastId = id
      order = Number(fields[1])
      note('received', order)
    }
  }
`,
  ],
]

interface Message {
  readonly sent: Noted
  readonly exchange: Exchange
  readonly received?: Noted
  /** It can no longer come: a later one has, or Redis had nobody to give it to. Any other may only be late. */
  readonly isMissed: boolean
  /** The follower's connection that had broken, and was not yet replaced, when it was sent. */
  readonly gap?: FactOf<typeof DISCONNECTED>
}

function ofFollower<Fact extends { lane: string }>(facts: readonly Fact[]): Fact[] {
  return facts.filter(({ lane }) => lane === 'follower')
}

function messagesOf(trace: Trace): Message[] {
  const arrivals = notesOf(trace, 'received')
  const exchanges = [...exchangesOf(trace).values()].filter(({ request }) => request.lane === 'producer')
  const [opened, closed] = [ofFollower(trace.facts(CONNECTED)), ofFollower(trace.facts(DISCONNECTED))]
  return notesOf(trace, 'sent').map((sent) => {
    const exchange = exchanges.findLast(({ request }) => request.id < sent.id)!
    const received = arrivals.find(({ number }) => number === sent.number)
    const isMissed = !received && (isUnheard(exchange) || arrivals.some(({ number }) => number > sent.number))
    const connection = opened.findLast(({ id }) => id < exchange.request.id)?.detail.number
    const gap = closed.find(({ id, detail }) => detail.number === connection && id < exchange.request.id)
    return { sent, exchange, received, isMissed, gap }
  })
}

function isUnheard({ request, reply }: Exchange): boolean {
  return request.command === 'PUBLISH' && reply?.value === '0'
}

function check({ trace }: Run): Ruling {
  const messages = messagesOf(trace)
  return {
    violations: messages
      .filter(({ isMissed }) => isMissed)
      .map(({ sent, exchange }) => ({
        kind: 'missed',
        atUs: sent.atUs,
        events: [exchange.request.id, sent.id],
        values: { number: sent.number },
      })),
    evidence: [
      finished(trace, 'producer'),
      needs(
        messages.every(({ received }) => received),
        'unknown.undelivered',
      ),
      needs(
        messages.some(({ gap }) => gap),
        'unknown.no-gap',
      ),
    ],
  }
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const messages = messagesOf(trace)
  const told = messages.find(({ isMissed }) => isMissed) ?? messages.find(({ gap }) => gap)
  if (!told) return []
  const { sent, exchange, received, gap } = told
  const { number } = sent
  const key = isUnheard(exchange) ? 'unheard' : exchange.request.command === 'XADD' ? 'stored' : 'published'
  const back = gap && ofFollower(trace.facts(CONNECTED)).find(({ id }) => id > gap.id)
  const next = notesOf(trace, 'received').find((each) => each.number > number)
  return [
    beat(key, sent, { number }, [exchange.request]),
    back && beat('reconnects', back),
    received
      ? beat('catches-up', received, { number })
      : next && beat('skips', next, { number, next: next.number }),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'subscriber-gap',
  related: ['message-queue', 'pubsub-patterns', 'client-side-cache', 'resend-twice'],
  params,
  variants: { pubsub: variantOf(staging), stream: variantOf(staging, { edits: ON_A_STREAM }) },
  check,
  madeProgress: ({ trace, params: { messages } }) =>
    hasReturned(trace, 'producer') && notesOf(trace, 'received').some(({ number }) => number === messages),
  metrics: ({ trace, violations }) => ({
    sent: notesOf(trace, 'sent').length,
    received: new Set(notesOf(trace, 'received').map(({ number }) => number)).size,
    missed: violations.length,
  }),
  story,
  annotations: ({ violations: [first] }): Annotation[] =>
    first ? [{ key: 'mark.missed', tone: 'violation', event: first.events[0]! }] : [],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones(trace) {
      const first = messagesOf(trace).find(({ gap }) => gap)
      const back = first && ofFollower(trace.facts(CONNECTED)).find(({ id }) => id > first.gap!.id)
      return [
        ...(first ? [{ name: 'sent in the gap', atUs: first.sent.atUs }] : []),
        ...(back ? [{ name: 'reconnected', atUs: back.atUs }] : []),
      ]
    },
  },
  text: { en, zh },
}

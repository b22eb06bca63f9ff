import type { Exchange } from '../../../own-code/exchanges.ts'
import { isAnswered, isResent, orphansOf, type Orphan } from '../../../own-code/story/commands.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finished, hasReturned, notesOf } from '../notes.ts'
import { variantOf, type Edit, type Staging } from '../variants.ts'
import text from './program.ts?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  payments: { default: 3, min: 2, max: 20, unit: 'count' },
  replyLagMs: { default: 300, min: 1, max: 5000, unit: 'ms' },
  resetAfterMs: { default: 150, min: 1, max: 5000, unit: 'ms' },
} as const
type Name = keyof typeof params

const SECOND_PAYMENT_MS = 1000
const LINK = { kind: 'lag', from: 'redis1', to: 'shop' } as const

const staging: Staging<Name> = {
  text,
  outline: {
    title: en.title,
    topology: { kind: 'single', config: { appendonly: 'yes', appendfsync: 'always' } },
    params: { payments: params.payments.default },
    clients: ['shop'],
    limitMs: 30_000,
  },
  // The lag keeps the reply on its way for long enough that the reset meets it on any seed, and on any machine.
  faults: ({ replyLagMs, resetAfterMs }) => [
    { ...LINK, delayMs: replyLagMs, atMs: SECOND_PAYMENT_MS - 200 },
    { kind: 'reset', target: 'shop', atMs: SECOND_PAYMENT_MS + resetAfterMs },
    { ...LINK, delayMs: 0, atMs: SECOND_PAYMENT_MS + resetAfterMs },
  ],
}

const WITH_REQUEST_ID: Edit[] = [
  [
    'async function shop(',
    `// One script, so that no fault can come between marking the id and counting it.
const COUNT_ONCE = \`
  if not redis.call('SET', KEYS[2], 1, 'NX', 'EX', 86400) then return 0 end
  return redis.call('INCR', KEYS[1])\`

async function shop(`,
  ],
  ["redis.incr('payments')", "redis.eval(COUNT_ONCE, 2, 'payments', `seen:${payment}`)"],
]

/**
 * The payments that were sent again although Redis had run them. A real trace has no reply that was lost, so the proof is
 * the later reply: a count beyond the payment's own number, or 0 for an id that is known.
 */
function repeatsOf(trace: Trace): (Orphan & { again: Exchange; number: number })[] {
  const begun = notesOf(trace, 'paying')
  return orphansOf(trace).flatMap((orphan) => {
    const { exchange, again } = orphan
    if (exchange.request.lane !== 'shop' || !again || !isAnswered(again) || again.reply!.reply !== 'integer')
      return []
    const { number } = begun.findLast(({ id }) => id < exchange.request.id)!
    const answer = Number(again.reply!.value)
    return answer === 0 || answer > number ? [{ ...orphan, again, number }] : []
  })
}

function check({ trace }: Run): Ruling {
  const [counted] = notesOf(trace, 'counted')
  const [begun, paid] = [notesOf(trace, 'paying').length, notesOf(trace, 'paid').length]
  const kind =
    counted && (counted.number > begun ? 'too-many' : counted.number < paid ? 'too-few' : undefined)
  return {
    violations: kind ? [{ kind, atUs: counted.atUs, events: [counted.id], values: { begun } }] : [],
    evidence: [
      finished(trace, 'shop'),
      needs(counted, 'unknown.no-count'),
      needs(repeatsOf(trace).length > 0, 'unknown.no-repeat'),
    ],
  }
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [repeat] = repeatsOf(trace)
  const [counted] = notesOf(trace, 'counted')
  const tally = counted && beat('tally', counted)
  if (!repeat) return [tally]
  const { exchange, closed, again, number } = repeat
  const values = { number, command: exchange.request.command, answer: again.reply!.value }
  const first = exchange.reply?.reply === 'integer' ? exchange.reply : undefined
  return [
    first && beat('ran', first, { ...values, answer: first.value }, [exchange.request]),
    beat('reply-lost', closed, values),
    beat('resent', again.request, values),
    beat(values.answer === '0' ? 'recognised' : 'ran-again', again.reply!, values),
    tally,
  ]
}

export const scenario: Scenario<Name> = {
  id: 'resend-twice',
  related: ['idempotency', 'counter', 'frozen-master', 'offline-queue'],
  params,
  variants: { default: variantOf(staging), 'request-id': variantOf(staging, { edits: WITH_REQUEST_ID }) },
  check,
  madeProgress: ({ trace }) => hasReturned(trace, 'shop'),
  metrics: ({ trace }) => ({
    paid: notesOf(trace, 'paid').length,
    counted: notesOf(trace, 'counted')[0]?.number ?? null,
    resent: orphansOf(trace).filter(isResent).length,
  }),
  story,
  annotations: ({ trace }) =>
    repeatsOf(trace).map(({ again }): Annotation => ({
      key: 'mark.again',
      tone: 'warning',
      event: again.request.id,
    })),
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones: (trace) =>
      repeatsOf(trace).map(({ again }) => ({ name: 'resent', atUs: again.request.atUs })),
  },
  text: { en, zh },
}

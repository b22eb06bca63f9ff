import { isArray, isError, isOk, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import type { Annotation, Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  amount: { default: 30, min: 1, max: 50, unit: 'count' },
  hasDecimals: { default: 1, min: 0, max: 1, unit: 'switch' },
} as const
type Name = keyof typeof params

const AUDIT = factType<{ ann: number; bob: number; cat: number; total: number }>('audit')
/** `error` is empty if the payment went through. */
const TRANSFER = factType<{ to: string; error: string }>('transfer')

type Transfer = (redis: RedisClient, from: string, to: string, amount: number) => Program<Reply>

const MOVE = `redis.call('DECRBY', KEYS[1], ARGV[1])
return redis.call('INCRBY', KEYS[2], ARGV[1])`

const CHECK_THEN_MOVE = `for _, key in ipairs(KEYS) do
  if not string.match(redis.call('GET', key) or '', '^%-?%d+$') then
    return redis.error_reply('REFUSED ' .. key .. ' is not a whole number')
  end
end
${MOVE}`

function* inScript(redis: RedisClient, from: string, to: string, amount: number): Program<Reply> {
  return yield* redis.call('EVAL', MOVE, 2, from, to, amount)
}

function* checkedFirst(redis: RedisClient, from: string, to: string, amount: number): Program<Reply> {
  return yield* redis.call('EVAL', CHECK_THEN_MOVE, 2, from, to, amount)
}

function* inTransaction(redis: RedisClient, from: string, to: string, amount: number): Program<Reply> {
  const replies = yield* redis.pipeline([
    ['MULTI'],
    ['DECRBY', from, amount],
    ['INCRBY', to, amount],
    ['EXEC'],
  ])
  const results = replies.at(-1)!
  // EXEC succeeds, and has each command's error among its results.
  return isArray(results) ? (results.find(isError) ?? results) : results
}

function* audit({ redis, note }: Actor): Program {
  const balances = yield* redis.call('MGET', 'ann', 'bob', 'cat')
  if (!isArray(balances)) return
  const [ann = 0, bob = 0, cat = 0] = balances.map(Number)
  note(AUDIT, { ann, bob, cat, total: ann + bob + cat })
}

function* payBoth(actor: Actor, transfer: Transfer, amount: number, hasDecimals: boolean): Program {
  const { redis, note } = actor
  if (!isOk(yield* redis.call('MSET', 'ann', 100, 'bob', 50, 'cat', hasDecimals ? '50.00' : 50))) return
  yield* audit(actor)
  for (const to of ['bob', 'cat']) {
    yield* sleep(2)
    const reply = yield* transfer(redis, 'ann', to, amount)
    note(TRANSFER, { to, error: isError(reply) ? reply.error : '' })
  }
  yield* sleep(2)
}

const CLIENT = 'bank'

/** What a payment's error means. With no connection, it may or may not have been made. */
function endingOf(error: string): 'paid' | 'unanswered' | 'refused' | 'failed' {
  if (error === '') return 'paid'
  if (error.startsWith('IOERR')) return 'unanswered'
  return error.startsWith('REFUSED') ? 'refused' : 'failed'
}

function totalUnchanged(trace: Trace): Ruling {
  const [opening, closing] = trace.facts(AUDIT)
  const rejected = trace
    .facts(TRANSFER)
    .find(({ detail }) => ['refused', 'failed'].includes(endingOf(detail.error)))
  const evidence = [needs(closing, 'unknown.unaudited'), needs(rejected, 'unknown.no-error')] as const
  if (!opening || !closing || opening.detail.total === closing.detail.total)
    return { violations: [], evidence }
  const values = { before: opening.detail.total, after: closing.detail.total }
  return {
    violations: [{ kind: 'total-changed', atUs: closing.atUs, events: [opening.id, closing.id], values }],
    evidence,
  }
}

function tripBefore(trace: Trace, id: number): RoundTrip | undefined {
  return roundTrips(trace, CLIENT).findLast(({ reply }) => reply.id < id)
}

function story({ trace, violations: [changed] }: JudgedRun): (Beat | undefined)[] {
  const audits = trace.facts(AUDIT)
  const transfers = trace.facts(TRANSFER).map((fact) => {
    // A script's error ends with its digest and line.
    const error = fact.detail.error.replace(/ script: .*/, '')
    const key = endingOf(error)
    const trip = key === 'unanswered' ? undefined : tripBefore(trace, fact.id)
    return beat(key, fact, { to: fact.detail.to, error }, trip ? [trip.request, trip.reply] : [])
  })
  const told = audits.map((audit, index) => {
    const { ann, bob, cat, total } = audit.detail
    return beat(index === 0 ? 'opening' : changed ? 'unbalanced' : 'balanced', audit, {
      ann,
      bob,
      cat,
      total,
    })
  })
  const isFinished = audits.length === 2
  return [
    ...told,
    ...transfers,
    isFinished ? undefined : { key: 'stalled', atUs: trace.data.endUs, events: [] },
  ]
}

function annotations({ violations }: JudgedRun): Annotation[] {
  return violations.map(({ events, values }) => ({
    key: 'mark.total',
    values,
    tone: 'violation',
    event: events.at(-1)!,
  }))
}

function paying(transfer: Transfer): Variant<Name> {
  return {
    plan: ({ amount, hasDecimals }) => ({
      topology: singleNode(),
      clients: { [CLIENT]: (actor) => payBoth(actor, transfer, amount, hasDecimals === 1), auditor: audit },
      observer: 'auditor',
      limitMs: 40_000,
    }),
  }
}

function countPaid(trace: Trace): number {
  return trace.facts(TRANSFER).filter(({ detail }) => detail.error === '').length
}

export const scenario: Scenario<Name> = {
  id: 'lua-no-rollback',
  related: ['oversell', 'pipelining', 'counter'],
  params,
  variants: {
    'script-error': paying(inScript),
    'multi-error': paying(inTransaction),
    'check-first': paying(checkedFirst),
  },
  check: ({ trace }) => totalUnchanged(trace),
  madeProgress: ({ trace }) => countPaid(trace) > 0 && trace.facts(AUDIT).length === 2,
  metrics: ({ trace }) => {
    const [opening, closing] = trace.facts(AUDIT)
    return {
      paid: countPaid(trace),
      failed: trace.facts(TRANSFER).length - countPaid(trace),
      missing: opening && closing ? opening.detail.total - closing.detail.total : null,
    }
  },
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: { level: 'exact' },
  unfair: ['restart:servers'],
  text: { en, zh },
}

import { integerReply, type Command, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, invalidExpireTime, untilNul } from '../../errors.ts'
import { addInt64, multiplyInt64, type Int64 } from '../../int64.ts'
import type { Item } from '../../keyspace/database.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

/** The four ways to give a time, under the names of SET's options. */
const TIME_FORMS = {
  ex: { unitMs: 1000, isFromNow: true },
  px: { unitMs: 1, isFromNow: true },
  exat: { unitMs: 1000, isFromNow: false },
  pxat: { unitMs: 1, isFromNow: false },
}
export type TimeForm = keyof typeof TIME_FORMS

const NO_KEY = -2
const NO_DEADLINE = -1
const NX_CLASH = err('NX and XX, GT or LT options at the same time are not compatible')
const GT_LT_CLASH = err('GT and LT options at the same time are not compatible')

/** A key with no deadline counts as having an endless one. */
const CONDITIONS = new Map<string, (old: Int64, next: Int64) => boolean>([
  ['nx', (old) => old === Infinity],
  ['xx', (old) => old !== Infinity],
  ['gt', (old, next) => next > old],
  ['lt', (old, next) => next < old],
])

const reads = { flags: ['readonly', 'fast'], keys } as const
const writes = { flags: ['write', 'fast'], keys } as const

export const EXPIRE_COMMANDS: readonly CommandSpec[] = [
  { name: 'expire', arity: -3, ...writes, run: (call) => expire(call, 'ex') },
  { name: 'pexpire', arity: -3, ...writes, run: (call) => expire(call, 'px') },
  { name: 'expireat', arity: -3, ...writes, run: (call) => expire(call, 'exat') },
  { name: 'pexpireat', arity: -3, ...writes, run: (call) => expire(call, 'pxat') },
  { name: 'ttl', arity: 2, ...reads, run: (call) => readDeadline(call, 'ex') },
  { name: 'pttl', arity: 2, ...reads, run: (call) => readDeadline(call, 'px') },
  { name: 'expiretime', arity: 2, ...reads, run: (call) => readDeadline(call, 'exat') },
  { name: 'pexpiretime', arity: 2, ...reads, run: (call) => readDeadline(call, 'pxat') },
  { name: 'persist', arity: 2, ...writes, run: persist },
]

export function isTimeForm(word: string): word is TimeForm {
  return Object.hasOwn(TIME_FORMS, word)
}

/** A time as a Unix deadline. Fails if that does not fit in 64 bits. */
export function deadlineMs(call: Call, form: TimeForm, time: Int64): Int64 {
  const { unitMs, isFromNow } = TIME_FORMS[form]
  const timeMs = multiplyInt64(time, unitMs) ?? fail(invalidExpireTime(call.spec.name))
  return addInt64(timeMs, isFromNow ? call.node.host.unixMs : 0) ?? fail(invalidExpireTime(call.spec.name))
}

function parseConditions(args: Command): string[] {
  const words = args.slice(3).map((argument) => {
    const word = keyword(argument)
    if (CONDITIONS.has(word)) return word
    return fail(err(`Unsupported option ${untilNul(argument).replace(/[\r\n]+$/, '')}`))
  })
  if (words.includes('nx') && words.some((word) => word !== 'nx')) fail(NX_CLASH)
  if (words.includes('gt') && words.includes('lt')) fail(GT_LT_CLASH)
  return words
}

function expire(call: Call, form: TimeForm): Reply {
  const conditions = parseConditions(call.args)
  const atMs = deadlineMs(call, form, integer(call.arg(2)))
  const item = call.item(call.arg(1))
  if (!item || !conditions.every((word) => CONDITIONS.get(word)!(item.expiresAtMs ?? Infinity, atMs)))
    return 0
  expireAt(call, item, atMs, call.args.slice(3))
  return 1
}

/** Gives the first key a deadline, or deletes it if that has passed. The replicas get the `conditions` too. */
export function expireAt(call: Call, item: Item, atMs: Int64, conditions: Command = []): void {
  const { db, node } = call
  const key = call.arg(1)
  // A replica keeps even a deadline that has passed: deleting is for its master to decide. So does a log's replay.
  if (atMs <= node.host.unixMs && !node.replication.upstream && call.client.role !== 'master') {
    call.spendOnFreeing(item.value.parts)
    db.delete(key)
    call.changed(key, 'del')
    call.propagateAs(['DEL', key])
  } else {
    db.setDeadline(key, item, atMs)
    call.changed(key, 'expire')
    call.propagateAs(['PEXPIREAT', key, String(atMs), ...conditions])
  }
}

function readDeadline(call: Call, form: TimeForm): Reply {
  const item = call.peek(call.arg(1))
  if (!item) return NO_KEY
  if (item.expiresAtMs === undefined) return NO_DEADLINE
  const { unitMs, isFromNow } = TIME_FORMS[form]
  const timeMs = BigInt(item.expiresAtMs) - BigInt(isFromNow ? call.node.host.unixMs : 0)
  if (timeMs < 0n) return 0
  return integerReply(unitMs === 1 ? timeMs : (timeMs + 500n) / 1000n)
}

function persist(call: Call): Reply {
  const item = call.item(call.arg(1))
  return item && removeDeadline(call, item) ? 1 : 0
}

/** False if the first key had none. */
export function removeDeadline(call: Call, item: Item): boolean {
  if (item.expiresAtMs === undefined) return false
  call.db.setDeadline(call.arg(1), item, undefined)
  call.changed(call.arg(1), 'persist')
  return true
}

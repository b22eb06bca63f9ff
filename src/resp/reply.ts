import type { Bytes } from './bytes.ts'

export type Command = readonly Bytes[]

export interface StatusReply {
  readonly status: Bytes
}

export interface ErrorReply {
  readonly error: Bytes
}

/**
 * A map's items are its keys and values in turn. The last three types are never sent: `inProtocol` turns `pairs` into a
 * flat array or an array of pairs, `keyed` into an array of pairs or a map, and `written` into its items as they are.
 */
export interface AggregateReply {
  readonly type: 'map' | 'set' | 'push' | 'pairs' | 'keyed' | 'written'
  readonly items: readonly Reply[]
}

/** What RESP3 has a type for, and RESP2 does not. */
export type TypedReply =
  | AggregateReply
  | { readonly type: 'double' | 'big-number'; readonly text: Bytes }
  | { readonly type: 'verbatim'; readonly format: Bytes; readonly text: Bytes }
  | { readonly type: 'boolean'; readonly isTrue: boolean }
  | { readonly type: 'null' }

/**
 * A RESP value, as plain data so that it crosses to a worker. A string is a bulk string and `null` the nil bulk.
 * An integer is a `number` whenever it is a safe integer, so equal replies are deeply equal.
 */
export type Reply =
  | null
  | Bytes
  | number
  | bigint
  | StatusReply
  | ErrorReply
  | { readonly nilArray: true }
  | readonly Reply[]
  | TypedReply

export const OK: StatusReply = { status: 'OK' }
export const NIL_ARRAY: Reply = { nilArray: true }
/** What RESP3 sends for both `null` and `NIL_ARRAY`. */
export const NULL: TypedReply = { type: 'null' }

export function mapReply(items: readonly Reply[]): AggregateReply {
  return { type: 'map', items }
}

/** A map of an object's fields, in their order. */
export function fieldsReply(fields: Readonly<Record<string, Reply>>): AggregateReply {
  return mapReply(Object.entries(fields).flat())
}

export function setReply(items: readonly Reply[]): AggregateReply {
  return { type: 'set', items }
}

export function pushReply(items: readonly Reply[]): AggregateReply {
  return { type: 'push', items }
}

/** Members and their scores or values in turn, which RESP3 sends two by two. */
export function pairsReply(items: readonly Reply[]): AggregateReply {
  return { type: 'pairs', items }
}

export function doubleReply(text: Bytes): TypedReply {
  return { type: 'double', text }
}

/** Text for people to read, which redis-cli prints without quotes. */
export function verbatimReply(text: Bytes): TypedReply {
  return { type: 'verbatim', format: 'txt', text }
}

export function integerReply(value: bigint): number | bigint {
  const near = Number(value)
  return Number.isSafeInteger(near) ? near : value
}

export function isArray(reply: Reply | undefined): reply is readonly Reply[] {
  return Array.isArray(reply)
}

export function isTyped(reply: Reply | undefined): reply is TypedReply {
  return typeof reply === 'object' && reply !== null && 'type' in reply
}

export function isPush(reply: Reply | undefined): reply is AggregateReply & { readonly type: 'push' } {
  return isTyped(reply) && reply.type === 'push'
}

/** What an array, a map, a set or a push holds. */
export function itemsOf(reply: Reply | undefined): readonly Reply[] | undefined {
  if (isArray(reply)) return reply
  return isTyped(reply) && 'items' in reply ? reply.items : undefined
}

export function isError(reply: unknown): reply is ErrorReply {
  return typeof reply === 'object' && reply !== null && !Array.isArray(reply) && 'error' in reply
}

export function isStatus(reply: unknown): reply is StatusReply {
  return typeof reply === 'object' && reply !== null && 'status' in reply
}

export function isOk(reply: Reply | undefined): boolean {
  return isStatus(reply) && reply.status === 'OK'
}

import type { Bytes } from './bytes.ts'

export type Command = readonly Bytes[]

export interface StatusReply {
  readonly status: Bytes
}

export interface ErrorReply {
  readonly error: Bytes
}

/**
 * A RESP2 value, as plain data so that it crosses to a worker. A string is a bulk string and `null` the nil bulk.
 * An integer is a `number` whenever it is a safe integer, so equal replies are deeply equal.
 */
export type Reply =
  null | Bytes | number | bigint | StatusReply | ErrorReply | { readonly nilArray: true } | readonly Reply[]

export const OK: StatusReply = { status: 'OK' }
export const NIL_ARRAY: Reply = { nilArray: true }

export function integerReply(value: bigint): number | bigint {
  const near = Number(value)
  return Number.isSafeInteger(near) ? near : value
}

export function isArray(reply: Reply | undefined): reply is readonly Reply[] {
  return Array.isArray(reply)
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

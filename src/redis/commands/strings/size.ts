import type { Call } from '../../call.ts'
import { err, fail, notModelled } from '../../errors.ts'
import { MAX_STRING_BYTES } from '../../values/string.ts'

const LIMIT = `${MAX_STRING_BYTES / 2 ** 20} MB`
const PAST_REDIS_LIMIT = err('string exceeds maximum allowed size (proto-max-bulk-len)')
const PAST_OWN_LIMIT = notModelled(`a string longer than ${LIMIT}`)

/** For the `differs` of a command that can make a string of any length out of a few bytes. */
export const SIZE_DIFFERENCE = `Refuses to make a string longer than ${LIMIT}.`

/** A replica takes whatever its master took. */
export function redisLimitBytes({ client, node }: Call): number {
  return client.role === 'master' ? Infinity : node.config['proto-max-bulk-len']
}

export function checkOwnLimit(length: number): void {
  if (length > MAX_STRING_BYTES) fail(PAST_OWN_LIMIT)
}

export function checkBothLimits(call: Call, length: number): void {
  if (length > redisLimitBytes(call)) fail(PAST_REDIS_LIMIT)
  checkOwnLimit(length)
}

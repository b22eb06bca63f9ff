import type { Bytes } from '../../resp/bytes.ts'
import { integerReply, type Reply } from '../../resp/reply.ts'
import { untilNul } from '../errors.ts'

const INT64_LIMIT = 2 ** 63
const INT64_MAX = 2n ** 63n - 1n

export function oneLine(text: Bytes): Bytes {
  return untilNul(text).replace(/[\r\n]/g, ' ')
}

/** C leaves the cast of a number that does not fit to the processor: arm64 gives the nearest, x86-64 the least. */
function castToInteger(number: number, saturates: boolean): Reply {
  if (Math.abs(number) < INT64_LIMIT) return integerReply(BigInt(number))
  if (saturates && Number.isNaN(number)) return 0
  return saturates && number > 0 ? INT64_MAX : -INT64_MAX - 1n
}

/** Rebuilds a script's reply from the flat list that flatten.lua makes of it. */
export function replyFrom(flat: readonly Reply[], saturates: boolean): Reply {
  let at = 0
  function next(): Reply {
    const item = flat[at++]!
    if (!Array.isArray(item)) return item
    if (item[0] === '*') return Array.from({ length: item[1] as number }, next)
    const [mark, text] = item as [string, Bytes]
    if (mark === '+') return { status: oneLine(text) }
    if (mark === '-') return { error: oneLine(untilNul(text).replace(/[\r\n]+$/, '')) }
    return castToInteger(Number(text.replace('inf', 'Infinity')), saturates)
  }
  return next()
}

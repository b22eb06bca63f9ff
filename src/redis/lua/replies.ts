// Replies on their way into and out of Lua. The engine carries only RESP2's types, so the others travel as marked lists.
import type { Bytes } from '../../resp/bytes.ts'
import {
  doubleReply,
  integerReply,
  isArray,
  isTyped,
  mapReply,
  setReply,
  type Reply,
} from '../../resp/reply.ts'
import { untilNul } from '../errors.ts'
import type { ScriptHost } from './load.ts'

const INT64_LIMIT = 2 ** 63
const INT64_MAX = 2n ** 63n - 1n
const FORMAT_LENGTH = 3

export function oneLine(text: Bytes): Bytes {
  return untilNul(text).replace(/[\r\n]/g, ' ')
}

/** C leaves the cast of a number that does not fit to the processor: arm64 gives the nearest, x86-64 the least. */
function castToInteger(number: number, saturates: boolean): Reply {
  if (Math.abs(number) < INT64_LIMIT) return integerReply(BigInt(number))
  if (saturates && Number.isNaN(number)) return 0
  return saturates && number > 0 ? INT64_MAX : -INT64_MAX - 1n
}

/** A RESP3 reply for `unmark` in library.lua. Every list begins with the name of its type. */
export function marked(reply: Reply): Reply {
  if (isArray(reply)) return ['array', ...reply.map(marked)]
  if (!isTyped(reply)) return reply
  if ('items' in reply) return [reply.type, ...reply.items.map(marked)]
  if (reply.type === 'boolean') return [reply.type, Number(reply.isTrue)]
  if (reply.type === 'verbatim') return [reply.type, reply.text, reply.format]
  return reply.type === 'null' ? [reply.type] : [reply.type, reply.text]
}

/** Rebuilds a script's reply from the flat list that flatten.lua makes of it. */
export function replyFrom(flat: readonly Reply[], { protocol, isArm }: ScriptHost): Reply {
  let at = 0
  function next(): Reply {
    const item = flat[at++]!
    if (!isArray(item)) return item
    const [mark, text, format] = item as readonly [string, Bytes, Bytes]
    const items = (): Reply[] => Array.from({ length: item[1] as number }, next)
    switch (mark) {
      case '*':
        return items()
      case '%':
        return mapReply(items())
      case '~':
        return setReply(items())
      case '+':
        return { status: oneLine(text) }
      case '-':
        return { error: oneLine(untilNul(text).replace(/[\r\n]+$/, '')) }
      case ',':
        return doubleReply(text)
      case '(':
        return { type: 'big-number', text: text.replace(/[\r\n]/g, ' ') }
      case '=':
        return {
          type: 'verbatim',
          format: untilNul(format).padEnd(FORMAT_LENGTH).slice(0, FORMAT_LENGTH),
          text,
        }
      case '#':
        if (protocol === 3) return { type: 'boolean', isTrue: text === 'true' }
        return text === 'true' ? 1 : null
      default:
        return castToInteger(Number(text.replace('inf', 'Infinity')), isArm)
    }
  }
  return next()
}

import type { Bytes } from '../../../resp/bytes.ts'
import { err, fail, untilNul } from '../../errors.ts'
import { parseInt64 } from '../../int64.ts'
import { MAX_ID, MAX_ID_PART, streamId, type StreamId } from '../../values/stream-id.ts'

const MAX_ID_BYTES = 127
const INVALID_ID = err('Invalid stream ID specified as stream command argument')
const INVALID_START = err('invalid start ID for the interval')
const INVALID_END = err('invalid end ID for the interval')

/** `string2ull`: a plain negative number is refused, but any other spelling that `strtoull` takes is let through. */
function parsePart(text: Bytes): bigint | undefined {
  const plain = parseInt64(text)
  if (plain !== undefined) return plain < 0 ? undefined : BigInt(plain)
  const [, sign, digits] = /^[ \t-\r]*([+-]?)(\d+)$/.exec(text) ?? []
  if (digits === undefined || BigInt(digits) > MAX_ID_PART) return undefined
  return BigInt.asUintN(64, sign === '-' ? -BigInt(digits) : BigInt(digits))
}

export function parseId(argument: Bytes, missingSequence = 0n): StreamId | undefined {
  if (argument.length > MAX_ID_BYTES) return undefined
  const text = untilNul(argument)
  const dash = text.indexOf('-')
  const ms = parsePart(dash < 0 ? text : text.slice(0, dash))
  const sequence = dash < 0 ? missingSequence : parsePart(text.slice(dash + 1))
  return ms === undefined || sequence === undefined ? undefined : streamId(ms, sequence)
}

export function strictId(argument: Bytes, missingSequence = 0n): StreamId {
  return parseId(argument, missingSequence) ?? fail(INVALID_ID)
}

/** Also takes `-` and `+`. */
export function idOrExtreme(argument: Bytes, missingSequence = 0n): StreamId {
  const text = untilNul(argument)
  return text === '-' ? 0n : text === '+' ? MAX_ID : strictId(argument, missingSequence)
}

/** The first id within an interval. A `(` excludes the one given. */
export function intervalStart(argument: Bytes): StreamId {
  if (!argument.startsWith('(')) return idOrExtreme(argument)
  const id = strictId(argument.slice(1))
  return id === MAX_ID ? fail(INVALID_START) : id + 1n
}

export function intervalEnd(argument: Bytes): StreamId {
  if (!argument.startsWith('(')) return idOrExtreme(argument, MAX_ID_PART)
  const id = strictId(argument.slice(1), MAX_ID_PART)
  return id === 0n ? fail(INVALID_END) : id - 1n
}

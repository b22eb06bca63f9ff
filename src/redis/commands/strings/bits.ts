import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { integer, integerBetween, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX } from '../../errors.ts'
import { MAX_STRING_BYTES, StringValue } from '../../values/string.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const BAD_OFFSET = err('bit offset is not an integer or out of range')
const BAD_BIT = err('bit is not an integer or out of range')

export const BIT_COMMANDS: readonly CommandSpec[] = [
  { name: 'setbit', arity: 4, flags: ['write', 'denyoom'], keys, run: setBit },
  { name: 'getbit', arity: 3, flags: ['readonly'], keys, run: getBit },
  { name: 'bitcount', arity: -2, flags: ['readonly'], keys, run: bitCount },
]

/** Given a field's `width`, `#n` means the start of the nth such field. */
export function parseBitOffset(argument: Bytes, width?: number): number {
  const isInFields = width !== undefined && argument.startsWith('#')
  const given = integer(isInFields ? argument.slice(1) : argument, BAD_OFFSET)
  // Redis multiplies in 64 bits, and judges what is left.
  const offset = isInFields ? BigInt.asIntN(64, BigInt(given) * BigInt(width)) : given
  return offset >= 0 && offset < MAX_STRING_BYTES * 8 ? Number(offset) : fail(BAD_OFFSET)
}

/** The string at the first key, created or padded so that it has `lastBit`. */
export function growBitmap(call: Call, lastBit: number): { bitmap: StringValue; hasGrown: boolean } {
  let bitmap = call.value(call.arg(1), StringValue)
  if (!bitmap) call.put(call.arg(1), (bitmap = new StringValue()))
  const length = Math.floor(lastBit / 8) + 1
  call.spendOnBytes(length - bitmap.length)
  return { bitmap, hasGrown: bitmap.grow(length) }
}

function setBit(call: Call): Reply {
  const offset = parseBitOffset(call.arg(2))
  const bit = integerBetween(call.arg(3), 0, 1, BAD_BIT)
  const { bitmap, hasGrown } = growBitmap(call, offset)
  const old = bitmap.bitAt(offset)
  bitmap.setBit(offset, bit)
  if (hasGrown || bit !== old) call.changed(call.arg(1), 'setbit')
  return old
}

function getBit(call: Call): Reply {
  const offset = parseBitOffset(call.arg(2))
  return call.value(call.arg(1), StringValue)?.bitAt(offset) ?? 0
}

function bitCount(call: Call): Reply {
  const { args } = call
  const bitmap = call.value(call.arg(1), StringValue)
  if (!bitmap) return 0
  if (args.length === 2) return countOnes(call, bitmap, 0, bitmap.length * 8)
  if (args.length !== 4 && args.length !== 5) return SYNTAX

  const start = integer(call.arg(2))
  const end = integer(call.arg(3))
  if (start < 0 && end < 0 && start > end) return 0
  const unit = keyword(args[4] ?? 'byte')
  if (unit !== 'byte' && unit !== 'bit') return SYNTAX
  const unitBits = unit === 'byte' ? 8 : 1
  const units = (bitmap.length * 8) / unitBits
  const place = (index: number): number => (index < 0 ? Math.max(0, units + index) : index)
  const last = Math.min(place(Number(end)), units - 1)
  return countOnes(call, bitmap, place(Number(start)) * unitBits, (last + 1) * unitBits)
}

/** From bit `start` up to, but not including, bit `end`. */
function countOnes(call: Call, bitmap: StringValue, start: number, end: number): number {
  let ones = 0
  for (let offset = start; offset < end;) {
    if (offset % 8 !== 0 || offset + 8 > end) ones += bitmap.bitAt(offset++)
    else {
      for (let byte = bitmap.byteAt(offset / 8); byte !== 0; byte &= byte - 1) ones++
      offset += 8
    }
  }
  call.spendOnBytes((end - start) / 8)
  return ones
}

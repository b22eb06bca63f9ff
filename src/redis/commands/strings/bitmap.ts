import type { Bytes } from '../../../resp/bytes.ts'
import { integer } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail } from '../../errors.ts'
import { StringValue } from '../../values/string.ts'
import { checkOwnLimit, redisLimitBytes } from './size.ts'

const BAD_OFFSET = err('bit offset is not an integer or out of range')

/** Given a field's `width`, `#n` means the start of the nth such field. */
export function parseBitOffset(call: Call, argument: Bytes, width?: number): number {
  const isInFields = width !== undefined && argument.startsWith('#')
  const given = integer(isInFields ? argument.slice(1) : argument, BAD_OFFSET)
  // Redis multiplies in 64 bits, and judges what is left.
  const offset = isInFields ? BigInt.asIntN(64, BigInt(given) * BigInt(width)) : given
  return offset >= 0 && offset < redisLimitBytes(call) * 8 ? Number(offset) : fail(BAD_OFFSET)
}

/** Edits the string at the first key, created or padded so that it has `lastBit`. `edit` says if that is a change. */
export function editBitmap(
  call: Call,
  lastBit: number,
  edit: (bitmap: StringValue, hasGrown: boolean) => boolean,
): void {
  const { db, node } = call
  const key = call.arg(1)
  const old = call.value(key, StringValue)
  const length = Math.floor(lastBit / 8) + 1
  checkOwnLimit(length)
  call.spendOnBytes(length - (old?.length ?? 0))
  const wasRaw = old?.encoding === 'raw'
  const bitmap = old ?? call.put(key, new StringValue(new Uint8Array(length)))
  bitmap.editable()
  bitmap.isBitmap = true
  const hasGrown = !old || old.grow(length)
  if (edit(bitmap, hasGrown)) call.changed(key, 'setbit')
  // Redis keeps the padding and the new encoding, yet tells no replica or watcher.
  else if (hasGrown || !wasRaw) node.keyspace.measure(db, key, db.items.get(key))
}

import type { Bytes } from '../../../resp/bytes.ts'
import { OK, type Reply } from '../../../resp/reply.ts'
import { integer } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, NO_SUCH_KEY } from '../../errors.ts'
import { ListValue } from '../../values/list.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const OUT_OF_RANGE = err('index out of range')

export const INDEX_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'llen',
    arity: 2,
    flags: ['readonly', 'fast'],
    keys,
    run: (call) => call.value(call.arg(1), ListValue)?.size ?? 0,
  },
  { name: 'lindex', arity: 3, flags: ['readonly'], keys, run: elementAt },
  { name: 'lset', arity: 4, flags: ['write', 'denyoom'], keys, run: replace },
  { name: 'lrange', arity: 4, flags: ['readonly'], keys, run: range },
  { name: 'ltrim', arity: 4, flags: ['write'], keys, run: trim },
]

/** A negative index counts from the right. Undefined if it lies outside the list. */
function parseIndex(argument: Bytes, { size }: ListValue): number | undefined {
  const index = Number(integer(argument))
  if (index < -size || index >= size) return undefined
  return index < 0 ? size + index : index
}

/** The list, if any, and the part of it that the arguments cover: from `start` up to, but not including, `stop`. */
function findRange(call: Call): { list: ListValue; start: number; stop: number } | undefined {
  const first = Number(integer(call.arg(2)))
  const last = Number(integer(call.arg(3)))
  const list = call.value(call.arg(1), ListValue)
  if (!list) return undefined
  const start = Math.max(first < 0 ? list.size + first : first, 0)
  const stop = Math.min((last < 0 ? list.size + last : last) + 1, list.size)
  return start < stop ? { list, start, stop } : { list, start: 0, stop: 0 }
}

function elementAt(call: Call): Reply {
  const list = call.value(call.arg(1), ListValue)
  if (!list) return null
  const index = parseIndex(call.arg(2), list)
  return index === undefined ? null : list.slice(index, index + 1)[0]!
}

function replace(call: Call): Reply {
  const list = call.value(call.arg(1), ListValue) ?? fail(NO_SUCH_KEY)
  list.replace(parseIndex(call.arg(2), list) ?? fail(OUT_OF_RANGE), call.arg(3))
  call.changed(call.arg(1), 'lset')
  return OK
}

function range(call: Call): Reply {
  const found = findRange(call)
  if (!found) return []
  call.spendOnElements(found.stop - found.start)
  return found.list.slice(found.start, found.stop)
}

function trim(call: Call): Reply {
  const found = findRange(call)
  if (!found) return OK
  const { list, start, stop } = found
  const { size, parts } = list
  list.pop('right', size - stop)
  list.pop('left', start)
  // Redis frees whole chunks without reading them.
  call.spendOnElements(parts - list.parts)
  call.countChanges(size - list.size)
  call.changed(call.arg(1), 'ltrim')
  // A trim that cuts nothing is still an event and still spoils a WATCH, but replicas do not hear of it.
  if (list.size === size) call.propagateAs()
  return OK
}

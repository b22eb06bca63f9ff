import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { integerBetween } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, NOT_POSITIVE, SYNTAX } from '../../errors.ts'
import { SetValue } from '../../values/set.ts'
import { distinctPicks } from '../random-picks.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'
import { setOf } from './algebra.ts'
import { MEMBER_FORM } from './members.ts'

/** When this many times more go than stay, Redis builds a new set of those that stay, which may be an intset again. */
const REBUILD_RATIO = 5

export const POP_COMMANDS: readonly CommandSpec[] = [
  { name: 'spop', arity: -2, flags: ['write', 'fast'], keys, run: pop },
]

function pop(call: Call): Reply {
  if (call.args.length > 3) fail(SYNTAX)
  const key = call.arg(1)
  const count = call.args.length === 3 ? integerBetween(call.arg(2), 0, Infinity, NOT_POSITIVE) : undefined
  const set = call.value(key, SetValue)
  if (!set || count === 0) return count === undefined ? null : []
  const preferred = (call.origin === 'script' ? undefined : call.node.follows?.pops.shift()) ?? []
  if (count !== undefined && count >= set.size) return popAll(call, key, set)

  const taken = takeSome(call, set, count ?? 1, preferred)
  if (!set.isEmpty && set.size * REBUILD_RATIO <= taken.length) call.live(key)!.value = setOf(call, set)
  call.countChanges(taken.length)
  call.changed(key, 'spop')
  // A replica's own picks would differ, so it is told which members went.
  for (const member of taken) call.node.effects.add(call.db.index, ['SREM', key, member])
  call.propagateAs()
  return count === undefined ? taken[0]! : taken
}

function popAll(call: Call, key: Bytes, set: SetValue): Reply {
  const all = [...setOf(call, set)]
  call.notify(key, 'spop')
  call.db.delete(key)
  call.countChanges(all.length)
  call.changed(key, 'del')
  call.propagateAs(['DEL', key])
  return all
}

/** First the members that a real server took, where the node follows one, and then random ones. */
function takeSome(call: Call, set: SetValue, count: number, preferred: readonly Bytes[]): Bytes[] {
  const taken: Bytes[] = []
  for (const member of preferred) if (taken.length < count && set.delete(member)) taken.push(member)
  const picked = distinctPicks<Bytes>(set, count - taken.length, call.node.host.random, MEMBER_FORM)
  for (const member of picked) set.delete(member)
  call.spendOnElements(count)
  return taken.concat(picked)
}

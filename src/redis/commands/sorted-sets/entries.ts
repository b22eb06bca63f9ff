import type { Bytes } from '../../../resp/bytes.ts'
import { doubleReply, pairsReply, type Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import type { KeyEvent } from '../../keyspace/notifications.ts'
import { formatDouble } from '../../numbers/double.ts'
import { fitsListpack, SortedSetValue, type Scored } from '../../values/sorted-set.ts'

export function showScore(score: number | undefined): Reply {
  return score === undefined ? null : doubleReply(formatDouble(score))
}

export function showEntry({ member, score }: Scored): Reply[] {
  return [member, showScore(score)]
}

export function showEntries(entries: readonly Scored[], withScores: boolean): Reply {
  const shown: Reply[] = []
  for (const { member, score } of entries) {
    shown.push(member)
    if (withScores) shown.push(showScore(score))
  }
  return withScores ? pairsReply(shown) : shown
}

/** Replaces a key with these entries, and returns their number. Unless told otherwise, they start in their final encoding. */
export function storeEntries(
  call: Call,
  key: Bytes,
  entries: readonly Scored[],
  event: KeyEvent,
  startsPacked = fitsListpack(entries.length, longestBytes(entries), call.node.config),
): number {
  const { config, keyspace } = call.node
  const set = new SortedSetValue(keyspace.hashSeed, startsPacked ? 'listpack' : 'skiplist')
  for (const { member, score } of entries) set.set(member, score, config)
  call.spendOnElements(entries.length)
  call.store(key, set, event)
  return set.size
}

function longestBytes(entries: readonly Scored[]): number {
  return entries.reduce((longest, { member }) => Math.max(longest, member.length), 0)
}

/** Removes entries of the set at a key, and returns their number. */
export function removeEntries(
  call: Call,
  key: Bytes,
  set: SortedSetValue,
  entries: readonly Pick<Scored, 'member'>[],
  event: KeyEvent,
): number {
  let removed = 0
  for (const { member } of entries) if (set.delete(member)) removed++
  call.spendOnElements(entries.length)
  call.countChanges(removed)
  if (removed > 0) call.changed(key, event)
  return removed
}

import type { Bytes } from '../../resp/bytes.ts'

export interface Scored {
  readonly member: Bytes
  readonly score: number
}

interface Branch extends Scored {
  size: number
  low: Tree
  high: Tree
}

/** A weight-balanced tree, ordered by score and then by member. Its sizes give ranks in logarithmic time. */
export type Tree = Branch | undefined

// The only whole numbers for which one rotation, single or double, always restores the balance (Hirai and Yamamoto).
const MAX_IMBALANCE = 3
const DOUBLE_ROTATION_RATIO = 2

const sizeOf = (tree: Tree): number => tree?.size ?? 0
const weightOf = (tree: Tree): number => sizeOf(tree) + 1

export function precedes(one: Scored, other: Scored): boolean {
  return one.score < other.score || (one.score === other.score && one.member < other.member)
}

function join(low: Tree, top: Branch, high: Tree): Branch {
  top.low = low
  top.high = high
  top.size = sizeOf(low) + 1 + sizeOf(high)
  return top
}

/** Joins two sides that were in balance before one of them gained or lost an entry. */
function balance(low: Tree, top: Branch, high: Tree): Branch {
  if (high && weightOf(high) > MAX_IMBALANCE * weightOf(low)) {
    const { low: inner, high: outer } = high
    if (!inner || weightOf(inner) < DOUBLE_ROTATION_RATIO * weightOf(outer))
      return join(join(low, top, inner), high, outer)
    return join(join(low, top, inner.low), inner, join(inner.high, high, outer))
  }
  if (low && weightOf(low) > MAX_IMBALANCE * weightOf(high)) {
    const { low: outer, high: inner } = low
    if (!inner || weightOf(inner) < DOUBLE_ROTATION_RATIO * weightOf(outer))
      return join(outer, low, join(inner, top, high))
    return join(join(outer, low, inner.low), inner, join(inner.high, top, high))
  }
  return join(low, top, high)
}

export function insert(tree: Tree, entry: Scored): Tree {
  if (!tree) return { member: entry.member, score: entry.score, size: 1, low: undefined, high: undefined }
  return precedes(entry, tree)
    ? balance(insert(tree.low, entry), tree, tree.high)
    : balance(tree.low, tree, insert(tree.high, entry))
}

export function remove(tree: Tree, entry: Scored): Tree {
  if (!tree) return undefined
  const { low, high } = tree
  if (tree.member !== entry.member)
    return precedes(entry, tree)
      ? balance(remove(low, entry), tree, high)
      : balance(low, tree, remove(high, entry))
  if (!low || !high) return low ?? high
  let next = high
  while (next.low) next = next.low
  return balance(low, next, remove(high, next))
}

/** How many entries pass a test that holds up to some place in the order, and not after it. */
export function countWhile(tree: Tree, passes: (entry: Scored) => boolean): number {
  let count = 0
  while (tree) {
    const isPassed = passes(tree)
    if (isPassed) count += weightOf(tree.low)
    tree = isPassed ? tree.high : tree.low
  }
  return count
}

/** The entries in order, or in reverse, after the first `skipped`: up to `limit`, and for as long as they pass. */
export function takeWhile(
  tree: Tree,
  skipped: number,
  isReversed: boolean,
  limit: number,
  passes?: (entry: Scored) => boolean,
): Scored[] {
  const taken: Scored[] = []
  const pending: Branch[] = []
  while (taken.length < limit) {
    while (tree) {
      const near: Tree = isReversed ? tree.high : tree.low
      if (skipped <= sizeOf(near)) {
        pending.push(tree)
        tree = near
      } else {
        skipped -= weightOf(near)
        tree = isReversed ? tree.low : tree.high
      }
    }
    const next = pending.pop()
    if (!next || (passes && !passes(next))) break
    taken.push(next)
    tree = isReversed ? next.low : next.high
  }
  return taken
}

/** The rank must exist. */
export function entryAt(tree: Tree, rank: number): Scored {
  const below = sizeOf(tree!.low)
  if (rank === below) return tree!
  return rank < below ? entryAt(tree!.low, rank) : entryAt(tree!.high, rank - below - 1)
}

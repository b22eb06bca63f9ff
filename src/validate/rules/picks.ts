// Rules for replies that give a part of a collection. Each has the model list the whole, and holds both replies to it.
import { isArray, type Command, type Reply } from '../../resp/reply.ts'
import { groupsOf, isSame, type Context, type Rule } from './rule.ts'

const DEFAULT_SCAN_COUNT = 10
const ALL_AT_ONCE = ['COUNT', '2147483647']

/** Whether each is in the pool, and no more often than there. */
function isPartOf(part: readonly string[], pool: readonly string[]): boolean {
  const left = new Map<string, number>()
  for (const item of pool) left.set(item, (left.get(item) ?? 0) + 1)
  return part.every((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item)! >= 0)
}

/** `key [count [option]]`. A negative count allows repeats, and the option puts its value after each pick. */
export function randomPicks(listAll: (key: string, isPaired: boolean) => Command): Rule {
  return {
    name: 'which members are picked',
    probes: (command) => [listAll(command[1]!, command.length > 3)],
    matches(model, real, { command, probed: [all] }) {
      const [ours, theirs] = [model, real].map((reply) => (command.length > 2 ? reply : [reply]))
      if (!isArray(all) || !isArray(ours) || !isArray(theirs) || ours.length !== theirs.length) return false
      const width = command.length > 3 ? 2 : 1
      // RESP3 puts each pair in an array of its own.
      if (isArray(ours[0]) !== isArray(theirs[0])) return false
      const pool = groupsOf(all.flat(), width)
      return [ours, theirs].every((reply) => {
        const picks = groupsOf(reply.flat(), width)
        return isPartOf(command[2]?.startsWith('-') ? [...new Set(picks)] : picks, pool)
      })
    },
  }
}

/** Follows one server's scans from page to page. A scan that ends must have given all that was there throughout. */
function leavesNothingOut(
  side: 'model' | 'real',
  [from, to]: readonly [string, string],
  page: readonly string[],
  pool: readonly string[],
  scan: string,
  { owed }: Context,
): boolean {
  const nameAt = (cursor: string): string => `${side} ${cursor} ${scan}`
  const before = Number(from) === 0 ? new Set(pool) : owed.get(nameAt(from))
  // A cursor that this server did not give starts in the middle.
  if (!before) return true
  const given = new Set(page)
  const left = new Set(pool.filter((item) => before.has(item) && !given.has(item)))
  owed.delete(nameAt(from))
  if (to !== '0') owed.set(nameAt(to), left)
  return to !== '0' || left.size === 0
}

/** Where a scan is cut into pages depends on the process's hash seed. `sizeCommand` counts what it walks through. */
export function scanPages(cursorAt: number, width: number, sizeCommand: string): Rule {
  return {
    name: 'where pages are cut',
    probes: (command) => [
      [...command.with(cursorAt, '0'), ...ALL_AT_ONCE],
      [sizeCommand, ...command.slice(1, cursorAt)],
    ],
    matches(model, real, context) {
      const { command, probed } = context
      const [whole, size] = probed
      if (!isArray(whole) || !isArray(whole[1]) || !isArray(model) || !isArray(real)) return false
      const [from, pool] = [command[cursorAt]!, groupsOf(whole[1], width)]
      const scan = command.slice(0, cursorAt).join(' ').toLowerCase()
      const isRight = (side: 'model' | 'real', [to, items, ...rest]: readonly Reply[]): boolean => {
        if (typeof to !== 'string' || !/^\d+$/.test(to) || !isArray(items) || rest.length > 0) return false
        const page = groupsOf(items, width)
        return leavesNothingOut(side, [from, to], page, pool, scan, context) && isPartOf(page, pool)
      }
      if ([isRight('model', model), isRight('real', real)].includes(false)) return false
      // With fewer items than COUNT, only the table's size can end a page, and no seed changes that.
      const countAt = command.findLastIndex(
        (word, at) => at > cursorAt && (at - cursorAt) % 2 === 1 && word.toLowerCase() === 'count',
      )
      const count = countAt < 0 ? DEFAULT_SCAN_COUNT : Number(command[countAt + 1])
      return Number(size) >= count || model[0] === real[0]
    },
  }
}

interface Sort {
  /** The command without its LIMIT. */
  readonly unlimited: Command
  readonly offset: number
  readonly words: readonly string[]
  readonly by: string | undefined
  readonly isUnsorted: boolean
}

/** Reads a SORT that Redis accepted. */
function sortOf(command: Command): Sort {
  const [unlimited, words, patterns] = [command.slice(0, 2), [] as string[], [] as string[]]
  let offset = 0
  for (let at = 2; at < command.length;) {
    const word = command[at]!.toLowerCase()
    const option = command.slice(at, (at += word === 'limit' ? 3 : /^(by|get|store)$/.test(word) ? 2 : 1))
    words.push(word)
    if (word === 'limit') offset = Math.max(0, Number(option[1]))
    else unlimited.push(...option)
    if (word === 'by') patterns.push(option[1]!)
  }
  return {
    unlimited,
    offset,
    words,
    by: patterns.at(-1),
    isUnsorted: patterns.some((by) => !by.includes('*')),
  }
}

/** The rows of a whole SORT in runs that may come in any order. Empty if it has one right order. */
function tiesOf({ isUnsorted }: Sort, width: number, [all, type]: Context['probed']): string[][] {
  if (!isArray(all)) return []
  if (isUnsorted) return isSame(type ?? null, { status: 'set' }) ? [groupsOf(all, width)] : []
  const ties = new Map<Reply | undefined, string[]>()
  for (let at = 0; at < all.length; at += width + 1) {
    const weight = all[at + width]
    if (!ties.has(weight)) ties.set(weight, [])
    ties.get(weight)!.push(...groupsOf(all.slice(at, at + width), width))
  }
  return [...ties.values()]
}

/**
 * A hash table's order shows through when BY turns off the sorting of a set, and when BY with ALPHA finds equal weights.
 * LIMIT then also leaves open which of those come. Any other SORT has one right answer.
 */
export const SORT_TIES: Rule = {
  name: 'the order of an unsorted set, or of equal weights',
  probes(command) {
    const { unlimited, words, by, isUnsorted } = sortOf(command)
    if (by === undefined || words.includes('store')) return []
    if (isUnsorted) return [unlimited, ['TYPE', command[1]!]]
    if (!words.includes('alpha')) return []
    return [[...unlimited, ...(words.includes('get') ? [] : ['GET', '#']), 'GET', by]]
  },
  matches(model, real, { command, probed }) {
    if (!isArray(model) || !isArray(real) || model.length !== real.length) return false
    const sort = sortOf(command)
    const width = Math.max(1, sort.words.filter((word) => word === 'get').length)
    const ties = tiesOf(sort, width, probed)
    return [model, real].every((reply) => {
      const rows = groupsOf(reply, width)
      let skipped = sort.offset
      for (const tied of ties) {
        if (!isPartOf(rows.splice(0, Math.max(0, tied.length - skipped)), tied)) return false
        skipped = Math.max(0, skipped - tied.length)
      }
      return rows.length === 0
    })
  },
}

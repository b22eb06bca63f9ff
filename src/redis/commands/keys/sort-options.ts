import type { Bytes } from '../../../resp/bytes.ts'
import type { Command } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import { err, fail, SYNTAX, untilNul } from '../../errors.ts'

const OPERANDS = new Map([
  ['limit', 2],
  ['get', 1],
  ['by', 1],
])

export interface SortOptions {
  isDescending: boolean
  isAlpha: boolean
  /** Some BY had no `*`. */
  skipsSorting: boolean
  offset: number
  /** Negative for all. */
  count: number
  by: Bytes | undefined
  gets: Bytes[]
  destination: Bytes | undefined
}

export function parseSortOptions(args: Command, mayStore: boolean, isInCluster: boolean): SortOptions {
  const options: SortOptions = {
    isDescending: false,
    isAlpha: false,
    skipsSorting: false,
    offset: 0,
    count: -1,
    by: undefined,
    gets: [],
    destination: undefined,
  }
  for (let at = 2; at < args.length;) {
    const word = keyword(args[at++]!)
    const left = args.length - at
    if (word === 'asc' || word === 'desc') options.isDescending = word === 'desc'
    else if (word === 'alpha') options.isAlpha = true
    else if (word === 'limit' && left >= 2) {
      options.offset = Number(integer(args[at++]!))
      options.count = Number(integer(args[at++]!))
    } else if (word === 'by' && left >= 1) {
      options.by = args[at++]!
      options.skipsSorting ||= !untilNul(options.by).includes('*')
      if (isInCluster && untilNul(options.by).includes('*'))
        fail(err('BY option of SORT denied in Cluster mode.'))
    } else if (word === 'get' && left >= 1) {
      if (isInCluster) fail(err('GET option of SORT denied in Cluster mode.'))
      options.gets.push(args[at++]!)
    } else if (word === 'store' && left >= 1 && mayStore) options.destination = args[at++]!
    else fail(SYNTAX)
  }
  return options
}

/** Where the source stands, and the last STORE's destination. */
export function findSortKeys(args: Command): number[] {
  let found = [1]
  for (let at = 2; at < args.length - 1; at++) {
    const word = keyword(args[at]!)
    if (word === 'store') found = [1, at + 1]
    at += OPERANDS.get(word) ?? 0
  }
  return found
}

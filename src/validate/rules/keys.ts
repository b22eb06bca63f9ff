import { isArray, type Command } from '../../resp/reply.ts'
import {
  ANY_ORDER,
  clockReading,
  HELP,
  isSameInAnyOrder,
  RANDOM_PICKS,
  scanPage,
  type Rule,
  type Rules,
} from './rule.ts'

/** The options of a SORT that Redis accepted. */
function sortOptions(command: Command): { words: string[]; isUnsorted: boolean } {
  const words = []
  let isUnsorted = false
  for (let at = 2; at < command.length; at++) {
    const word = command[at]!.toLowerCase()
    words.push(word)
    if (word === 'by') isUnsorted ||= !command[at + 1]!.includes('*')
    at += word === 'limit' ? 2 : ['by', 'get', 'store'].includes(word) ? 1 : 0
  }
  return { words, isUnsorted }
}

/**
 * A hash table's order shows through when BY turns sorting off, and when BY with ALPHA finds equal weights. LIMIT
 * then also leaves open which elements come. Any other SORT has one right answer.
 */
const SORT_TIES: Rule = {
  name: 'unsorted or tied elements in any order',
  matches(model, real, { command }) {
    if (!isArray(model) || !isArray(real)) return false
    const { words, isUnsorted } = sortOptions(command)
    if (!isUnsorted && !(words.includes('by') && words.includes('alpha'))) return false
    if (words.includes('limit')) return model.length === real.length
    return isSameInAnyOrder(model, real, Math.max(1, words.filter((word) => word === 'get').length))
  },
}

export const KEY_RULES: Rules = {
  keys: ANY_ORDER,
  scan: scanPage(1, 1),
  randomkey: RANDOM_PICKS,
  sort: SORT_TIES,
  sort_ro: SORT_TIES,
  ttl: clockReading(1000),
  pttl: clockReading(1),
  expiretime: clockReading(1000),
  pexpiretime: clockReading(1),
  'object|idletime': clockReading(1000),
  'object|help': HELP,
}

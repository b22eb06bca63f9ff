import type { Bytes } from '../../resp/bytes.ts'
import { integerBetween, keyword } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail, SYNTAX } from '../errors.ts'

const NO_KEYS = err('numkeys should be greater than 0')
const NO_COUNT = err('count should be greater than 0')

export interface MultiPop<End> {
  readonly keys: readonly Bytes[]
  readonly end: End
  readonly count: number
}

/** `numkeys key [key ...] end [COUNT count]`, as LMPOP and ZMPOP take it. Their blocking forms read the timeout later. */
export function parseMultiPop<const End extends string>(
  { args }: Call,
  keyCountAt: number,
  ends: readonly End[],
): MultiPop<End> {
  const endAt = keyCountAt + 1 + parseKeyCount(args[keyCountAt]!)
  const word = keyword(args[endAt] ?? fail(SYNTAX))
  const end = ends.find((each) => each === word) ?? fail(SYNTAX)
  const [option, argument, extra] = args.slice(endAt + 1)
  if (option !== undefined && (keyword(option) !== 'count' || argument === undefined)) fail(SYNTAX)
  const count = argument === undefined ? 1 : integerBetween(argument, 1, Infinity, NO_COUNT)
  if (extra !== undefined) fail(SYNTAX)
  return { keys: args.slice(keyCountAt + 1, endAt), end, count }
}

export function parseKeyCount(argument: Bytes): number {
  return integerBetween(argument, 1, Infinity, NO_KEYS)
}

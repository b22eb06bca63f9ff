import type { Bytes } from '../../../resp/bytes.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, invalidExpireTime, SYNTAX } from '../../errors.ts'
import type { Int64 } from '../../int64.ts'
import { deadlineMs, isTimeForm, type TimeForm } from '../keys/expire.ts'

/** The options of SET and GETEX. */
export interface Options {
  condition?: 'nx' | 'xx'
  returnsOld?: boolean
  lifetime?: TimeForm | 'keepttl' | 'persist'
  /** The argument of a `TimeForm`. */
  time?: Bytes
}

/** An option may be repeated, but not joined by a rival. */
export function parseOptions({ args, spec }: Call): Options {
  const isSet = spec.name === 'set'
  const options: Options = {}
  for (let at = isSet ? 3 : 2; at < args.length; at++) {
    const word = keyword(args[at]!)
    if (isSet && word === 'get') options.returnsOld = true
    else if (isSet && (word === 'nx' || word === 'xx')) {
      if ((options.condition ??= word) !== word) fail(SYNTAX)
    } else if (isTimeForm(word)) {
      if ((options.lifetime ??= word) !== word) fail(SYNTAX)
      options.time = args[++at] ?? fail(SYNTAX)
    } else if (word !== (options.lifetime ??= isSet ? 'keepttl' : 'persist')) fail(SYNTAX)
  }
  return options
}

/** Undefined if the options give no time. Unlike EXPIRE's, this one must be positive. */
export function deadlineOf(call: Call, { lifetime, time }: Options): Int64 | undefined {
  if (time === undefined) return undefined
  const amount = integer(time)
  return amount > 0 ? deadlineMs(call, lifetime as TimeForm, amount) : fail(invalidExpireTime(call.spec.name))
}

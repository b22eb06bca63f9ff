import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { formatDouble } from '../../numbers/double.ts'
import { packedScore, SortedSetValue, type Scored } from '../../values/sorted-set.ts'
import { randomPicks, type PickForm } from '../random-picks.ts'
import { scanValue } from '../scan.ts'
import { FIRST_IS_KEY, type CommandSpec } from '../spec.ts'
import { ADD_COMMANDS } from './add.ts'
import { COMBINE_COMMANDS } from './combine.ts'
import { removeEntries, showScore } from './entries.ts'
import { POP_COMMANDS } from './pops.ts'
import { RANGE_COMMANDS } from './ranges.ts'

const READS = { flags: ['readonly', 'fast'], keys: FIRST_IS_KEY } as const
const PICK_FORM: PickForm<Scored> = {
  name: ({ member }) => member,
  paired: { option: 'withscores', value: ({ score }) => showScore(score) },
  isListedBackwards: true,
}

const MEMBER_COMMANDS: readonly CommandSpec[] = [
  { name: 'zcard', arity: 2, ...READS, run: (call) => open(call)?.size ?? 0 },
  { name: 'zscore', arity: 3, ...READS, run: (call) => showScore(open(call)?.score(call.arg(2))) },
  { name: 'zmscore', arity: -3, ...READS, run: scores },
  { name: 'zrank', arity: 3, ...READS, run: (call) => open(call)?.rank(call.arg(2)) ?? null },
  { name: 'zrevrank', arity: 3, ...READS, run: reversedRank },
  { name: 'zrem', arity: -3, flags: ['write', 'fast'], keys: FIRST_IS_KEY, run: remove },
  {
    name: 'zrandmember',
    arity: -2,
    flags: ['readonly'],
    keys: FIRST_IS_KEY,
    run: (call) => randomPicks(call, SortedSetValue, PICK_FORM),
  },
  { name: 'zscan', arity: -3, flags: ['readonly'], keys: FIRST_IS_KEY, run: scan },
]

function open(call: Call): SortedSetValue | undefined {
  return call.value(call.arg(1), SortedSetValue)
}

function scores(call: Call): Reply {
  const set = open(call)
  call.spendOnElements(call.args.length - 2)
  return call.args.slice(2).map((member) => showScore(set?.score(member)))
}

function reversedRank(call: Call): Reply {
  const set = open(call)
  const rank = set?.rank(call.arg(2))
  return set && rank !== undefined ? set.size - 1 - rank : null
}

function remove(call: Call): Reply {
  const set = open(call)
  const named: Pick<Scored, 'member'>[] = []
  for (let at = 2; at < call.args.length; at++) named.push({ member: call.arg(at) })
  return set ? removeEntries(call, call.arg(1), set, named, 'zrem') : 0
}

function scan(call: Call): Reply {
  let show = formatDouble
  const entriesOf = (set: SortedSetValue) => {
    if (set.encoding === 'skiplist') return set.scores
    show = packedScore
    return Array.from(set, ({ member, score }) => ({ key: member, value: score }))
  }
  return scanValue<SortedSetValue, number>(call, SortedSetValue, entriesOf, ({ key, value }) => [
    key,
    show(value),
  ])
}

export const SORTED_SET_FAMILY: readonly CommandSpec[] = [
  ...ADD_COMMANDS,
  ...MEMBER_COMMANDS,
  ...RANGE_COMMANDS,
  ...COMBINE_COMMANDS,
  ...POP_COMMANDS,
]

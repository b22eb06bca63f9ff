import { isArray, type Reply } from '../../resp/reply.ts'
import { HELP, isSame, isWithin, type Context, type Rule, type Rules } from './rule.ts'

/** Compares one part of two replies. */
type Check = (model: Reply, real: Reply, context: Context) => boolean

const ID = /^(\d+)-\d+$/

/** Two streams may get the same id on one server and different ids on the other, so each pair is kept as well. */
const pairName = (model: string, real: string): string => `${model} is ${real}`

function listOf(checkAt: (at: number, model: readonly Reply[]) => Check): Check {
  return (model, real, context) =>
    isArray(model) && isArray(real)
      ? model.length === real.length &&
        model.every((item, at) => checkAt(at, model)(item, real[at]!, context))
      : isSame(model, real)
}

const each = (check: Check): Check => listOf(() => check)

/** Equal, but for ids that XADD has paired. */
const same: Check = (model, real, context) => {
  if (typeof model !== 'string' || typeof real !== 'string') return each(same)(model, real, context)
  return model === real || context.aliases.has(pairName(model, real))
}

const clock: Check = (model, real, { slackMs }) => isWithin(model, real, Math.ceil(slackMs))
const rowsWithClockAt = (position: number): Check => each(listOf((at) => (at === position ? clock : same)))

/** Names and values in turn. */
function record(checks: Readonly<Record<string, Check>>): Check {
  const byName = new Map<Reply | undefined, Check>(Object.entries(checks))
  return listOf((at, model) => (at % 2 === 1 && byName.get(model[at - 1])) || same)
}

/** The tree's shape follows the bytes of the ids, so it is open once the clock has made any. */
const treeNodes: Check = (model, real, { aliases }) =>
  model === real || (aliases.size > 0 && typeof model === 'number' && typeof real === 'number')

/** Where XADD's id stands: after its options. */
function idArgument({ command }: Context): string | undefined {
  let at = 2
  while (/^(?:nomkstream|maxlen|minid|limit|[~=])$/i.test(command[at] ?? ''))
    at += /^nomkstream$/i.test(command[at]!) || /^[~=]$/.test(command[at + 1] ?? '') ? 1 : 2
  return command[at]
}

const ID_FROM_CLOCK: Rule = {
  name: 'id from the clock',
  matches(model, real, context) {
    if (typeof model !== 'string' || typeof real !== 'string' || idArgument(context) !== '*') return false
    const [modelMs, realMs] = [model, real].map((id) => ID.exec(id)?.[1])
    if (!modelMs || !realMs || !clock(BigInt(modelMs), BigInt(realMs), context)) return false
    context.aliases.set(model, real).set(pairName(model, real), real)
    return true
  },
}

const KNOWN_IDS: Rule = { name: 'ids that came from the clock', matches: same }

const consumerInFull = record({ 'seen-time': clock, pending: rowsWithClockAt(1) })
const groupInFull = record({ pending: rowsWithClockAt(2), consumers: each(consumerInFull) })

export const STREAM_RULES: Rules = {
  xadd: ID_FROM_CLOCK,
  xrange: KNOWN_IDS,
  xrevrange: KNOWN_IDS,
  xread: KNOWN_IDS,
  xreadgroup: KNOWN_IDS,
  xclaim: KNOWN_IDS,
  xautoclaim: KNOWN_IDS,
  xpending: {
    name: 'idle times',
    matches: (model, real, context) =>
      (context.command.length === 3 ? same : rowsWithClockAt(2))(model, real, context),
  },
  'xinfo|groups': KNOWN_IDS,
  'xinfo|consumers': { name: 'idle times', matches: each(record({ idle: clock })) },
  'xinfo|stream': {
    name: 'delivery times, and the tree of ids from the clock',
    matches: record({ 'radix-tree-nodes': treeNodes, groups: each(groupInFull) }),
  },
  'xinfo|help': HELP,
  'xgroup|help': HELP,
}

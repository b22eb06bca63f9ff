import type { Bytes } from '../../../resp/bytes.ts'
import type { Command, Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX, untilNul, wrongArity } from '../../errors.ts'
import { formatId, MAX_ID, msOf, streamId, type StreamId } from '../../values/stream-id.ts'
import { StreamValue, type Trim } from '../../values/stream.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'
import { strictId } from './ids.ts'

const TWO_STRATEGIES = err('syntax error, MAXLEN and MINID options at the same time are not compatible')
const LIMIT_WITHOUT_STRATEGY = err(
  'syntax error, LIMIT cannot be used without specifying a trimming strategy',
)
const LIMIT_WITHOUT_TILDE = err('syntax error, LIMIT cannot be used without the special ~ option')
const NO_STRATEGY = err('syntax error, XTRIM must be called with a trimming strategy')
const ZERO_ID = err('The ID specified in XADD must be greater than 0-0')
const ID_TOO_SMALL = err('The ID specified in XADD is equal or smaller than the target stream top item')
const EXHAUSTED = err('The stream has exhausted the last possible ID, unable to add more items')

// Without LIMIT, one `~` trim removes at most this much.
const DEFAULT_LIMIT_NODES = 100
const DEFAULT_LIMIT_ENTRIES = 10_000
const MAX_DEFAULT_LIMIT_ENTRIES = 1_000_000

export const ADD_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'xadd',
    arity: -5,
    flags: ['write', 'denyoom', 'fast'],
    keys,
    differs: 'When `ms-*` has no sequence number left, the error is always that the ID is too small.',
    run: add,
  },
  { name: 'xtrim', arity: -4, flags: ['write'], keys, run: trim },
]

/** What XADD was given for an id: all of it, its milliseconds, or `*`. */
type WantedId = { readonly exact: StreamId } | { readonly ms: bigint } | 'automatic'

interface Options {
  readonly trimming: Trim | undefined
  readonly thresholdAt: number
  readonly mayCreate: boolean
  readonly wanted: WantedId
  readonly idAt: number
}

function notNegative(argument: Bytes, name: string): number {
  const value = integer(argument)
  return value < 0 ? fail(err(`The ${name} argument must be >= 0.`)) : Number(value)
}

function parseWantedId(argument: Bytes): WantedId {
  const text = untilNul(argument)
  if (text === '*') return 'automatic'
  return /^[^-]*-\*$/.test(text)
    ? { ms: msOf(strictId(argument.replace('-*', '-0'))) }
    : { exact: strictId(argument) }
}

function parseOptions(call: Call, isAdd: boolean): Options {
  const { args } = call
  let keep: Trim['keep'] | undefined
  let limit: number | undefined
  let wanted: WantedId = 'automatic'
  let [isApproximate, mayCreate, thresholdAt, at] = [false, true, 0, 2]
  for (; at < args.length; at++) {
    const word = keyword(call.arg(at))
    const following = args.length - 1 - at
    if ((word === 'maxlen' || word === 'minid') && following > 0) {
      if (keep) fail(TWO_STRATEGIES)
      const sign = following > 1 ? untilNul(call.arg(at + 1)) : ''
      isApproximate = sign === '~'
      thresholdAt = at += isApproximate || sign === '=' ? 2 : 1
      keep =
        word === 'maxlen'
          ? { maxLength: notNegative(call.arg(at), 'MAXLEN') }
          : { minId: strictId(call.arg(at)) }
    } else if (word === 'limit' && following > 0) limit = notNegative(call.arg(++at), 'LIMIT')
    else if (!isAdd) fail(SYNTAX)
    else if (word === 'nomkstream') mayCreate = false
    else {
      wanted = parseWantedId(call.arg(at))
      break
    }
  }
  if (limit && !keep) fail(LIMIT_WITHOUT_STRATEGY)
  if (!isAdd && !keep) fail(NO_STRATEGY)
  const most = trimLimit(call, limit, isApproximate)
  return { trimming: keep && { keep, isApproximate, limit: most }, thresholdAt, mayCreate, wanted, idAt: at }
}

function trimLimit(call: Call, given: number | undefined, isApproximate: boolean): number {
  if (call.client.role === 'master') return Infinity
  if (!isApproximate) return given === undefined ? Infinity : fail(LIMIT_WITHOUT_TILDE)
  if (given !== undefined) return given || Infinity
  const entries = DEFAULT_LIMIT_NODES * Number(call.node.config['stream-node-max-entries'])
  return Math.min(entries || DEFAULT_LIMIT_ENTRIES, MAX_DEFAULT_LIMIT_ENTRIES)
}

function nextId(call: Call, wanted: WantedId, lastId: StreamId): StreamId {
  if (lastId === MAX_ID) fail(EXHAUSTED)
  if (wanted === 'automatic') {
    const fromClock = streamId(BigInt(call.node.host.unixMs), 0n)
    return fromClock > lastId ? fromClock : lastId + 1n
  }
  if ('exact' in wanted) return wanted.exact > lastId ? wanted.exact : fail(ID_TOO_SMALL)
  if (wanted.ms > msOf(lastId)) return streamId(wanted.ms, 0n)
  return wanted.ms === msOf(lastId + 1n) ? lastId + 1n : fail(ID_TOO_SMALL)
}

/** A replica's nodes may be cut differently, so it is told exactly where an approximate trim stopped. */
function withExactTrim(args: Command, { trimming, thresholdAt }: Options, stream: StreamValue): Command {
  if (!trimming?.isApproximate) return args
  const threshold =
    'maxLength' in trimming.keep ? String(stream.size) : formatId(stream.nodes.first?.id ?? MAX_ID)
  return args.toSpliced(thresholdAt - 1, 2, '=', threshold)
}

function applyTrim(call: Call, stream: StreamValue, trimming: Trim): number {
  const nodesBefore = stream.nodes.size
  const removed = stream.trim(trimming)
  call.spendOnElements(nodesBefore - stream.nodes.size)
  return removed
}

function add(call: Call): Reply {
  const key = call.arg(1)
  const options = parseOptions(call, true)
  const { wanted, idAt, trimming } = options
  const fields = call.args.slice(idAt + 1)
  if (fields.length === 0 || fields.length % 2 === 1) fail(wrongArity('xadd'))
  const exact = wanted !== 'automatic' && 'exact' in wanted ? wanted.exact : undefined
  if (exact === 0n) fail(ZERO_ID)
  const stream =
    call.value(key, StreamValue) ?? (options.mayCreate ? call.put(key, new StreamValue()) : undefined)
  if (!stream) return null

  const id = nextId(call, wanted, stream.lastId)
  const { config } = call.node
  const limits = {
    maxBytes: Number(config['stream-node-max-bytes']),
    maxEntries: Number(config['stream-node-max-entries']),
  }
  stream.append({ id, fields }, limits)
  call.spendOnElements(fields.length)
  const removed = trimming ? applyTrim(call, stream, trimming) : 0
  call.changed(key, 'xadd')
  if (removed > 0) call.notify(key, 'xtrim')
  const reply = formatId(id)
  call.propagateAs(
    withExactTrim(exact === undefined ? call.args.with(idAt, reply) : call.args, options, stream),
  )
  return reply
}

function trim(call: Call): number {
  const options = parseOptions(call, false)
  const stream = call.value(call.arg(1), StreamValue)
  if (!stream) return 0
  const removed = applyTrim(call, stream, options.trimming!)
  call.countChanges(removed)
  if (removed > 0) {
    call.changed(call.arg(1), 'xtrim')
    call.propagateAs(withExactTrim(call.args, options, stream))
  }
  return removed
}

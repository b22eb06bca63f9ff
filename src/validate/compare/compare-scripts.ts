import { Fifo } from '../../collections/fifo.ts'
import { summariseCommand } from '../../resp/format.ts'
import { itemsOf, type Reply } from '../../resp/reply.ts'
import type { Exchange } from '../../scenario/runtime/routes.ts'
import { printedReply } from '../../scenario/script/commands.ts'
import { repliesAsTheyCame, type ScriptReply } from '../../scenario/script/replies.ts'
import { headOf } from '../../scenario/script/script.ts'
import { formatValue } from '../../scenario/text/phrase.ts'
import { withModelAddresses } from './addresses.ts'
import type { Check, Observation, Place } from './compare.ts'
import { ReplyMatcher } from './reply-matcher.ts'
import { isSame, isSameInAnyOrder } from '../rules/rule.ts'

const MOST_DIFFERENCES = 20
const SHOWN_LENGTH = 2000
// Each of the two clocks is read in whole milliseconds.
const ROUNDING_MS = 2

type Arrival = ScriptReply & Exchange

/** A real reply is shown as it is compared, with the servers' names for their addresses. */
function arrivalsOf({ trace, exchanges, names }: Observation): Arrival[] {
  return repliesAsTheyCame(trace).map((noted, index) => {
    const { command, reply } = exchanges[index]!
    const named = names ? withModelAddresses(command, reply, names) : reply
    return { ...noted, command, reply, text: named === reply ? noted.text : printedReply(command, named) }
  })
}

/** Replies that must come in the same order. Redis serves a client's patterns in the order of a hash table. */
function streamOf({ client, line, isPush, reply }: Arrival): string {
  if (!isPush) return String(line)
  const [kind, pattern] = itemsOf(reply) as readonly string[]
  return kind === 'pmessage' ? `${client} pattern ${pattern}` : `${client} channels`
}

function byStream(arrivals: readonly Arrival[]): Map<string, Arrival[]> {
  const streams = new Map<string, Arrival[]>()
  for (const arrival of arrivals) {
    const name = streamOf(arrival)
    if (!streams.has(name)) streams.set(name, [])
    streams.get(name)!.push(arrival)
  }
  return streams
}

/** An UNSUBSCRIBE that names no channel leaves them all, in the order of a hash table. */
function leftTheSame(model: readonly Arrival[], real: readonly Arrival[]): boolean {
  if (!/^[ps]?unsubscribe$/.test(headOf(real[0]!.command, 2))) return false
  const column = (arrivals: readonly Arrival[], at: number): Reply[] =>
    arrivals.map(({ reply }) => itemsOf(reply)?.[at] ?? reply)
  // Each reply is its kind, a channel, and how many are left.
  return [isSame, isSameInAnyOrder, isSame].every((isAlike, at) =>
    isAlike(column(model, at), column(real, at)),
  )
}

/** How far the two runs' clocks have drifted. Each server ran a command between its sending and its reply. */
class Drift {
  private leastUs = 0
  private mostUs = 0

  slackMsAfter(model: Arrival, real: Arrival): number {
    const [modelFromUs, realFromUs] = [model, real].map(({ isPush, line, causeLine, sentUs, atUs }) =>
      isPush || line !== causeLine ? atUs : sentUs,
    ) as [number, number]
    this.leastUs = Math.min(this.leastUs, realFromUs - model.atUs)
    this.mostUs = Math.max(this.mostUs, real.atUs - modelFromUs)
    return Math.ceil((this.mostUs - this.leastUs) / 1000) + ROUNDING_MS
  }
}

/** Long replies are shown from a little before they part. */
function difference(model: Arrival | undefined, real: Arrival | undefined): Check {
  const { line, client, command, isPush } = (real ?? model)!
  const [one, other] = [model, real].map((arrival) => arrival?.text ?? '(no reply)') as [string, string]
  let from = 0
  if (Math.max(one.length, other.length) > SHOWN_LENGTH) {
    while (from < one.length && one[from] === other[from]) from++
    from = Math.max(0, from - 100)
  }
  const show = (text: string): string =>
    (from > 0 ? '…' : '') +
    text.slice(from, from + SHOWN_LENGTH) +
    (text.length > from + SHOWN_LENGTH ? '…' : '')
  const name = `${isPush ? 'a message for line' : 'line'} ${line} (${client}: ${summariseCommand(command)})`
  const place: Place = {
    part: isPush ? 'message' : 'reply',
    number: line,
    client,
    command: summariseCommand(command),
    modelUs: model?.atUs,
    realUs: real?.atUs,
  }
  return { name, line, model: show(one), real: show(other), agree: false, place }
}

/** Compares each client's replies. Which of two clients hears first is up to the network, and is not compared. */
export function compareScripts(model: Observation, real: Observation): Check[] {
  const [ours, theirs] = [arrivalsOf(model), arrivalsOf(real)]
  const [ourStreams, theirStreams] = [byStream(ours), byStream(theirs)]
  const unpaired = new Map<string, Fifo<Arrival>>()
  for (const [name, arrivals] of ourStreams) {
    const queue = new Fifo<Arrival>()
    unpaired.set(name, queue)
    const others = theirStreams.get(name)
    for (const arrival of others && leftTheSame(arrivals, others) ? others : arrivals) queue.push(arrival)
  }

  const matcher = new ReplyMatcher(real.names, model.probed)
  const drift = new Drift()
  const differences: [model: Arrival | undefined, real: Arrival | undefined][] = []
  for (const other of theirs) {
    const one = unpaired.get(streamOf(other))?.shift()
    if (
      !one ||
      !matcher.matches(one.client, one.command, one.reply, other.reply, drift.slackMsAfter(one, other))
    )
      differences.push([one, other])
  }
  for (const queue of unpaired.values()) for (const one of queue.drain()) differences.push([one, undefined])

  const [modelCount, realCount] = [formatValue('count', ours.length), formatValue('count', theirs.length)]
  return [
    { name: 'replies', model: modelCount, real: realCount, agree: modelCount === realCount },
    ...differences.slice(0, MOST_DIFFERENCES).map(([one, other]) => difference(one, other)),
  ]
}

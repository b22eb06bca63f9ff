import { group, greatest, sum } from 'd3-array'
import { NO_EVENT, type EventId, type MessageEvent } from '../../trace/events.ts'
import type { Stretch } from './axis.ts'

export interface Exchange {
  readonly request: MessageEvent
  readonly answer?: MessageEvent
}

/** One lane saying the same things over and over, and hearing the same answers. */
export interface Fold extends Stretch {
  readonly lane: string
  /** Each is one request to one peer, repeated. */
  readonly series: readonly (readonly Exchange[])[]
  /** The series that best stands for them all. */
  readonly typical: readonly Exchange[]
}

const LEAST_REPEATS = 4

export function messagesOf({ request, answer }: Exchange): MessageEvent[] {
  return answer ? [request, answer] : [request]
}

/** Takes messages in order of time. An answer whose request is not among them stands alone. */
export function pairUp(messages: readonly MessageEvent[]): Exchange[] {
  const exchanges = new Map<EventId, { request: MessageEvent; answer?: MessageEvent }>()
  for (const message of messages) {
    const asked = message.cause === NO_EVENT ? undefined : exchanges.get(message.cause)
    if (asked && !asked.answer) asked.answer = message
    else exchanges.set(message.id, { request: message })
  }
  return [...exchanges.values()]
}

function outcomeOf({ request, answer }: Exchange): string {
  return answer ? `${answer.fate} ${answer.text}` : request.fate
}

function splitIntoSeries(exchanges: readonly Exchange[]): Exchange[][] {
  const all: Exchange[][] = []
  const running = new Map<string, Exchange[]>()
  for (const exchange of exchanges) {
    const { lane, peer, text } = exchange.request
    const name = `${lane} ${peer} ${text}`
    const series = running.get(name)
    if (series && outcomeOf(series[0]!) === outcomeOf(exchange)) series.push(exchange)
    else {
      all.push([exchange])
      running.set(name, all.at(-1)!)
    }
  }
  return all
}

function typicalOf(series: readonly Exchange[][]): Exchange[] {
  const alike = group(series, ([first]) => `${first!.request.text} ${outcomeOf(first!)}`)
  // A round of tries opens with what the sender is after; what follows, such as undoing it, is secondary.
  const opening = [...alike.values()].filter(
    ([some]) => some![0]!.request.text === series[0]![0]!.request.text,
  )
  const commonest = greatest(opening, (each) => sum(each, ({ length }) => length))!
  return greatest(commonest, ({ length }) => length)!
}

/** Every exchange ends up either in one fold or among the singles. A lane's folds never overlap. */
export function foldRepeats(exchanges: readonly Exchange[]): { singles: Exchange[]; folds: Fold[] } {
  const singles: Exchange[] = []
  const folds: { lane: string; fromUs: number; toUs: number; series: Exchange[][] }[] = []
  const latest = new Map<string, (typeof folds)[number]>()
  for (const series of splitIntoSeries(exchanges)) {
    if (series.length < LEAST_REPEATS) {
      singles.push(...series)
      continue
    }
    const { lane, atUs: fromUs } = series[0]!.request
    const toUs = series.at(-1)!.request.atUs
    const fold = latest.get(lane)
    if (fold && fromUs <= fold.toUs) {
      fold.series.push(series)
      fold.toUs = Math.max(fold.toUs, toUs)
    } else {
      folds.push({ lane, fromUs, toUs, series: [series] })
      latest.set(lane, folds.at(-1)!)
    }
  }
  return {
    singles: singles.sort((one, other) => one.request.id - other.request.id),
    folds: folds.map((fold) => ({ ...fold, typical: typicalOf(fold.series) })),
  }
}

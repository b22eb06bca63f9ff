import { group, greatest, sum } from 'd3-array'
import { messageTopics, type Topic } from '../../../../course/topics.ts'
import { NO_EVENT, type EventId, type MessageEvent } from '../../../../trace/events.ts'
import type { Gist } from '../../../../trace/gist.ts'
import type { Trace } from '../../../../trace/trace.ts'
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
  /** Set on a band of like replies. Bands of one lane that overlap in time have different tracks. */
  readonly track?: number
}

/** Which part of its sender's life a request belongs to. No series runs from one part into the next. */
type PhaseOf = (request: MessageEvent) => number

export const LEAST_REPEATS = 4

export function messagesOf({ request, answer }: Exchange): MessageEvent[] {
  return answer ? [request, answer] : [request]
}

/** The request that a message answers, or else the message itself. */
export function requestOf(trace: Trace, message: MessageEvent): MessageEvent {
  return message.cause === NO_EVENT ? message : (trace.event(message.cause) as MessageEvent)
}

export function topicsOfMessage(trace: Trace, message: MessageEvent): Topic[] {
  return messageTopics(requestOf(trace, message))
}

/** When the last of it arrived, or was lost. */
export function endOf({ request, answer }: Exchange): number {
  return (answer ?? request).endUs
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

export function isScript({ command }: Gist): boolean {
  return command === 'EVAL' || command === 'EVAL_RO'
}

/** Between servers, numbers are offsets, terms and places in a log, which differ in every repeat. */
function essenceOf({ kind, command, reply, text }: MessageEvent, data: string): string {
  // Some of the servers' own talk has no data, and repeats when its label does.
  const said = command === '' && reply === '' ? text : data
  return kind === 'replication' || kind === 'control' ? said.replace(/\d+/g, '#') : said
}

function outcomeOf({ request, answer }: Exchange): string {
  return answer
    ? `${answer.fate} ${essenceOf(answer, `${answer.command} ${answer.reply} ${answer.value}`)}`
    : request.fate
}

/** A retry may carry a fresh token, so requests count as the same if their command, key and script are. */
export function gistOf({ request }: Exchange): string {
  const { command, key, value } = request
  return essenceOf(request, `${command} ${key} ${key === '' || isScript(request) ? value : ''}`)
}

/** What labels have in common, with an ellipsis for each word that varies. */
export function sharedTextOf(labels: readonly string[]): string {
  const texts = [...new Set(labels)].map((text) => text.split(' '))
  return greatest(texts, ({ length }) => length)!
    .map((word, index) => (texts.every((words) => words[index] === word) ? word : '…'))
    .join(' ')
    .replace(/…( …)+/g, '…')
}

function splitIntoSeries(exchanges: readonly Exchange[], phaseOf: PhaseOf): Exchange[][] {
  const all: Exchange[][] = []
  const running = new Map<string, Exchange[]>()
  for (const exchange of exchanges) {
    const { lane, peer } = exchange.request
    const name = `${lane} ${peer} ${phaseOf(exchange.request)} ${gistOf(exchange)}`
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
  const alike = group(series, ([first]) => `${gistOf(first!)} ${outcomeOf(first!)}`)
  // A round of tries opens with what the sender is after; what follows, such as undoing it, is secondary.
  const opening = [...alike.values()].filter(([some]) => gistOf(some![0]!) === gistOf(series[0]![0]!))
  const answered = opening.filter(([some]) => some![0]!.answer)
  const commonest = greatest(answered.length > 0 ? answered : opening, (each) =>
    sum(each, ({ length }) => length),
  )!
  return greatest(commonest, ({ length }) => length)!
}

/** Every exchange ends up either in one fold or among the singles. A lane's folds never overlap. */
export function foldRepeats(
  exchanges: readonly Exchange[],
  phaseOf: PhaseOf,
): { singles: Exchange[]; folds: Fold[] } {
  const singles: Exchange[] = []
  const folds: { lane: string; fromUs: number; toUs: number; series: Exchange[][] }[] = []
  const latest = new Map<string, (typeof folds)[number]>()
  for (const series of splitIntoSeries(exchanges, phaseOf)) {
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

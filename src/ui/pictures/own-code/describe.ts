import { exchangesOf } from '../../../own-code/exchanges.ts'
import { CONNECTED, DIALLED, DISCONNECTED, EXITED, FAILED, NOTED, PRINTED } from '../../../own-code/facts.ts'
import { formatPlace } from '../../../own-code/problem.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import type { EventId, TraceEvent } from '../../../trace/events.ts'
import { isFact } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { describe, type Description } from '../../panels/access/events/describe.ts'
import { turnsOf, type Connection } from './lives.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** What a user's processes report that the table of events lists. No other run has a process. */
export function listedFactsOf(trace: Trace): EventId[] {
  const turns = turnsOf(trace)
  if (turns.length === 0) return []
  const facts = [DIALLED, CONNECTED, DISCONNECTED, NOTED, PRINTED].flatMap((type) =>
    trace.facts<object>(type),
  )
  return [...turns, ...facts].map(({ id }) => id)
}

export function endingWords(
  { how, server }: Pick<Connection, 'how' | 'server'>,
  { endings }: typeof en,
): string {
  return Object.hasOwn(endings, how!) ? fill(endings[how as keyof typeof endings], { server }) : how!
}

/** Undefined for an event that reads as in any other run. */
export function describeOwn(trace: Trace, event: TraceEvent, language: Language): Description | undefined {
  const words = { en, zh }[language]
  const place = exchangesOf(trace).get(event.id)?.place
  if (place) {
    const usual = describe(event, language, String)
    const from = fill(words.sentFrom, { place: formatPlace(place) })
    return { ...usual, outcome: usual.outcome ? `${usual.outcome} · ${from}` : from }
  }
  if (event.kind === 'span') {
    // A hold that is named `lock` is no more than a hold.
    const usual = describe({ ...event, detail: { name: '' } }, language, String)
    return { ...usual, words: words.entered, code: event.detail.name }
  }
  if (event.kind !== 'fact') return undefined
  if (isFact(event, DIALLED)) return { words: fill(words.dials, event.detail) }
  if (isFact(event, CONNECTED)) return { words: fill(words.connects, event.detail) }
  if (isFact(event, DISCONNECTED)) return { words: endingWords(event.detail, words) }
  if (isFact(event, PRINTED)) return { words: words.printed, code: event.detail.text }
  if (isFact(event, NOTED))
    return { words: words.noted, code: `${event.detail.label} ${event.detail.value ?? ''}` }
  if (isFact(event, EXITED)) return { words: fill(words.turns.exited, { code: String(event.detail.code) }) }
  if (isFact(event, FAILED))
    return { words: words.turns.failed, code: event.detail.message, outcome: formatPlace(event.detail) }
  const kind = turnsOf(trace).find(({ id }) => id === event.id)?.kind
  return kind && kind !== 'crashed' ? { words: words.turns[kind] } : undefined
}

import { beat } from '../../scenario/beat.ts'
import type { Violation } from '../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Metrics } from '../../scenario/scenario.ts'
import { quotable } from '../../scenario/text/literal.ts'
import type { DetailEvent } from '../../trace/events.ts'
import type { FactOf } from '../../trace/fact.ts'
import type { Trace } from '../../trace/trace.ts'
import { CONNECTED, DISCONNECTED, EXITED, FAILED, NOTED, OVERDUE, PRINTED, STARTED } from '../facts.ts'
import { VERIFIER } from '../outline.ts'
import type { OwnSource } from '../own-source.ts'
import { commandBeats, isAnswered, isResent, orphansOf, ranTwice, workOf } from './commands.ts'
import { atMost, codeAt, commandOf, excerpt, groupsOf, shortPlace } from './words.ts'

type Closing = FactOf<typeof DISCONNECTED>

/** A stretch in which one client lost connections to one server, or could make none. */
interface Outage {
  readonly lost: Closing[]
  readonly refused: Closing[]
}

const MOST_PRINTED_LINES = 5
const MOST_MARKS = 20
const WORDS_IN_SENTENCE = 4
const MOST_SENTENCES = 40
const MOST_SENTENCE_LETTERS = 300

function isOfDataNode(trace: Trace, { detail }: FactOf<typeof CONNECTED>): boolean {
  return trace.data.lanes.some(({ name, kind }) => name === detail.server && kind === 'redis')
}

function outageBeats({ lost, refused }: Outage): Beat[] {
  const tell = (key: string, closings: Closing[]): Beat[] => {
    const [first] = closings
    if (!first) return []
    const values = {
      client: first.lane,
      server: first.detail.server,
      count: closings.length,
      untilMs: closings.at(-1)!.atUs / 1000,
    }
    return [beat(closings.length > 1 ? `${key}.many` : key, first, values)]
  }
  return [...tell('disconnected', lost), ...tell('refused', refused)]
}

/**
 * For one life of one client. A new connection is news if it ends an outage, or if it is where the work goes during
 * one. `working` has the numbers of those that carried any.
 */
function connectionBeats(
  facts: readonly (Closing | FactOf<typeof CONNECTED>)[],
  working: Set<number>,
): Beat[] {
  const outages = new Map<string, Outage>()
  const ended: Outage[] = []
  const told = new Set<string>()
  const beats: Beat[] = []
  for (const fact of facts) {
    const { server, number } = fact.detail
    const outage = outages.get(server)
    if (!('how' in fact.detail)) {
      if (outage) ended.push(outage)
      if (outages.delete(server) || (outages.size > 0 && working.has(number) && !told.has(server)))
        beats.push(beat('connected', fact, { client: fact.lane, server }))
      if (working.has(number)) told.add(server)
    } else if (fact.detail.how !== 'left') {
      const { lost, refused } = outage ?? outages.set(server, { lost: [], refused: [] }).get(server)!
      ;(fact.detail.how === 'refused' ? refused : lost).push(fact as Closing)
    }
  }
  return [...[...ended, ...outages.values()].flatMap(outageBeats), ...beats]
}

function connectionsOf(trace: Trace): Beat[] {
  const facts = [...trace.facts(CONNECTED), ...trace.facts(DISCONNECTED)]
    .filter((fact) => isOfDataNode(trace, fact))
    .sort((one, other) => one.id - other.id)
  const starts = trace.facts(STARTED)
  const lives = groupsOf(
    facts,
    (fact) => starts.findLast(({ id, lane }) => lane === fact.lane && id < fact.id)?.id,
  )
  const working = new Set(workOf(trace).map(({ sent }) => sent.connection))
  return atMost(
    12,
    'connections',
    lives.flatMap((life) => connectionBeats(life, working)),
  )
}

/** A name such as `liked` or `lock taken` is a label. One that ends as a sentence does, or is as long as one, is a sentence. */
function isSentence(label: string): boolean {
  const text = label.trim()
  const words = text.split(/\s+/).length + (text.match(/\p{Script=Han}/gu)?.length ?? 0) / 2
  return /\p{L}.*[.!?…。！？]["'”’)）]?$/su.test(text) || words >= WORDS_IN_SENTENCE
}

/** `key` is `note` or `says`. */
function foldedNotes(notes: readonly FactOf<typeof NOTED>[], key: string, mostLetters?: number): Beat[] {
  return groupsOf(notes, ({ lane, detail }) => [lane, detail.label]).flatMap((alike) => {
    const values = { client: alike[0].lane, label: excerpt(quotable(alike[0].detail.label), mostLetters) }
    if (alike.length > 3)
      return [
        beat(`${key}.many`, alike[0], { ...values, count: alike.length, untilMs: alike.at(-1)!.atUs / 1000 }),
      ]
    return alike.map((note) => {
      const { value } = note.detail
      return value === undefined
        ? beat(key, note, values)
        : beat(`${key}.value`, note, { ...values, value: excerpt(value) })
    })
  })
}

/** Sentences are the author's own telling of the run, so they get more room, and labels do not crowd them out. */
function noteBeats(trace: Trace): Beat[] {
  const notes = trace.facts(NOTED)
  const sentences = new Set(
    notes.filter(({ detail }) => isSentence(detail.label.slice(0, MOST_SENTENCE_LETTERS))),
  )
  const labels = notes.filter((note) => !sentences.has(note))
  return [
    ...atMost(MOST_SENTENCES, 'notes', foldedNotes([...sentences], 'says', MOST_SENTENCE_LETTERS)),
    ...atMost(10, 'notes', foldedNotes(labels, 'note')),
  ]
}

function holdBeat(hold: DetailEvent<'span'>): Beat {
  const values = { client: hold.lane, label: excerpt(hold.detail.name), untilMs: hold.endUs / 1000 }
  return beat(`hold.${hold.fate}`, hold, values)
}

/** The two holds of the first overlap, or else a line or two for each client and name. */
function holdBeats(trace: Trace, violations: readonly Violation[]): Beat[] {
  const overlap = violations.find(({ kind }) => kind === 'overlap')
  if (overlap) {
    const [earlier, later] = overlap.events.map((id) => trace.event(id) as DetailEvent<'span'>)
    return [holdBeat(earlier!), beat('hold.overlaps', later!, overlap.values, [earlier!])]
  }
  const beats = groupsOf(trace.all('span'), ({ lane, detail }) => [lane, detail.name]).flatMap((alike) => {
    if (alike.length <= 2) return alike.map(holdBeat)
    const { values } = holdBeat(alike.at(-1)!)
    return [beat('hold.many', alike[0], { ...values, count: alike.length })]
  })
  return atMost(6, 'holds', beats)
}

/** The last few things that were printed before the first violation, or else before the end. */
function printedBeats(trace: Trace, [first]: readonly Violation[]): Beat[] {
  const before = trace.facts(PRINTED).filter(({ id }) => id < (first?.events.at(-1) ?? Infinity))
  return groupsOf(before, ({ lane, detail }) => [lane, detail.text])
    .map((alike) => ({ last: alike.at(-1)!, count: alike.length }))
    .sort((one, other) => one.last.id - other.last.id)
    .slice(-MOST_PRINTED_LINES)
    .map(({ last, count }) =>
      beat(count > 1 ? 'printed.many' : 'printed', last, {
        client: last.lane,
        text: excerpt(last.detail.text),
        count,
      }),
    )
}

/** What an overdue function waits on: its line, and what became of the last command of that call. */
function overdueBeats(trace: Trace, source: OwnSource, overdue: FactOf<typeof OVERDUE>): Beat[] {
  const { lane, detail } = overdue
  const code = codeAt(source, detail)
  const values = { client: lane, place: shortPlace(source, detail), code: code ?? '' }
  const waits = beat(code === undefined ? 'overdue' : 'overdue.code', overdue, values)
  const last = workOf(trace).findLast(({ sent }) => detail.call !== undefined && sent.call === detail.call)
  if (!last || isAnswered(last) || trace.data.sampledFromUs !== null) return [waits]
  const { request } = last
  const isClosed = trace.facts(DISCONNECTED).some((closing) => closing.detail.number === last.sent.connection)
  const sent = { client: lane, server: request.peer, command: commandOf(last), sentMs: request.atUs / 1000 }
  return [waits, beat(isClosed ? 'overdue.dropped' : 'overdue.unanswered', overdue, sent, [request])]
}

function endBeats(trace: Trace, source: OwnSource): Beat[] {
  const failures = trace.facts(FAILED).map((failed) => {
    const { lane, detail } = failed
    const code = codeAt(source, detail)
    const values = {
      client: lane,
      place: shortPlace(source, detail),
      message: excerpt(detail.message),
      code: code ?? '',
    }
    return beat(detail.isAssertion && code !== undefined ? 'asserts' : 'fails', failed, values)
  })
  return [
    ...failures,
    ...trace
      .facts(EXITED)
      .map((exited) => beat('exits', exited, { client: exited.lane, code: exited.detail.code })),
    ...trace.facts(OVERDUE).flatMap((overdue) => overdueBeats(trace, source, overdue)),
  ]
}

/** The faults and failovers are told for every scenario, so this is only what the processes did. */
export function storyOf({ trace, violations }: JudgedRun, source: OwnSource): Beat[] {
  const verifies = trace.facts(STARTED).filter(({ lane }) => lane === VERIFIER)
  return [
    ...verifies.map((started) => beat('verifies', started)),
    ...connectionsOf(trace),
    ...commandBeats(trace),
    ...holdBeats(trace, violations),
    ...noteBeats(trace),
    ...printedBeats(trace, violations),
    ...endBeats(trace, source),
  ].sort((one, other) => one.events.at(-1)! - other.events.at(-1)!)
}

export function annotationsOf({ trace, violations }: JudgedRun): Annotation[] {
  const resent = orphansOf(trace).filter(isResent)
  return [
    ...violations.slice(0, MOST_MARKS).map(({ kind, atUs, events, values }): Annotation => {
      const mark = { key: `mark.${kind}`, tone: 'violation' } as const
      if (kind !== 'overlap') return { ...mark, event: events[0]! }
      const lanes = [...new Set(events.map((id) => trace.event(id).lane))]
      return { ...mark, lanes, fromUs: atUs, toUs: atUs + Math.round(Number(values.forMs) * 1000) }
    }),
    ...resent.slice(0, MOST_MARKS).map((orphan): Annotation => ({
      key: ranTwice(orphan) ? 'mark.twice' : 'mark.again',
      tone: 'warning',
      event: orphan.again!.request.id,
    })),
  ]
}

export function metricsOf(trace: Trace): Metrics {
  const isLost = (closing: Closing): boolean =>
    !['left', 'refused'].includes(closing.detail.how) && isOfDataNode(trace, closing)
  return {
    notes: trace.facts(NOTED).length,
    holds: trace.ids('span').length,
    lostConnections: trace.facts(DISCONNECTED).filter(isLost).length,
    resent: trace.data.sampledFromUs === null ? orphansOf(trace).filter(isResent).length : null,
  }
}

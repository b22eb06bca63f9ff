import type { Judgement } from '../scenario/judge.ts'
import { scriptReplies } from '../scenario/script/replies.ts'
import { stopsOf } from '../scenario/script/stops.ts'
import { planOf, scriptOf, type Setup } from '../scenario/setup.ts'
import { MESSAGE_KINDS, NO_EVENT, type MessageEvent } from '../trace/events.ts'
import type { Trace } from '../trace/trace.ts'

export interface ReadRun {
  readonly setup: Setup
  readonly trace: Trace
  readonly judgement: Judgement
}

type Reading = Readonly<Record<string, unknown>>

/** From 1, or from the end if negative. */
function nth<Item>(items: readonly Item[], place = 1): Item | undefined {
  return items.at(place > 0 ? place - 1 : place)
}

function msOf(us: number | undefined): number | undefined {
  return us === undefined ? undefined : us / 1000
}

function arrivalMs(message: MessageEvent | undefined): number | undefined {
  return message?.fate === 'done' ? msOf(message.endUs) : undefined
}

/** Each request with its answer, in the order sent. */
function exchangesIn(trace: Trace): Reading[] {
  const messages = MESSAGE_KINDS.flatMap((kind) => trace.all(kind)).sort((one, other) => one.id - other.id)
  const answers = new Map(messages.map((message) => [message.cause, message]))
  return messages
    .filter(({ cause }) => cause === NO_EVENT)
    .map((request) => {
      const { id, kind, lane, peer, command, key, text, atUs } = request
      const answer = answers.get(id)
      return {
        kind,
        from: lane,
        to: peer,
        command,
        key,
        text,
        reply: answer?.text,
        value: answer?.value,
        sentMs: msOf(atUs),
        arrivedMs: arrivalMs(request),
        answeredMs: arrivalMs(answer),
      }
    })
}

function linesWith({ setup, trace }: ReadRun, words: string): Reading[] {
  const lines = scriptOf(setup)!.split('\n')
  const replies = scriptReplies(trace).filter(({ isPush }) => !isPush)
  return stopsOf(planOf(setup).script!, trace)
    .filter(({ line }) => lines[line - 1]!.includes(words))
    .map(({ line, atUs }) => {
      const reply = replies.findLast((each) => each.line === line)?.text
      return { atMs: msOf(atUs), reply, value: reply?.replace(/^\((?:integer|double)\) |^"|"$/g, '') }
    })
}

/** All that a lesson may ask of a run. Times are in milliseconds. The variant is left out: no answer comes from a name. */
export function readingsOf(run: ReadRun, limits: Readonly<Record<string, number>> = {}) {
  const { setup, trace, judgement } = run
  const { verdict, madeProgress, metrics, story } = judgement
  const [violation] = judgement.violations
  let exchanges: Reading[] | undefined
  const messages = (wanted: Reading = {}): Reading[] =>
    (exchanges ??= exchangesIn(trace)).filter((exchange) =>
      Object.entries(wanted).every(([field, value]) => exchange[field] === value),
    )
  const events = (
    kind: 'fact' | 'log' | 'fault' | 'span' | 'key' | 'sweep' | 'eviction',
    name?: string,
  ): Reading[] =>
    trace
      .all(kind)
      .map(({ lane, atUs, endUs, detail }): Reading => ({
        ...detail,
        lane,
        atMs: msOf(atUs),
        endMs: msOf(endUs),
      }))
      .filter((event) => name === undefined || name === (event.name ?? event.kind ?? event.key))
  return {
    verdict,
    madeProgress,
    violation: violation && { ...violation.values, kind: violation.kind, atMs: msOf(violation.atUs) },
    metrics,
    params: setup.params,
    faults: setup.faults,
    limits,
    endMs: trace.data.endUs / 1000,
    trace,
    beat(key: string, place?: number): Reading | undefined {
      const beat = nth(
        story.filter((each) => each.key === key),
        place,
      )
      return beat && { ...beat.values, atMs: msOf(beat.atUs) }
    },
    messages,
    message: (wanted: Reading, place?: number) => nth(messages(wanted), place),
    events,
    event: (kind: Parameters<typeof events>[0], name?: string, place?: number) =>
      nth(events(kind, name), place),
    line: (words: string, place?: number) => nth(linesWith(run, words), place),
  }
}

export type Readings = ReturnType<typeof readingsOf>

/** A question as the source of a function. Only the course's own files hold questions. */
export function answererSource(question: string, readings: Readings): string {
  return `({ ${Object.keys(readings).join(', ')} }) => (${question})`
}

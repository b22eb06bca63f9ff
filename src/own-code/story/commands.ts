import { beat } from '../../scenario/beat.ts'
import type { Beat } from '../../scenario/scenario.ts'
import type { DetailEvent, MessageEvent } from '../../trace/events.ts'
import type { FactOf } from '../../trace/fact.ts'
import { countLeading, type Trace } from '../../trace/trace.ts'
import { exchangesOf, type Exchange } from '../exchanges.ts'
import { DISCONNECTED, STARTED } from '../facts.ts'
import { atMost, commandOf, excerpt, groupsOf } from './words.ts'

// What became of the clients' commands. Each beat claims only what the trace shows.

/** A command whose connection closed before its reply came. `again` is the same command, sent on a later one. */
export interface Orphan {
  readonly exchange: Exchange
  readonly closed: FactOf<typeof DISCONNECTED>
  again?: Exchange
}

/** These tell a library where to go or what to load, and it deals with them itself. */
const ROUTINE_ERRORS = ['MOVED', 'ASK', 'NOSCRIPT']
const WRITES_ANY_KEY = /^(EVAL|EVALSHA|FCALL|EXEC)$/

/** A library's greetings and pings have no key, and no line of the user's. */
export function workOf(trace: Trace): Exchange[] {
  return [...exchangesOf(trace).values()].filter(
    ({ request, sent }) =>
      request.kind === 'command' &&
      (request.key !== '' || sent.call !== undefined || request.command === 'EXEC'),
  )
}

export function isAnswered({ reply }: Exchange): boolean {
  return reply?.fate === 'done'
}

function hasRun({ reply }: Exchange): boolean {
  return (
    reply !== undefined && reply.reply !== 'error' && !(reply.reply === 'status' && reply.value === 'QUEUED')
  )
}

export function orphansOf(trace: Trace): Orphan[] {
  const closings = new Map(trace.facts(DISCONNECTED).map((fact) => [fact.detail.number, fact]))
  const starts = trace.facts(STARTED)
  const orphans: Orphan[] = []
  const waiting = new Map<string, Orphan[]>()
  for (const exchange of workOf(trace)) {
    const { request, sent } = exchange
    const life = starts.findLast(({ id, lane }) => lane === request.lane && id < request.id)?.id
    const key = `${life} ${sent.hash} ${sent.call}`
    const earlier = waiting.get(key) ?? []
    if (earlier[0] && earlier[0].closed.id < request.id) earlier.shift()!.again = exchange
    const closed = closings.get(sent.connection)
    if (!closed || isAnswered(exchange)) continue
    orphans.push({ exchange, closed })
    earlier.push(orphans.at(-1)!)
    waiting.set(key, earlier)
  }
  return orphans
}

/** Two commands with the same words are one request only if the same call of the user's asked for both. */
export function isResent({ again }: Orphan): boolean {
  return again?.sent.call !== undefined
}

export function ranTwice(orphan: Orphan): boolean {
  return isResent(orphan) && hasRun(orphan.exchange) && hasRun(orphan.again!)
}

function orphanBeat(together: readonly [Orphan, ...Orphan[]]): Beat {
  const { exchange, closed } = together.find((each) => hasRun(each.exchange)) ?? together[0]
  const { request, reply } = exchange
  const fate = hasRun(exchange) ? 'ran' : request.fate === 'lost' ? 'never-arrived' : 'no-reply'
  const values = {
    client: request.lane,
    server: request.peer,
    command: commandOf(exchange),
    count: together.length,
  }
  return beat(
    `orphan.${fate}${together.length > 1 ? '.many' : ''}`,
    // A frozen server runs the command only when it resumes.
    fate === 'ran' && reply!.id > closed.id ? reply! : closed,
    values,
    reply ? [request, reply] : [request],
  )
}

function resendBeat(together: readonly [Orphan, ...Orphan[]]): Beat {
  const orphan = together.find(ranTwice) ?? together.find(isResent) ?? together[0]
  const { exchange, again } = orphan
  const { request } = again!
  const values = {
    client: request.lane,
    server: request.peer,
    earlier: exchange.request.peer,
    command: commandOf(again!),
  }
  const twice = values.server === values.earlier ? 'twice' : 'twice-elsewhere'
  const key = ranTwice(orphan) ? twice : isResent(orphan) ? 'again' : 'alike'
  const told = beat(`resend.${key}`, request, values, [exchange.request])
  return ranTwice(orphan) ? { ...told, atUs: again!.reply!.atUs } : told
}

function errorBeats(trace: Trace): Beat[] {
  const refused = workOf(trace).filter(
    (exchange) =>
      isAnswered(exchange) &&
      exchange.reply!.reply === 'error' &&
      !ROUTINE_ERRORS.includes(exchange.reply!.value),
  )
  return groupsOf(refused, ({ request, reply }) => [request.lane, request.peer, reply!.value]).map(
    (alike) => {
      const [{ request, reply }] = alike
      const values = {
        client: request.lane,
        server: request.peer,
        command: commandOf(alike[0]),
        error: excerpt(reply!.text.replace(/^\(error\) /, '')),
        code: excerpt(reply!.value),
        count: alike.length,
        untilMs: alike.at(-1)!.reply!.atUs / 1000,
      }
      return beat(alike.length > 1 ? 'error.many' : 'error', reply!, values, [request])
    },
  )
}

/** Whether the server changed a key as it ran this command, and not as it ran the one before. */
function hasWritten(trace: Trace, { request, reply }: Exchange): boolean {
  const { atUs } = trace.data.columns
  const answers = trace.ids('command', request.peer)
  const previous = answers[countLeading(answers.length, (index) => answers[index]! < reply!.id) - 1] ?? -1
  const changes = trace.ids('key', request.peer)
  const until = (id: number): number => countLeading(changes.length, (index) => changes[index]! < id)
  return [...changes.subarray(until(previous), until(reply!.id))].some((id) => {
    const { detail } = trace.event(id) as DetailEvent<'key'>
    if (
      atUs[id]! < request.endUs ||
      !('key' in detail) ||
      ('removed' in detail && detail.removed !== 'deleted')
    )
      return false
    return detail.key === request.key || WRITES_ANY_KEY.test(request.command)
  })
}

/** The acknowledged writes that a master took after the last of its stream that this replica ever got. */
function writesLostAt(trace: Trace, promoted: DetailEvent<'node'>, master: string): Exchange[] {
  const isReceived = ({ peer, fate, endUs }: MessageEvent): boolean =>
    peer === promoted.lane && fate === 'done' && endUs <= promoted.atUs
  const lastSentUs = trace.all('replication', master).findLast(isReceived)?.atUs ?? -1
  const demoted = trace
    .all('node', master)
    .find(({ id, detail }) => id > promoted.id && detail.role === 'replica')
  return workOf(trace).filter((exchange) => {
    const { peer, endUs } = exchange.request
    const isInGap = peer === master && endUs > lastSentUs && endUs < (demoted?.atUs ?? Infinity)
    return isInGap && isAnswered(exchange) && hasWritten(trace, exchange)
  })
}

function lostWriteBeats(trace: Trace): Beat[] {
  // A sample may lack the very message that carried a write.
  if (trace.data.sampledFromUs !== null) return []
  const announced = [...trace.logs('+promoted-slave'), ...trace.logs('cluster-promoted')]
  return announced.flatMap((log) => {
    const server = log.detail.about ?? log.lane
    const states = trace.all('node', server).filter(({ atUs }) => atUs <= log.atUs)
    const last = states.findLastIndex(({ detail }) => detail.role === 'replica')
    const [earlier, promoted] = [states[last]?.detail.master, states[last + 1]]
    if (earlier === undefined || !promoted) return []
    const lost = writesLostAt(trace, promoted, earlier)
    const [first] = lost
    if (!first) return []
    const values = {
      server,
      earlier,
      count: lost.length,
      client: first.request.lane,
      command: commandOf(first),
    }
    const told = beat(lost.length > 1 ? 'lost-write.many' : 'lost-write', first.reply!, values, [
      first.request,
    ])
    return [{ ...told, atUs: Math.max(log.atUs, lost.at(-1)!.reply!.atUs) }]
  })
}

export function commandBeats(trace: Trace): Beat[] {
  const orphans = orphansOf(trace)
  const repeated = orphans.filter(({ again }) => again)
  return [
    ...atMost(8, 'commands', [
      ...groupsOf(orphans, ({ closed }) => closed.id).map(orphanBeat),
      ...groupsOf(repeated, ({ again }) => again!.sent.connection).map(resendBeat),
    ]),
    ...atMost(5, 'errors', errorBeats(trace)),
    ...lostWriteBeats(trace),
  ]
}

import type { TimedFault } from '../faults/fault.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'
import { NO_EVENT, type EventId, type MessageEvent } from '../trace/events.ts'
import type { Trace } from '../trace/trace.ts'
import { CONNECTED, DIALLED, NOTED } from './facts.ts'
import { clientsConcerned, StepCounter, type Step, type StepId } from './steps.ts'

/** What is on its way for longer than this is held up by a fault, and so it is on real processes. */
const FLIGHT_US = 1000
/** Real timing is not to be trusted with the order of things that are closer together than this. */
export const NEAR_US = 20_000
const MENDING = ['restart', 'resume', 'heal']

/** A step that a fault waits for. */
export interface Mark {
  readonly step: Step
  readonly id: StepId
  readonly nth: number
  /** It is on its way when the fault strikes, so it must not arrive sooner. */
  readonly isHeld: boolean
  /** From the step to the fault. */
  readonly delayUs: number
}

/** When to strike with the faults of one instant. With no marks, they keep their distance from the faults before. */
export interface Cue {
  readonly atMs: number
  readonly clients: readonly string[]
  readonly marks: readonly Mark[]
  /** What a node is yet to pass on to a replica when it dies: everything from the command `since` on. */
  readonly unreplicated: readonly { readonly since: StepId; readonly from: string; readonly to: string }[]
}

/** What real timing would leave to chance, as the model's run had it. */
export interface Cues {
  readonly faults: readonly Cue[]
  /** For a command that raced another client's to a server and came second, the step that it follows. */
  readonly follows: ReadonlyMap<StepId, StepId>
}

interface Taken {
  readonly step: Step
  readonly atUs: number
  /** Until then it is on its way. */
  readonly untilUs: number
  readonly message?: MessageEvent
}

type Counted = Taken & ReturnType<StepCounter['count']> & { readonly faultsBefore: number }

function isBrief({ atUs, endUs }: Pick<MessageEvent, 'atUs' | 'endUs'>): boolean {
  return endUs - atUs < FLIGHT_US
}

/** Commands as they leave, and the first answer to each as it reaches the client's machine. */
function messagesIn(trace: Trace, clients: readonly string[]): Taken[] {
  const requests = new Map<EventId, MessageEvent>()
  const messages = [...trace.all('command'), ...trace.all('lookup')].sort((one, other) => one.id - other.id)
  return messages.flatMap((message): Taken[] => {
    const { id, lane, peer, cause, command, atUs, endUs, fate } = message
    if (clients.includes(lane)) {
      requests.set(id, message)
      const step = { kind: 'send', client: lane, server: peer, command } as const
      return [{ step, atUs, untilUs: isBrief(message) ? endUs : atUs, message }]
    }
    const request = requests.get(cause)
    requests.delete(cause)
    if (!clients.includes(peer) || (!request && cause !== NO_EVENT)) return []
    if (!isBrief(message) && fate !== 'done') return []
    const ends = { client: peer, server: lane }
    const step: Step = request
      ? { kind: 'reply', ...ends, command: request.command }
      : { kind: 'push', ...ends }
    return [{ step, atUs: isBrief(message) ? atUs : endUs, untilUs: endUs, message }]
  })
}

/** A dial that a fault cuts short counts too, if its server was there to accept it. */
function opensIn(trace: Trace, faultsUs: readonly number[]): Taken[] {
  const opened = new Map(trace.facts(CONNECTED).map(({ atUs, detail }) => [detail.number, atUs]))
  const deaths = trace.all('fault').filter(({ detail }) => ['crash', 'power-cut'].includes(detail.kind))
  return trace.facts(DIALLED).flatMap(({ atUs, lane: client, detail: { number, server } }): Taken[] => {
    const wasDead = deaths.some((death) => death.lane === server && death.atUs <= atUs && atUs < death.endUs)
    const cutUs = wasDead ? undefined : faultsUs.find((us) => us > atUs && isBrief({ atUs, endUs: us }))
    const endUs = opened.get(number) ?? cutUs
    if (endUs === undefined) return []
    return [
      {
        step: { kind: 'open', client, server },
        atUs: isBrief({ atUs, endUs }) ? atUs : endUs,
        untilUs: endUs,
      },
    ]
  })
}

/** In order of time. A paused client hears nothing until it resumes. */
function stepsIn(trace: Trace, plan: Plan, faultsUs: readonly number[]): Taken[] {
  const pauses = trace.all('fault').filter(({ detail }) => detail.kind === 'pause')
  const heard = (taken: Taken): Taken => {
    const pause = pauses.find(
      ({ lane, atUs, endUs }) => lane === taken.step.client && atUs <= taken.atUs && taken.atUs < endUs,
    )
    return pause ? { ...taken, atUs: pause.endUs, untilUs: pause.endUs } : taken
  }
  const instant = (kind: 'note' | 'hold', client: string, name: string, atUs: number): Taken => ({
    step: { kind, client, name },
    atUs,
    untilUs: atUs,
  })
  return [
    ...opensIn(trace, faultsUs),
    ...messagesIn(trace, clientsOf(plan)).map(heard),
    ...trace.facts(NOTED).map(({ lane, detail, atUs }) => instant('note', lane, detail.label, atUs)),
    ...trace.all('span').map(({ lane, detail, atUs }) => instant('hold', lane, detail.name, atUs)),
  ].sort((one, other) => one.atUs - other.atUs)
}

/** What is on its way, and the last step of each client that was lately at work. */
function marksOf(steps: readonly Counted[], faultUs: number): Mark[] {
  const lasts = new Map(steps.map((taken) => [taken.step.client, taken]))
  const latestUs = steps.at(-1)?.atUs ?? 0
  const marked = steps.filter(
    (taken) =>
      taken.untilUs >= faultUs || (lasts.get(taken.step.client) === taken && latestUs - taken.atUs < NEAR_US),
  )
  return marked.map(({ step, id, nth, untilUs }) => ({
    step,
    id,
    nth,
    isHeld: untilUs >= faultUs,
    delayUs: Math.max(0, faultUs - untilUs),
  }))
}

function unreplicatedAt(trace: Trace, steps: readonly Counted[], fault: TimedFault): Cue['unreplicated'] {
  if (fault.kind !== 'crash') return []
  const faultUs = Math.round(fault.atMs * 1000)
  const from = fault.target
  return trace.all('replication', from).flatMap((write) => {
    if (write.fate !== 'lost' || write.endUs !== faultUs || !isBrief(write)) return []
    const command = steps.findLast(
      ({ message }) => message?.peer === from && message.fate === 'done' && message.endUs <= write.atUs,
    )
    return command ? [{ since: command.id, from, to: write.peer }] : []
  })
}

function racesIn(steps: readonly Counted[]): Map<StepId, StepId> {
  const replies = new Map(
    steps.filter(({ step }) => step.kind === 'reply').map((taken) => [taken.message!.cause, taken]),
  )
  const arrivals = steps
    .filter(({ step, message }) => step.kind === 'send' && message?.kind === 'command')
    .filter(({ message }) => message!.fate === 'done' && isBrief(message!))
    .sort((one, other) => one.untilUs - other.untilUs)
  const follows = new Map<StepId, StepId>()
  const lastAt = new Map<string, Counted>()
  for (const arrival of arrivals) {
    const server = arrival.message!.peer
    const rival = lastAt.get(server)
    lastAt.set(server, arrival)
    if (!rival || rival.step.client === arrival.step.client || rival.faultsBefore !== arrival.faultsBefore)
      continue
    if (arrival.untilUs - rival.untilUs > NEAR_US) continue
    // Only a reply shows that a command has run, but that to a blocking command cannot be waited for.
    const reply = replies.get(rival.message!.id)
    const isPrompt = reply?.faultsBefore === rival.faultsBefore && reply.atUs - rival.untilUs < FLIGHT_US
    follows.set(arrival.id, isPrompt ? reply.id : rival.id)
  }
  return follows
}

/**
 * A fault may have to land within 150 µs, and real timing differs by far more. So each is tied to what the clients were
 * doing when it struck in the model's run.
 */
export function cuesOf(plan: Plan, trace: Trace): Cues {
  const { faults = [] } = plan
  const timesMs = [...new Set(faults.map(({ atMs }) => atMs))].filter((atMs) => atMs > 0)
  const timesUs = timesMs.map((atMs) => Math.round(atMs * 1000))
  const taken = stepsIn(trace, plan, timesUs)
  const counter = new StepCounter(plan)
  const steps: Counted[] = []
  const cues: Cue[] = []
  const countUntil = (untilUs: number): Counted[] => {
    const first = steps.length
    for (let next = taken[first]; next && next.atUs < untilUs; next = taken[steps.length])
      steps.push({ ...next, ...counter.count(next.step), faultsBefore: cues.length })
    return steps.slice(first)
  }
  for (const [index, atMs] of timesMs.entries()) {
    const struck = faults.filter((fault) => fault.atMs === atMs)
    const clients = [...new Set(struck.flatMap((fault) => clientsConcerned(fault, plan)))]
    const before = countUntil(timesUs[index]!).filter(({ step }) => clients.includes(step.client))
    // How long an outage lasts matters more than what happens as it ends.
    const marks = struck.every(({ kind }) => MENDING.includes(kind)) ? [] : marksOf(before, timesUs[index]!)
    const unreplicated = struck.flatMap((fault) => unreplicatedAt(trace, before, fault))
    cues.push({ atMs, clients, marks, unreplicated })
    counter.startRound(clients)
  }
  countUntil(Infinity)
  return { faults: cues, follows: racesIn(steps) }
}

/** How one cue went on real processes. */
export interface Staged {
  readonly realMs: number
  /** False if a mark never came, or could not be held for long enough. */
  readonly isOnCue: boolean
}

import { CONNECTED, DIALLED, DISCONNECTED, NOTED } from '../../own-code/facts.ts'
import { VERIFIER } from '../../own-code/outline.ts'
import { NO_EVENT, type MessageEvent } from '../../trace/events.ts'
import type { EventOf, Trace } from '../../trace/trace.ts'
import { sampleOf } from '../aims.ts'

/** Of each kind of event, so many are read from the start of a stretch, and as many again from all over it. */
const MOST_EVENTS = 300
const MOST_SHAPES = 150
/** Of each shape, the first few moments and a few others are kept. */
const MOMENTS_PER_SHAPE = 3
/** Less than any message takes, so that a fault this long after a step comes before the next. */
const JUST_AFTER_US = 40
/** A client counts as recovering for this long after it has dialled, or has connected. */
const RECOVERY_US = 10_000
/** A request that is unanswered for this long is blocked, and its wait is a phase of its own. */
const BLOCKED_US = 5000

/** One phase of a client's work or of a failover, with times at which the run was in it. */
export interface Phase {
  /** The same in every run that passes through this phase, such as `A reply INCR likes`. */
  readonly shape: string
  readonly client?: string
  readonly server?: string
  /** It is part of connecting, of a handshake, or of the first work on a new connection. */
  readonly isRecovery: boolean
  /** A reply is on its way, so the server has done what the client does not yet know of. */
  readonly isReply?: boolean
  readonly timesMs: number[]
}

interface Step extends Pick<Phase, 'shape' | 'client' | 'server' | 'isReply'> {
  readonly atUs: number
  readonly isRecovery?: boolean
  /** The same for commands that were sent together, and for their replies. */
  readonly batch?: string
}

/** Numbers and ids tell one of many from another, and are no part of what they have in common. */
export function withoutNumbers(text: string): string {
  return text.replace(/-?[\da-f]*\d[\da-f.-]*/gi, '#')
}

function nameOf({ command, key, value }: MessageEvent): string {
  // A script is known by its text or hash, and a command without a key by its subcommand.
  if (command.startsWith('EVAL')) return `${command} ${value}`
  return `${command} ${withoutNumbers(key || value)}`
}

/** `sends` has each instant at which a client sent something. */
function stepsOfMessage(trace: Trace, message: MessageEvent, sends: ReadonlySet<string>): Step[] {
  const { lane, peer, atUs, endUs, reply, value } = message
  const midwayUs = (atUs + endUs) / 2
  if (reply === '') {
    const shape = `${lane} request ${nameOf(message)}`
    return [{ shape, client: lane, server: peer, atUs: midwayUs, batch: `${lane} ${peer} ${atUs}` }]
  }
  const request = message.cause === NO_EVENT ? undefined : (trace.event(message.cause) as MessageEvent)
  const name = nameOf(request ?? message)
  const outcome = `${reply} ${reply === 'error' || value === '0' ? value : ''}`
  const ends = { client: peer, server: lane }
  const batch = request && `${lane} ${peer} ${request.atUs}`
  const steps: Step[] = [
    { shape: `${peer} reply ${name} ${outcome}`, ...ends, atUs: midwayUs, batch, isReply: true },
  ]
  if (!sends.has(`${peer} ${endUs}`))
    steps.push({
      shape: `${peer} after ${name} ${outcome}`,
      ...ends,
      atUs: endUs + JUST_AFTER_US,
      batch: batch && `${batch} after`,
    })
  if (request && atUs - request.endUs > BLOCKED_US)
    steps.push({ shape: `${peer} blocked ${name}`, ...ends, atUs: (request.endUs + atUs) / 2 })
  return steps
}

function stepsOfConnections(trace: Trace): Step[] {
  return [DIALLED, CONNECTED, DISCONNECTED].flatMap((type) =>
    trace.facts<{ server: string }>(type).map(({ lane, atUs, detail: { server } }) => ({
      shape: `${lane} ${type.name} ${withoutNumbers(server)}`,
      client: lane,
      server,
      atUs: atUs + JUST_AFTER_US,
      isRecovery: true,
    })),
  )
}

/** Every event right after each of `marksUs`, where a recovery is, and a sample of the rest. */
function idsToRead(trace: Trace, ids: Uint32Array, marksUs: readonly number[]): number[] {
  const starts = marksUs.map((atUs) => trace.countBegunBy(ids, atUs - 1))
  const early = starts.flatMap((start) => [...ids.subarray(start, start + MOST_EVENTS)])
  return [...new Set([...early, ...sampleOf(ids.subarray(Math.min(...starts)), MOST_EVENTS)])]
}

function stepsOf(trace: Trace, marksUs: readonly number[]): Step[] {
  const read = <Kind extends 'command' | 'lookup' | 'span' | 'log'>(kind: Kind) =>
    idsToRead(trace, trace.ids(kind), marksUs).map((id) => trace.event(id) as EventOf<Kind>)
  const messages = [...read('command'), ...read('lookup')]
  const sends = new Set(messages.map(({ lane, atUs }) => `${lane} ${atUs}`))
  return [
    ...stepsOfConnections(trace),
    ...messages.flatMap((message) => stepsOfMessage(trace, message, sends)),
    ...read('span').flatMap(({ lane: client, atUs, endUs, detail }) => [
      { shape: `${client} enters ${withoutNumbers(detail.name)}`, client, atUs: atUs + JUST_AFTER_US },
      { shape: `${client} holds ${withoutNumbers(detail.name)}`, client, atUs: (atUs + endUs) / 2 },
    ]),
    ...sampleOf(trace.facts(NOTED), MOST_EVENTS).map(({ lane: client, atUs, detail }) => ({
      shape: `${client} notes ${withoutNumbers(detail.label)}`,
      client,
      atUs: atUs + JUST_AFTER_US,
    })),
    ...read('log').map(({ lane, atUs, detail }) => ({
      shape: detail.name,
      server: detail.about ?? lane,
      atUs: atUs + JUST_AFTER_US,
    })),
  ]
}

/** The middle of each long wait between a client's steps, in which its connections are idle or it backs off. */
function waitsBetween(steps: readonly Step[], endUs: number): Step[] {
  const nextUs = new Map<string | undefined, number>()
  return steps.toReversed().flatMap(({ shape, client, server, atUs }) => {
    const untilUs = nextUs.get(client) ?? endUs
    nextUs.set(client, atUs)
    if (client === undefined || untilUs - atUs < 2 * RECOVERY_US) return []
    return [{ shape: `wait after ${shape}`, client, server, atUs: (atUs + untilUs) / 2 }]
  })
}

/**
 * The phases that a run passed through from the first of `marksMs` on. Like steps share a phase, so that a command
 * which is sent once gets as many shots as one that is sent a thousand times.
 */
export function phasesOf(trace: Trace, marksMs: readonly number[]): Phase[] {
  const marksUs = marksMs.map((ms) => ms * 1000)
  const fromUs = Math.min(...marksUs)
  const recoversUntilUs = new Map<string | undefined, number>()
  const phases = new Map<string, Phase>()
  const batches = new Set<string>()
  const byTime = (one: Step, other: Step): number => one.atUs - other.atUs
  const steps = stepsOf(trace, marksUs).sort(byTime)
  for (const step of [...steps, ...waitsBetween(steps, trace.data.endUs)].sort(byTime)) {
    const { client, server, atUs, batch, isReply } = step
    if (client === VERIFIER || atUs <= fromUs) continue
    if (step.isRecovery) recoversUntilUs.set(client, atUs + RECOVERY_US)
    const isRecovery = atUs < (recoversUntilUs.get(client) ?? 0)
    // A handshake's pipelined commands are one step of it.
    if (isRecovery && batch && batches.size === batches.add(batch).size) continue
    const shape = isRecovery ? `${step.shape}, recovering` : step.shape
    // An attempt that fails during an outage is not the attempt that follows it.
    const key = `${shape} ${server} ${marksUs.filter((markUs) => markUs < atUs).length}`
    if (!phases.has(key)) phases.set(key, { shape, client, server, isRecovery, isReply, timesMs: [] })
    phases.get(key)!.timesMs.push(Math.round(atUs) / 1000)
  }
  return sampleOf([...phases.values()], MOST_SHAPES).map(({ timesMs, ...phase }) => ({
    ...phase,
    timesMs: [...timesMs.splice(0, MOMENTS_PER_SHAPE), ...sampleOf(timesMs.reverse(), MOMENTS_PER_SHAPE)],
  }))
}

/** How long the keys that expire were given to live. A lease is a timer too, although Redis keeps it. */
export function leasesMsOf(trace: Trace): number[] {
  return sampleOf(trace.ids('key'), MOST_EVENTS).flatMap((id) => {
    const { atUs, detail } = trace.event(id) as EventOf<'key'>
    return 'expiresAtUs' in detail && detail.expiresAtUs ? [(detail.expiresAtUs - atUs) / 1000] : []
  })
}

import { FaultState } from '../faults/fault-state.ts'
import { byTime } from '../faults/fault.ts'
import {
  kindOf,
  TARGETED_KINDS,
  type FaultKind,
  type FaultScope,
  type TargetedKind,
} from '../faults/kinds.ts'
import { lanesOf, type Plan } from '../scenario/plan.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { NO_EVENT, type EventKind, type TraceEvent } from '../trace/events.ts'
import { isMessage, type Trace } from '../trace/trace.ts'

const TELLING_KINDS: readonly EventKind[] = [
  'command',
  'query',
  'replication',
  'span',
  'fact',
  'log',
  'fault',
]
const MOST_EVENTS_OF_A_KIND = 2000
const MOST_GROUPS = 200
const MOMENTS_PER_GROUP = 6
const LEAST_HORIZON_MS = 1000

/** A stretch in which something is at stake: from an event until its lane's next step, or for as long as it lasts. */
export interface Moment {
  readonly atMs: number
  readonly untilMs: number
  readonly lanes: readonly string[]
  /** For a command or its reply, when it is halfway there. */
  readonly midwayMs?: number
}

/** What a run without added faults says about where and when to strike. Plain data. */
export interface Aims {
  /** Like events share a group, so that a thousand retries count for no more than the one that succeeds. */
  readonly moments: readonly (readonly Moment[])[]
  /** Leases, timeouts and waits. A fault tends to matter once it outlasts one of them. */
  readonly durationsMs: readonly number[]
  readonly endMs: number
  /** Those that have a process of their own. */
  readonly clients: readonly string[]
  readonly restartable: readonly string[]
  /** Those that talk to a server, a script's clients among them. */
  readonly callers: readonly string[]
  /** The data nodes that are set to persist. */
  readonly disks: readonly string[]
  /** One list for each kind of server. */
  readonly servers: readonly (readonly string[])[]
  /** The servers that the run's own faults leave down. */
  readonly down: readonly string[]
  readonly links: readonly (readonly [from: string, to: string])[]
}

export function sampleOf<Item>(items: ArrayLike<Item>, most: number): Item[] {
  const count = Math.min(most, items.length)
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!)
}

function shapeOf(trace: Trace, event: TraceEvent): string {
  if (!isMessage(event)) {
    const detail = event.detail as { name?: string; kind?: string }
    return `${event.kind} ${event.lane} ${detail.name ?? detail.kind}`
  }
  const request = event.cause === NO_EVENT ? undefined : trace.event(event.cause)
  const { command, key, value } = request && isMessage(request) ? request : event
  const script = command === 'EVAL' ? value : ''
  // A numbered key is one of many, and of a number it matters only whether it is 0.
  const outcome = event.reply === 'status' || event.reply === 'error' ? event.value : event.value === '0'
  return [
    event.lane,
    event.peer,
    command,
    script,
    /^\D*/.exec(key)![0],
    event.reply,
    event.reply && outcome,
  ].join(' ')
}

function momentsOf(trace: Trace, events: readonly TraceEvent[]): Moment[][] {
  const groups = new Map<string, Moment[]>()
  const nextRequestMs = new Map<string, number>()
  for (const event of events.toSorted((one, other) => other.id - one.id)) {
    const isAnswer = isMessage(event) && event.cause !== NO_EVENT
    const atMs = (isAnswer ? event.endUs : event.atUs) / 1000
    const actor = isAnswer ? event.peer : event.lane
    const untilMs = event.kind === 'span' ? event.endUs / 1000 : (nextRequestMs.get(actor) ?? atMs)
    if (isMessage(event) && !isAnswer) nextRequestMs.set(actor, atMs)
    const about = event.kind === 'log' ? event.detail.about : undefined
    const lanes = [event.lane, isMessage(event) ? event.peer : (about ?? event.lane)]
    const shape = shapeOf(trace, event)
    if (!groups.has(shape)) groups.set(shape, [])
    const midwayMs = event.kind === 'command' ? Math.round((event.atUs + event.endUs) / 2) / 1000 : undefined
    groups.get(shape)!.push({ atMs, untilMs, lanes, midwayMs })
  }
  return sampleOf([...groups.values()], MOST_GROUPS).map((group) =>
    sampleOf(group.reverse(), MOMENTS_PER_GROUP),
  )
}

function durationsOf(
  { scenario, variant, params }: Setup,
  plan: Plan,
  events: readonly TraceEvent[],
): number[] {
  const { ignores = [] } = scenario.variants[variant]!
  const named = Object.keys(params).filter(
    (name) => scenario.params[name]!.unit === 'ms' && !ignores.includes(name),
  )
  const all = [
    ...named.map((name) => params[name]),
    ...events.map((event) => (event.kind === 'span' ? event.detail.validMs : undefined)),
    plan.topology.sentinels?.downAfterMs,
    plan.topology.cluster?.nodeTimeoutMs,
  ]
  return [...new Set(all.map((ms = 0) => Math.ceil(ms)))].filter((ms) => ms > 0)
}

export function aimsOf(setup: Setup, trace: Trace): Aims {
  const plan = planOf(setup)
  const lanes = lanesOf(plan)
  const events = TELLING_KINDS.flatMap((kind) => sampleOf(trace.ids(kind), MOST_EVENTS_OF_A_KIND)).map((id) =>
    trace.event(id),
  )
  const clients = [...Object.keys(plan.clients), ...(plan.processes ?? [])].filter(
    (name) => name !== plan.observer,
  )
  const servers = (['redis', 'sentinel', 'member'] as const)
    .map((wanted) => lanes.filter(({ kind }) => kind === wanted).map(({ name }) => name))
    .filter((names) => names.length > 0)
  const names = [...clients, ...(plan.directedClients ?? []), ...servers.flat()]
  const state = new FaultState(lanes)
  for (const fault of (plan.faults ?? []).toSorted(byTime)) state.apply(fault)
  const links = new Map<string, [string, string]>()
  for (const event of events) {
    if (isMessage(event) && names.includes(event.lane) && names.includes(event.peer))
      links.set(`${event.lane} ${event.peer}`, [event.lane, event.peer])
  }
  const endMs = Math.max(1, Math.ceil(trace.data.endUs / 1000))
  return {
    moments: momentsOf(trace, events),
    durationsMs: [...durationsOf(setup, plan, events), Math.max(LEAST_HORIZON_MS, endMs)],
    endMs,
    clients,
    restartable: clients.filter((name) => setup.scenario.restartable?.includes(name)),
    callers: names.filter(
      (name) => !servers.flat().includes(name) && [...links.values()].some(([from]) => from === name),
    ),
    disks: plan.topology.nodes
      .filter(({ config }) => config?.appendonly === 'yes' || config?.save)
      .map(({ name }) => name),
    servers,
    down: servers.flat().filter((target) => !state.check({ kind: 'restart', target })),
    links: [...links.values()],
  }
}

/** Whom these kinds let a search strike with a fault of this kind. */
export function targetsOf(
  aims: Aims,
  kinds: readonly FaultScope[],
  kind: Exclude<FaultKind, 'lag'>,
): string[] {
  const clients =
    kind === 'reset' || kind === 'partition'
      ? aims.callers
      : kind === 'restart'
        ? aims.restartable
        : aims.clients
  const servers = kind === 'disk-full' ? aims.disks : aims.servers.flat()
  const isAlone = kind === 'partition' && servers.length === 1
  return [
    ...(kinds.includes(`${kind}:clients`) ? clients : []),
    ...(kinds.includes(`${kind}:servers`) && !isAlone ? servers : []),
  ]
}

/** The links that these kinds let a search slow down. */
export function linksOf({ links, servers }: Aims, kinds: readonly TargetedKind[]): Aims['links'] {
  const names = servers.flat()
  return links.filter((link) =>
    kinds.includes(link.every((end) => names.includes(end)) ? 'lag:servers' : 'lag:clients'),
  )
}

/** The kinds that have something to strike in this run. */
export function kindsThatApply(aims: Aims): TargetedKind[] {
  return TARGETED_KINDS.filter((each) => {
    const kind = kindOf(each)
    return (kind === 'lag' ? linksOf(aims, [each]) : targetsOf(aims, [each], kind)).length > 0
  })
}

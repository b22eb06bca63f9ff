import type { Fault, TimedFault } from '../../faults/fault.ts'
import type { DetailEvent, EventId, EventKind } from '../../trace/events.ts'
import { countLeading, type Trace } from '../../trace/trace.ts'
import { beat } from '../beat.ts'
import { LEFT_FROZEN, TIME_LIMIT } from '../runtime/ending.ts'
import type { Beat } from '../scenario.ts'

// What can happen in any run: faults, restarts, failovers and an early end. Each claims only what the trace shows.

type FaultEvent = DetailEvent<'fault'>

/** Faults that a plan gives one time to are this close on real processes. */
const SAME_MOMENT_US = 500
/** These read well with a list of names. */
const JOINED_KINDS: readonly Fault['kind'][] = ['crash', 'power-cut', 'pause', 'resume']

function kindOfLane(trace: Trace, name: string): string | undefined {
  return trace.data.lanes.find((lane) => lane.name === name)?.kind
}

/** The events of this kind that follow a fault on its lane. */
function idsAfter(trace: Trace, kind: EventKind, { id, lane }: FaultEvent): Uint32Array {
  const ids = trace.ids(kind, lane)
  return ids.subarray(countLeading(ids.length, (index) => ids[index]! <= id))
}

/** The node's announcement, in the life that this restart began, that it has loaded its disk. */
export function loadedAfter(trace: Trace, restart: FaultEvent): DetailEvent<'log'> | undefined {
  const isRestart = (id: EventId): boolean => (trace.event(id) as FaultEvent).detail.kind === 'restart'
  const nextRestart = idsAfter(trace, 'fault', restart).find(isRestart) ?? Infinity
  for (const id of idsAfter(trace, 'log', restart)) {
    if (id > nextRestart) break
    const log = trace.event(id) as DetailEvent<'log'>
    if (log.detail.name === 'loaded-from-disk') return log
  }
  return undefined
}

/** How many writes the node had applied and its disk did not keep. Only the model can see that. */
function writesLostBy(trace: Trace, restart: FaultEvent): number {
  const states = trace.ids('disk', restart.lane)
  const stateAt = (index: number): DetailEvent<'disk'> | undefined =>
    index in states ? (trace.event(states[index]!) as DetailEvent<'disk'>) : undefined
  const before = stateAt(countLeading(states.length, (index) => states[index]! < restart.id) - 1)
  const after = stateAt(countLeading(states.length, (index) => states[index]! < restart.id))
  return before && after?.atUs === restart.atUs ? before.detail.applied - after.detail.applied : 0
}

function restartBeat(trace: Trace, restart: FaultEvent): Beat {
  const node = restart.lane
  if (kindOfLane(trace, node) === 'client') return beat('run.restart-client', restart, { node })
  if (kindOfLane(trace, node) !== 'redis') return beat('run.restart', restart, { node })
  const loaded = loadedAfter(trace, restart)
  const [nextId] = idsAfter(trace, 'condition', restart)
  const next = nextId === undefined ? undefined : (trace.event(nextId) as DetailEvent<'condition'>)
  const wasCutShort = next?.detail.name === 'loading' && next.fate !== 'done'
  if (!loaded) return beat(wasCutShort ? 'run.restart' : 'run.restart-empty', restart, { node })
  const lost = writesLostBy(trace, restart)
  return beat(lost > 0 ? 'run.restart-behind' : 'run.restart-loaded', restart, { node, lost })
}

function partitionKey(trace: Trace, names: readonly string[]): string {
  const clients = names.filter((name) => kindOfLane(trace, name) === 'client')
  if (clients.length === 0) return 'run.partition'
  return clients.length === names.length ? 'run.partition-clients' : 'run.partition-mixed'
}

function healKey(trace: Trace, heal: FaultEvent): string {
  const before = trace
    .all('fault')
    .filter(({ id }) => id < heal.id)
    .map(({ detail }) => detail.kind)
  const undone = before.slice(before.lastIndexOf('heal') + 1)
  if (!undone.includes('disk-full')) return 'run.heal'
  return undone.includes('partition') || undone.includes('lag') ? 'run.heal-all' : 'run.heal-disks'
}

/** One fault, or several of one kind that struck together. */
function faultBeat(trace: Trace, together: readonly FaultEvent[]): Beat {
  const event = together.at(-1)!
  const fault = event.detail
  const names = { names: together.map(({ lane }) => lane).join(', '), count: together.length }
  const tell = (key: string, values: Beat['values']): Beat => beat(key, event, values, together.slice(0, -1))
  switch (fault.kind) {
    case 'crash':
      if (fault.isForFullDisk) return tell('run.gives-up', names)
      return tell(fault.isShutdown ? 'run.shutdown' : 'run.crash', names)
    case 'power-cut':
    case 'pause':
    case 'resume':
    case 'reset':
    case 'disk-full':
      return tell(`run.${fault.kind}`, names)
    case 'restart':
      return restartBeat(trace, event)
    case 'partition':
      return tell(partitionKey(trace, fault.nodes), {
        names: fault.nodes.join(', '),
        count: fault.nodes.length,
      })
    case 'lag':
      return tell(fault.delayMs > 0 ? 'run.lag' : 'run.no-lag', {
        from: fault.from,
        to: fault.to,
        delayMs: fault.delayMs,
      })
    case 'skew':
      return tell(
        fault.offsetMs === 0
          ? 'run.clock-right'
          : fault.offsetMs < 0
            ? 'run.clock-behind'
            : 'run.clock-ahead',
        {
          name: fault.target,
          offsetMs: Math.abs(fault.offsetMs),
        },
      )
    case 'heal':
      return tell(healKey(trace, event), {})
  }
}

function faultBeats(trace: Trace, events: readonly FaultEvent[]): Beat[] {
  const groups: FaultEvent[][] = []
  for (const event of events) {
    const first = groups.at(-1)?.[0]
    const isJoined =
      first?.detail.kind === event.detail.kind &&
      JOINED_KINDS.includes(event.detail.kind) &&
      event.atUs - first.atUs < SAME_MOMENT_US &&
      [first, event].every(({ detail }) => !('isShutdown' in detail))
    if (isJoined) groups.at(-1)!.push(event)
    else groups.push([event])
  }
  return groups.map((together) => faultBeat(trace, together))
}

/** A lag that a scenario starts with is the state of its network, and no event of its story. */
function isBackdrop({ atUs, detail }: FaultEvent, added: readonly TimedFault[]): boolean {
  if (detail.kind !== 'lag' || atUs >= 1000) return false
  return !added.some(
    (fault) => fault.kind === 'lag' && fault.atMs < 1 && fault.from === detail.from && fault.to === detail.to,
  )
}

function failoverBeats(trace: Trace): Beat[] {
  const tell = (key: string) => (log: DetailEvent<'log'>) =>
    beat(key, log, { node: log.detail.about ?? log.lane })
  return [
    ...trace.logs('+promoted-slave').map(tell('run.sentinel-promotes')),
    ...trace.logs('cluster-promoted').map(tell('run.cluster-promotes')),
    ...trace
      .logs('+elected-leader')
      .filter(({ lane }) => kindOfLane(trace, lane) === 'member')
      .map(tell('run.members-elect')),
  ]
}

function endBeats(trace: Trace): Beat[] {
  return [
    ...trace.facts(LEFT_FROZEN).map((fact) => beat('run.left-frozen', fact, { client: fact.lane })),
    ...trace.facts(TIME_LIMIT).map((fact) => beat('run.cut-short', fact, { endMs: fact.atUs / 1000 })),
  ]
}

/**
 * A scenario's own beats among the shared ones, in order of time. A beat of its own that is told at a fault, a
 * promotion or the end takes the shared one's place, and speaks for any other such event that it points at.
 */
export function wholeStory(
  trace: Trace,
  own: readonly (Beat | undefined)[],
  added: readonly TimedFault[],
): Beat[] {
  const beats = own.filter((each) => each !== undefined)
  const faults = trace.all('fault').filter((event) => !isBackdrop(event, added))
  const others = [
    ...failoverBeats(trace),
    ...trace.logs('endless-script').map((log) => beat('run.endless-script', log, { node: log.lane })),
    ...endBeats(trace),
  ]
  const shared = new Set([...faults.map(({ id }) => id), ...others.flatMap(({ events }) => events)])
  const told = new Set(beats.flatMap(({ events }) => (shared.has(events.at(-1)!) ? events : [])))
  const untold = [
    ...faultBeats(
      trace,
      faults.filter(({ id }) => !told.has(id)),
    ),
    ...others.filter(({ events }) => !told.has(events[0]!)),
  ]
  // Within one instant, a fault comes before what it causes.
  return [...untold, ...beats].sort((one, other) => one.atUs - other.atUs)
}

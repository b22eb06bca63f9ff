import type { Fault } from '../../../../faults/fault.ts'
import type { Narrator } from '../../../../scenario/narrate.ts'
import { DEFAULT_CLIENT } from '../../../../scenario/script/script.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { DATABASE_REPLICA } from '../../../../scenario/topology.ts'
import type { Condition, DetailEvent, Lane } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { isCrash } from '../../../parts/look-ups.ts'
import { spanPeriods } from './periods.ts'
import type { en } from '../text.en.ts'

/** A longer name, such as `producer`, says what the client is. */
const MOST_LETTERS_OF_A_TAG = 2

export function laneName({ name, kind }: Lane, names: (typeof en)['names'], { nameOf }: Narrator): string {
  if (kind === 'database') return name === DATABASE_REPLICA ? names.databaseReplica : names.database
  if (kind !== 'client') return name
  if (name === DEFAULT_CLIENT) return fill(names.client, { name: '' })
  return name.length > MOST_LETTERS_OF_A_TAG ? nameOf(name) : fill(names.client, { name })
}

type Trouble = 'down' | 'paused' | 'cutOff'

/** What has ended is over at its last microsecond. What the run's end cut short is still going on then. */
export function isGoingOn(
  { endUs, fate }: Pick<DetailEvent<'span'>, 'endUs' | 'fate'>,
  atUs: number,
): boolean {
  return atUs < endUs || fate === 'open'
}

function goingOn<Kind extends 'fault' | 'span' | 'condition'>(
  trace: Trace,
  kind: Kind,
  atUs: number,
  lane?: string,
): DetailEvent<Kind>[] {
  const ids = trace.idsDuring(kind, atUs, atUs, lane)
  return Array.from(ids, (id) => trace.event(id) as DetailEvent<Kind>).filter((event) =>
    isGoingOn(event, atUs),
  )
}

export function faultsAt(trace: Trace, atUs: number): Fault[] {
  return goingOn(trace, 'fault', atUs).map(({ detail }) => detail)
}

/** The latest to begin, if a node is in several. */
export function conditionAt(trace: Trace, lane: string, atUs: number): Condition | undefined {
  return goingOn(trace, 'condition', atUs, lane).at(-1)?.detail.name
}

export function troubleOf(faults: readonly Fault[], lane: string): Trouble | undefined {
  if (faults.some((fault) => isCrash(fault) && fault.target === lane)) return 'down'
  if (faults.some((fault) => fault.kind === 'pause' && fault.target === lane)) return 'paused'
  return faults.some((fault) => fault.kind === 'partition' && fault.nodes.includes(lane))
    ? 'cutOff'
    : undefined
}

/** Whether a client believes that it holds a lock, and if the trace shows it, whether its lease still runs. */
export function holdAt(
  trace: Trace,
  lane: string,
  atUs: number,
): 'holding' | 'believed' | 'lapsed' | undefined {
  const lock = goingOn(trace, 'span', atUs, lane).find(({ detail }) => detail.name === 'lock')
  if (!lock) return undefined
  const { kind } = spanPeriods(trace, lock).findLast(({ fromUs }) => fromUs <= atUs)!
  return kind === 'lapsed' || kind === 'believed' ? kind : 'holding'
}

import {
  DB_READ,
  DB_REPLICATED,
  DB_UNCHANGED,
  DB_UPDATE,
  DB_WRITE,
} from '../../../scenario/runtime/database-rows.ts'
import type { RowState } from '../../../scenario/scenario.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { DATABASE } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { countUpTo, crashAt, oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'
import { KeyHistory, type KeyspaceHistory } from './key-history.ts'

const MOST_KEYS_IN_ALL = 6
const MOST_KEYS_WHEN_LARGE = 36

export interface NodeHolding extends KeyspaceHistory {
  readonly node: string
  /** A node that is down shows what it held when it crashed. */
  readonly isDown: boolean
  readonly overdue: number
  readonly bytesBehind: number
}

export interface RowHolding {
  readonly row: string
  readonly value: number
  /** Absent while the row has its first value. */
  readonly writer?: string
  /** The highest fencing token that the row has seen. */
  readonly fence?: number
}

const historiesOf = oncePer((trace: Trace) =>
  trace.data.lanes
    .filter(({ kind }) => kind === 'redis')
    .map(({ name }) => ({ node: name, history: new KeyHistory(trace, name) })),
)

function bytesBehind(trace: Trace, node: string, atUs: number): number {
  const state = trace.latest('node', node, atUs)?.detail
  if (state?.master === undefined) return 0
  return Math.max(0, (trace.latest('node', state.master, atUs)?.detail.offset ?? 0) - state.offset)
}

export function nodesAt(
  trace: Trace,
  atUs: number,
  isLarge = false,
  lanes?: readonly string[],
): NodeHolding[] {
  const histories = historiesOf(trace).filter(({ node }) => lanes?.includes(node) ?? true)
  const lastEvent = countUpTo(trace.data.columns.atUs, atUs) - 1
  const mostKeys = Math.max(
    2,
    Math.floor((isLarge ? MOST_KEYS_WHEN_LARGE : MOST_KEYS_IN_ALL) / histories.length),
  )
  return histories.map(({ node, history }) => {
    const crash = crashAt(trace, node, atUs)
    const isDown = crash !== undefined
    return {
      ...history.after(crash ?? lastEvent, mostKeys),
      node,
      isDown,
      overdue: isDown ? 0 : history.overdueAt(atUs),
      bytesBehind: isDown ? 0 : bytesBehind(trace, node, atUs),
    }
  })
}

interface RowHistory {
  readonly timesUs: number[]
  readonly states: RowHolding[]
}

/** Each time that a row's value was written or seen, in order. */
function sightingsOf(trace: Trace, lane: string): (RowHolding & { id: number; atUs: number })[] {
  const accesses = [DB_WRITE, DB_UPDATE, DB_READ, DB_UNCHANGED].flatMap((type) =>
    trace.facts(type).map((fact) => {
      const writer = type === DB_WRITE || type === DB_UPDATE ? fact.detail.client : undefined
      return { ...fact, writer, fence: fact.detail.token }
    }),
  )
  return [...accesses, ...trace.facts(DB_REPLICATED)]
    .filter((fact) => fact.lane === lane)
    .map((fact) => ({ ...fact, row: fact.detail.row, value: fact.detail.value }))
    .sort((one, other) => one.id - other.id)
}

function rowHistories(trace: Trace, lane: string): RowHistory[] {
  const rows = new Map<string, RowHistory>()
  for (const { atUs, row, value, writer, fence } of sightingsOf(trace, lane)) {
    const history = rows.get(row) ?? { timesUs: [], states: [] }
    const before = history.states.at(-1)
    history.timesUs.push(atUs)
    history.states.push({ row, value, writer: writer ?? before?.writer, fence: fence ?? before?.fence })
    rows.set(row, history)
  }
  return [...rows.values()].slice(0, MOST_KEYS_IN_ALL)
}

const databaseHistoriesOf = oncePer(
  (trace: Trace) =>
    new Map(
      trace.data.lanes
        .filter(({ kind }) => kind === 'database')
        .map(({ name }) => [name, rowHistories(trace, name)]),
    ),
)

/** The rows that a scenario reports itself. */
export function reportedRowsAt(states: readonly RowState[], atUs: number): RowHolding[] {
  return [
    ...new Map(states.filter((state) => state.atUs <= atUs).map((state) => [state.row, state])).values(),
  ]
}

/** The audited rows of the database, or of its replica. */
export function rowsAt(trace: Trace, atUs: number, initialValue: number, lane = DATABASE): RowHolding[] {
  return (databaseHistoriesOf(trace).get(lane) ?? []).map(
    ({ timesUs, states }) =>
      states[countUpTo(timesUs, atUs) - 1] ?? { row: states[0]!.row, value: initialValue },
  )
}

const databaseOf = oncePer((setup: Setup) => planOf(setup).database)

const rowStatesOf = oncePer(({ setup, trace }: RunView) =>
  setup.scenario.rowStates?.({ trace, params: setup.params }),
)

/** Undefined for a replica, and where the scenario leaves its rows to the audit. */
export function reportedStatesOf(run: RunView, lane: string): readonly RowState[] | undefined {
  return lane === DATABASE && databaseOf(run.setup) ? rowStatesOf(run) : undefined
}

/** What the database, or its replica, holds. A run with no database has no rows. */
export function tableAt(run: RunView, lane: string, atUs: number): RowHolding[] {
  const database = databaseOf(run.setup)
  if (!database) return []
  const reported = reportedStatesOf(run, lane)
  return reported ? reportedRowsAt(reported, atUs) : rowsAt(run.trace, atUs, database.initialValue, lane)
}

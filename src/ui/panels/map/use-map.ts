import { useEffect, useState } from 'react'
import { InputError } from '../../../scenario/input-error.ts'
import { changedValues } from '../../../scenario/replay.ts'
import { resolveSetup, type Setup } from '../../../scenario/setup.ts'
import { jobOf } from '../../../source/job.ts'
import { attempt } from '../../parts/attempt.ts'
import { POOL_SIZE, runInPool } from '../explore/pool.ts'
import { outcomeOf, type RunOutcome } from '../../runs/finished-run.ts'
import type { Result } from '../../runs/protocol.ts'
import { axisValues, coarseFirst, type AxisPair, type MapAxis } from './axes.ts'

const CELL_LIMIT_MS = 5000
/** A worker's first run of processes also loads their libraries. If that were cut short, every run would be a first. */
const CELL_LIMIT_OF_PROCESSES_MS = 20_000

export function cellLimitMsOf({ source, scenario, variant }: Setup): number {
  return 'isProgram' in source || scenario.variants[variant]!.program
    ? CELL_LIMIT_OF_PROCESSES_MS
    : CELL_LIMIT_MS
}

/** `failed` is a run that was refused or crashed, and `tooLong` one that was stopped at the limit. */
export type CellOutcome = RunOutcome | 'failed' | 'tooLong'

export interface SafetyMap {
  /** What the cells share. */
  readonly setup: Setup
  readonly x: MapAxis
  readonly y: MapAxis
  /** By `cellKey`, for those that have run. */
  readonly cells: ReadonlyMap<string, CellOutcome>
  /** Set while cells are being run. */
  readonly running?: AbortController
}

export const cellKey = (column: number, row: number): string => `${column},${row}`

export function paramsAt({ x, y }: SafetyMap, column: number, row: number): Record<string, number> {
  return { [x.name]: x.values[column]!, [y.name]: y.values[row]! }
}

function setupAt(map: SafetyMap, column: number, row: number): Setup | InputError {
  const { setup } = map
  const params = { ...changedValues(setup), ...paramsAt(map, column, row) }
  return attempt(() => resolveSetup(setup.scenario, { ...setup, params }))
}

async function runCell(setup: Setup | InputError, signal: AbortSignal): Promise<CellOutcome> {
  if (setup instanceof InputError) return 'failed'
  try {
    return outcomeOf(
      (await runInPool<Result>({ job: jobOf(setup), wantsTrace: false }, signal, cellLimitMsOf(setup)))
        .judgement,
    )
  } catch (error) {
    return (error as Error).name === 'TimeoutError' ? 'tooLong' : 'failed'
  }
}

/** Everything but the two axes: while it stays the same, a map stays true. */
function groundOf(setup: Setup, [x, y]: AxisPair): string {
  const { source, variant, seed, faults, settings } = setup
  return JSON.stringify([
    source,
    variant,
    seed,
    faults,
    settings,
    x,
    y,
    { ...changedValues(setup), [x]: undefined, [y]: undefined },
  ])
}

interface MapControls {
  readonly map?: SafetyMap
  /** Starts a map around the current run. */
  readonly draw: (pair: AxisPair) => void
  readonly resume: () => void
  readonly cancel: () => void
}

export function useMap(setup: Setup, pair: AxisPair): MapControls {
  const [map, setMap] = useState<SafetyMap>()
  if (map && groundOf(map.setup, [map.x.name, map.y.name]) !== groundOf(setup, pair)) setMap(undefined)
  const running = map?.running
  useEffect(() => () => running?.abort(), [running])

  async function fillIn(start: SafetyMap): Promise<void> {
    const controller = new AbortController()
    const { x, y } = start
    const cells = new Map(start.cells)
    const centreOf = ({ name, values }: MapAxis): number => values.indexOf(start.setup.params[name]!)
    const left = coarseFirst(x.values.length, y.values.length, [centreOf(x), centreOf(y)])
      .filter((cell) => !cells.has(cellKey(...cell)))
      .values()
    const update = (news: Partial<SafetyMap>): void =>
      setMap((shown) => (shown?.running === controller ? { ...shown, ...news } : shown))

    async function work(): Promise<void> {
      for (const cell of left) {
        const outcome = await runCell(setupAt(start, ...cell), controller.signal)
        if (controller.signal.aborted) return
        update({ cells: new Map(cells.set(cellKey(...cell), outcome)) })
      }
    }
    setMap({ ...start, running: controller })
    await Promise.all(Array.from({ length: POOL_SIZE }, work))
    update({ running: undefined })
  }

  const axisOf = (name: string): MapAxis => ({
    name,
    values: axisValues(setup.scenario.params[name]!, setup.params[name]!),
  })
  return {
    map,
    draw: ([x, y]) => void fillIn({ setup, x: axisOf(x), y: axisOf(y), cells: new Map() }),
    resume: () => void fillIn(map!),
    cancel: () => running?.abort(),
  }
}

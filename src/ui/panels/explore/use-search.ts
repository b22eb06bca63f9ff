import { useEffect, useState } from 'react'
import type { CodeSearchResult } from '../../../explore/own-code/search.ts'
import type { CodeTask } from '../../../explore/own-code/task.ts'
import { search, type SearchProgress, type SearchResult } from '../../../explore/search.ts'
import type { SearchTask } from '../../../explore/task.ts'
import type { TimedFault } from '../../../faults/fault.ts'
import type { TargetedKind } from '../../../faults/kinds.ts'
import { formatFault } from '../../../faults/notation.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { jobOf } from '../../../source/job.ts'
import { formatAddress } from '../../address/address.ts'
import { mainStore } from '../../store.ts'
import { POOL_SIZE, runInPool } from './pool.ts'

const BUDGET_RUNS = 3000
/** Each run of processes loads their libraries afresh, and takes far longer than a scenario's. */
const BUDGET_RUNS_OF_PROCESSES = 1000

export function hasProcesses(setup: Setup): boolean {
  return planOf(setup).processes !== undefined
}

export function budgetOf(setup: Setup): number {
  return hasProcesses(setup) ? BUDGET_RUNS_OF_PROCESSES : BUDGET_RUNS
}

/** One way to break the run that was searched. */
export interface Found {
  readonly faults: readonly TimedFault[]
  /** Those that the run did not have already. */
  readonly added: readonly TimedFault[]
  readonly hasMargin: boolean
  readonly runKey: string
}

type SearchEnding =
  | { readonly kind: 'nothing' | 'cancelled' }
  | { readonly kind: 'failed'; readonly error: Error }
  | { readonly kind: 'found'; readonly findings: readonly Found[] }

export interface Search extends Partial<Pick<CodeSearchResult, 'runOnce' | 'refused'>> {
  readonly progress: SearchProgress
  /** Absent while the search goes on. */
  readonly ending?: SearchEnding
}

interface State extends Search {
  readonly controller: AbortController
  /** The run that was searched, until a failure that it led to is open. */
  readonly runKey: string
}

interface SearchControls {
  readonly search?: Search
  readonly start: (kinds: readonly TargetedKind[]) => void
  readonly cancel: () => void
}

export function runKeyOf({ source, variant, seed, params, faults, settings }: Setup): string {
  return JSON.stringify([source, variant, seed, params, faults.map(formatFault), settings])
}

/** Through the address bar, for a step of history. */
export function openFinding({ faults }: Found): void {
  location.hash = formatAddress({ ...mainStore.getState().address, faults: faults.map(formatFault) })
}

async function searchInPool(
  setup: Setup,
  kinds: readonly TargetedKind[],
  signal: AbortSignal,
  onProgress: (progress: SearchProgress) => void,
): Promise<SearchResult & Partial<CodeSearchResult>> {
  const performer = <Answer>(task: SearchTask | CodeTask): Promise<Answer> =>
    runInPool({ job: jobOf(setup), task }, signal)
  const performers = Array.from({ length: POOL_SIZE }, () => performer)
  const options = { runs: budgetOf(setup), kinds, performers, stopsAtFirst: true, onProgress }
  if (!hasProcesses(setup)) return search(setup, options)
  return (await import('../../../explore/own-code/search.ts')).searchCode(setup, options)
}

/** A search of `setup`, which opens the smallest failure that it finds. Any other change of the run cancels and drops it. */
export function useSearch(setup: Setup): SearchControls {
  const [state, setState] = useState<State>()
  const runKey = runKeyOf(setup)
  const isFound =
    state?.ending?.kind === 'found' && state.ending.findings.some((each) => each.runKey === runKey)
  if (state && state.runKey !== runKey) setState(isFound ? { ...state, runKey } : undefined)
  const controller = state?.controller
  useEffect(() => () => controller?.abort(), [controller])

  async function run(kinds: readonly TargetedKind[]): Promise<void> {
    const own = new AbortController()
    const update = (news: Partial<State>): void =>
      setState((shown) => (shown?.controller === own && !shown.ending ? { ...shown, ...news } : shown))
    setState({
      controller: own,
      runKey,
      progress: { phase: 'searching', runs: 0, violated: 0, unknown: 0, kinds },
    })
    try {
      const result = await searchInPool(setup, kinds, own.signal, (progress) => update({ progress }))
      const { smallest, findings: all = smallest ? [smallest] : [], runOnce, refused, ...counts } = result
      own.signal.throwIfAborted()
      update({ progress: { phase: 'searching', ...counts }, runOnce, refused })
      const before = setup.faults.map(formatFault)
      const findings = all.map(({ faults, hasMargin }) => ({
        faults,
        added: faults.filter((fault) => !before.includes(formatFault(fault))),
        hasMargin: hasMargin === true,
        runKey: runKeyOf({ ...setup, faults }),
      }))
      if (!findings[0]) return update({ ending: { kind: 'nothing' } })
      update({ ending: { kind: 'found', findings } })
      openFinding(findings[0])
    } catch (error) {
      update({
        ending: own.signal.aborted ? { kind: 'cancelled' } : { kind: 'failed', error: error as Error },
      })
      own.abort()
    }
  }

  return { search: state, start: (kinds) => void run(kinds), cancel: () => controller?.abort() }
}

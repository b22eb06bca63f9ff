import { useEffect, useState } from 'react'
import { search, type Performer, type SearchProgress } from '../../../explore/search.ts'
import type { TimedFault } from '../../../faults/fault.ts'
import type { TargetedKind } from '../../../faults/kinds.ts'
import { formatFault } from '../../../faults/notation.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { jobOf } from '../../../source/job.ts'
import { formatAddress } from '../../address/address.ts'
import { usePage } from '../../store.ts'
import { POOL_SIZE, runInPool } from './pool.ts'

export const BUDGET_RUNS = 3000

type SearchEnding =
  | { readonly kind: 'nothing' | 'cancelled' }
  | { readonly kind: 'failed'; readonly reason: string }
  | { readonly kind: 'found'; readonly added: readonly TimedFault[]; readonly hasMargin: boolean }

export interface Search {
  readonly progress: SearchProgress
  /** Absent while the search goes on. */
  readonly ending?: SearchEnding
}

interface State extends Search {
  readonly controller: AbortController
  /** The run that was searched, until the failure that it led to is open. */
  readonly runKey: string
  readonly foundKey?: string
}

interface SearchControls {
  readonly search?: Search
  readonly start: (kinds: readonly TargetedKind[]) => void
  readonly cancel: () => void
}

function runKeyOf({ variant, seed, params, faults, settings }: Setup): string {
  return JSON.stringify([variant, seed, params, faults.map(formatFault), settings])
}

/** A search of `setup`, which opens the failure that it finds. Any other change of the run cancels and drops it. */
export function useSearch(setup: Setup): SearchControls {
  const [state, setState] = useState<State>()
  const runKey = runKeyOf(setup)
  if (state && state.runKey !== runKey) setState(state.foundKey === runKey ? { ...state, runKey } : undefined)
  const controller = state?.controller
  useEffect(() => () => controller?.abort(), [controller])

  async function run(kinds: readonly TargetedKind[]): Promise<void> {
    const own = new AbortController()
    const update = (news: Partial<State>): void =>
      setState((shown) => (shown?.controller === own && !shown.ending ? { ...shown, ...news } : shown))
    const performer: Performer = (task) => runInPool({ job: jobOf(setup), task }, own.signal)
    setState({
      controller: own,
      runKey,
      progress: { phase: 'searching', runs: 0, violated: 0, unknown: 0, kinds },
    })
    try {
      const { smallest, ...counts } = await search(setup, {
        runs: BUDGET_RUNS,
        kinds,
        performers: Array.from({ length: POOL_SIZE }, () => performer),
        stopsAtFirst: true,
        onProgress: (progress) => update({ progress }),
      })
      own.signal.throwIfAborted()
      update({ progress: { phase: 'searching', ...counts } })
      if (!smallest) return update({ ending: { kind: 'nothing' } })
      const { faults, hasMargin } = smallest
      const before = setup.faults.map(formatFault)
      const added = faults.filter((fault) => !before.includes(formatFault(fault)))
      update({
        ending: { kind: 'found', added, hasMargin: hasMargin === true },
        foundKey: runKeyOf({ ...setup, faults }),
      })
      // Through the address bar, for a step of history.
      location.hash = formatAddress({ ...usePage.getState().address, faults: faults.map(formatFault) })
    } catch (error) {
      update({
        ending: own.signal.aborted ? { kind: 'cancelled' } : { kind: 'failed', reason: String(error) },
      })
      own.abort()
    }
  }

  return { search: state, start: (kinds) => void run(kinds), cancel: () => controller?.abort() }
}

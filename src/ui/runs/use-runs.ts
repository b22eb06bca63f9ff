import { useEffect, useMemo, useState } from 'react'
import type { Scenario } from '../../scenario/scenario.ts'
import type { Choices } from '../../scenario/setup.ts'
import { Comparison, type RunsState } from './comparison.ts'

/** The run of `variant`, the run to compare it with, and every variant's outcome, as each becomes known. */
export function useRuns(
  scenario: Scenario,
  variant: string,
  { seed, params, faults = [], settings = [] }: Choices,
): RunsState {
  // Compared by value: a new cursor or language in the address is no reason to run again.
  const choicesJson = JSON.stringify({ seed, params, faults, settings })
  const comparison = useMemo(
    () => new Comparison(scenario, JSON.parse(choicesJson) as Choices),
    [scenario, choicesJson],
  )
  const [state, setState] = useState<RunsState>({ outcomes: {}, simulatedMs: 0 })
  // The run before is out of date from this very render, not only once the effect has begun the next.
  const [asked, setAsked] = useState({ comparison, variant })
  if (asked.comparison !== comparison || asked.variant !== variant) {
    setAsked({ comparison, variant })
    setState((before) => ({ ...before, simulatedMs: 0 }))
  }
  useEffect(() => {
    const wanted = new AbortController()
    void comparison.open(variant, wanted.signal, (news) => setState((before) => ({ ...before, ...news })))
    return () => wanted.abort()
  }, [comparison, variant])
  return state
}

import { useEffect, useMemo, useRef, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { ScriptProblem } from '../../../scenario/script/parser/parse.ts'
import { stopsOf, type Stop } from '../../../scenario/script/stops.ts'
import { planOf, resolveSetup, type Choices } from '../../../scenario/setup.ts'
import { jobOf, scenarioOf } from '../../../source/job.ts'
import { BadLines } from '../../../source/script.ts'
import type { Address } from '../../address/address.ts'
import { finishedRun, type FinishedRun } from '../../runs/finished-run.ts'
import { runInWorker } from '../../runs/runner.ts'
import { usePage } from '../../store.ts'

const QUIET_MS = 250
export const MOST_RUN_MS = 15_000

interface ScriptRun extends FinishedRun {
  readonly stops: readonly Stop[]
}

/** What became of one text. */
export type Attempt = { readonly text: string } & (
  | { readonly kind: 'ran'; readonly run: ScriptRun }
  | { readonly kind: 'refused'; readonly problems: readonly ScriptProblem[] }
  | { readonly kind: 'stuck' }
  | { readonly kind: 'failed'; readonly error: unknown }
)

async function attemptRun(text: string, choices: Choices, wanted: AbortSignal): Promise<Attempt> {
  const timeout = AbortSignal.timeout(MOST_RUN_MS)
  try {
    const setup = resolveSetup(await scenarioOf({ script: text }), choices)
    const result = await runInWorker(
      { job: jobOf(setup), wantsTrace: true },
      AbortSignal.any([wanted, timeout]),
    )
    const run = finishedRun(setup, result)!
    // The editor tells the story, line by line. Without beats, the timeline is free to fold a long script.
    const judgement = { ...run.judgement, story: [] }
    return { text, kind: 'ran', run: { ...run, judgement, stops: stopsOf(planOf(setup).script!, run.trace) } }
  } catch (error) {
    if (error instanceof BadLines) return { text, kind: 'refused', problems: error.problems }
    return timeout.aborted ? { text, kind: 'stuck' } : { text, kind: 'failed', error }
  }
}

/** The seed, faults and settings that the address adds to the script, as a link from `faultline explore` does. */
export function useAdded(): Pick<Address, 'seed' | 'faults' | 'settings'> {
  const seed = usePage(({ address }) => address.seed)
  const faults = usePage(useShallow(({ address }) => address.faults))
  const settings = usePage(useShallow(({ address }) => address.settings))
  return useMemo(() => ({ seed, faults, settings }), [seed, faults, settings])
}

/** Runs the text once typing pauses, and ends the run of any older text. `run` is the last that came to its end. */
export function useScriptRun(text: string, choices: Choices): { attempt?: Attempt; run?: ScriptRun } {
  const [state, setState] = useState<{ attempt?: Attempt; run?: ScriptRun; choices?: Choices }>({})
  const firstText = useRef(text)
  useEffect(() => {
    const wanted = new AbortController()
    const start = async (): Promise<void> => {
      const attempt = await attemptRun(text, choices, wanted.signal)
      if (!wanted.signal.aborted)
        setState(({ run }) => ({ attempt, choices, run: attempt.kind === 'ran' ? attempt.run : run }))
    }
    const timer = setTimeout(start, text === firstText.current ? 0 : QUIET_MS)
    return () => {
      clearTimeout(timer)
      wanted.abort()
    }
  }, [text, choices])
  return {
    run: state.run,
    attempt: state.attempt?.text === text && state.choices === choices ? state.attempt : undefined,
  }
}

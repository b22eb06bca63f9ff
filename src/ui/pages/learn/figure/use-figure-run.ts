import { useEffect, useMemo, useState } from 'react'
import { resolveSetup, type Setup } from '../../../../scenario/setup.ts'
import { jobOf, scenarioOf, type Job } from '../../../../source/job.ts'
import { useLoaded } from '../../../parts/use-loaded.ts'
import { loadPicture, type PictureKit } from '../../../pictures/index.ts'
import { isOfProcesses, type RunView } from '../../../run-view.ts'
import { finishedRun, useRunView, type FinishedRun } from '../../../runs/finished-run.ts'
import { runInWorker } from '../../../runs/runner.ts'
import { usePage } from '../../../store.ts'
import type { Exhibit } from './figure-frame.tsx'

export interface FigureRun {
  /** What the reader has asked for. Until that has run, `run` is the one before. */
  readonly setup: Setup
  readonly run: RunView
  readonly kit: PictureKit
  readonly isRunning: boolean
  /** Why `setup` could not run. */
  readonly error?: unknown
  /** Whether `run` is another than the one that the lesson describes. */
  readonly isChanged: boolean
}

/** The same for two jobs of one source that make the same run. */
function keyOf({ variant, seed, params, faults }: Partial<Job>): string {
  return JSON.stringify([variant, seed, params, faults])
}

/** The run that the figure's store asks for. Undefined until the first can be drawn. */
export function useFigureRun({
  job,
  picture,
}: {
  job: Pick<Job, 'source'> & Partial<Job>
  picture: Exhibit['picture']
}): FigureRun | undefined {
  // The other language's figure has an equal source, which is no reason to run again.
  const [source] = useState(job.source)
  const scenario = useLoaded(scenarioOf, source)
  const address = usePage((state) => state.address)
  const setup = useMemo(() => scenario && resolveSetup(scenario, address), [scenario, address])
  const [last, setLast] = useState<{ setup?: Setup; finished?: FinishedRun; error?: unknown }>({})
  useEffect(() => {
    if (!setup) return
    const wanted = new AbortController()
    runInWorker({ job: jobOf(setup), wantsTrace: true }, wanted.signal).then(
      (result) => setLast({ setup, finished: finishedRun(setup, result) }),
      (error: unknown) => wanted.signal.aborted || setLast(({ finished }) => ({ setup, finished, error })),
    )
    return () => wanted.abort()
  }, [setup])
  const run = useRunView(last.finished)
  const kit = useLoaded(
    loadPicture,
    picture === 'timeline' && run && isOfProcesses(run) ? 'ownCode' : picture,
  )
  if (last.error && !run) throw last.error
  if (!setup || !run || !kit) return undefined
  const isChanged = keyOf(jobOf(run.setup)) !== keyOf(job)
  return { setup, run, kit, isRunning: last.setup !== setup, error: last.error, isChanged }
}

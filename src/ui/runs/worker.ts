import { loadScenario } from '../../catalogue/index.ts'
import { runOnModel } from '../../model/run.ts'
import { InputError } from '../../scenario/input-error.ts'
import { judge } from '../../scenario/judge.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { digestOf } from '../../trace/digest.ts'
import { Trace } from '../../trace/trace.ts'
import type { FileJob, Job, ProofJob, Report, SearchJob } from './protocol.ts'

const EVENTS_PER_CLOCK_READ = 256
const PROGRESS_EVERY_MS = 250

function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer })
}

/** Each report redraws the page, so they go by the wall clock, and a quick run makes none. */
function progressReporter(): (simulatedMs: number) => void {
  let lastMs = performance.now()
  return (simulatedMs) => {
    if (performance.now() - lastMs < PROGRESS_EVERY_MS) return
    lastMs = performance.now()
    report({ kind: 'progress', simulatedMs })
  }
}

async function work(job: Job | SearchJob): Promise<void> {
  const { source, choices, wantsTrace } = job
  const scenario =
    'script' in source
      ? (await import('../../scenario/script/scenario.ts')).scriptScenario(source.script)
      : await loadScenario(source.scenarioId)
  const setup = resolveSetup(scenario, choices)
  if ('task' in job) {
    const { perform } = await import('../../explore/task.ts')
    return report({ kind: 'done', result: await perform(setup, job.task) })
  }
  const { trace } = await runOnModel(planOf(setup), {
    seed: setup.seed,
    onProgress: progressReporter(),
    eventsPerReport: EVENTS_PER_CLOCK_READ,
  })
  const judgement = judge(setup, new Trace(trace))
  if (!wantsTrace) return report({ kind: 'done', result: { judgement } })
  const buffers = Object.values(trace.columns).map((column: ArrayBufferView<ArrayBuffer>) => column.buffer)
  report({ kind: 'done', result: { judgement, kept: { trace, digest: digestOf(trace) } } }, buffers)
}

/** The code that compares is fetched only now, since an embed never needs it. */
async function prove(job: ProofJob): Promise<void> {
  const { compareSaved } = await import('./compare-saved.ts')
  report({ kind: 'done', result: await compareSaved(job) })
}

async function open({ file }: FileJob): Promise<void> {
  const { judgeSaved } = await import('./judge-saved.ts')
  report({ kind: 'done', result: await judgeSaved(await file.text()) })
}

self.onmessage = ({ data }: MessageEvent<Job | ProofJob | FileJob>) => {
  const working = 'file' in data ? open(data) : 'saved' in data ? prove(data) : work(data)
  working.catch((error: unknown) => {
    const input = error instanceof InputError ? { key: error.key, values: error.values } : undefined
    report({ kind: 'failed', message: String(error), input })
  })
}

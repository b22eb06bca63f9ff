import { runOnModel } from '../../model/run.ts'
import { InputError } from '../../scenario/input-error.ts'
import { judge, type Judgement } from '../../scenario/judge.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'
import { setupOf } from '../../source/job.ts'
import { digestOf } from '../../trace/digest.ts'
import { Trace, type TraceData } from '../../trace/trace.ts'
import type {
  FileRequest,
  ProofRequest,
  RunRequest,
  SearchRequest,
  WorkerReport,
  WorkerRequest,
} from './protocol.ts'

const EVENTS_PER_CLOCK_READ = 256
const PROGRESS_EVERY_MS = 250

function report(message: WorkerReport, transfer: Transferable[] = []): void {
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

async function runAndJudge(setup: Setup): Promise<{ trace: TraceData; judgement: Judgement }> {
  const { trace } = await runOnModel(planOf(setup), {
    seed: setup.seed,
    onProgress: progressReporter(),
    eventsPerReport: EVENTS_PER_CLOCK_READ,
  })
  return { trace, judgement: judge(setup, new Trace(trace)) }
}

async function run({ job, wantsTrace, traceJson }: RunRequest): Promise<void> {
  const setup = await setupOf(job)
  const { trace, judgement } =
    traceJson === undefined
      ? await runAndJudge(setup)
      : (await import('../sandbox/judge-run.ts')).judgeRun(setup, traceJson)
  if (!wantsTrace) return report({ kind: 'done', result: { judgement } })
  const buffers = Object.values(trace.columns).map((column: ArrayBufferView<ArrayBuffer>) => column.buffer)
  report({ kind: 'done', result: { judgement, kept: { trace, digest: digestOf(trace) } } }, buffers)
}

async function search({ job, task }: SearchRequest): Promise<void> {
  const setup = await setupOf(job)
  const result =
    'schedule' in task
      ? await (await import('../../explore/own-code/task.ts')).performOnCode(setup, task)
      : await (await import('../../explore/task.ts')).perform(setup, task)
  report({ kind: 'done', result })
}

/** The code that compares is fetched only now, since an embed never needs it. */
async function prove(request: ProofRequest): Promise<void> {
  const { compareSaved } = await import('./compare-saved.ts')
  report({ kind: 'done', result: await compareSaved(request) })
}

async function open({ file }: FileRequest): Promise<void> {
  const { judgeSaved } = await import('./judge-saved.ts')
  report({ kind: 'done', result: await judgeSaved(await file.text()) })
}

function answer(request: WorkerRequest): Promise<void> {
  if ('file' in request) return open(request)
  if ('saved' in request) return prove(request)
  return 'task' in request ? search(request) : run(request)
}

self.onmessage = ({ data }: MessageEvent<WorkerRequest>) => {
  answer(data).catch((error: unknown) => {
    const input = error instanceof InputError ? { key: error.key, values: error.values } : undefined
    report({ kind: 'failed', message: String(error), input })
  })
}

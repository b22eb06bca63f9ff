import { InputError } from '../../scenario/input-error.ts'
import { withProgramRun } from '../sandbox/routing.ts'
import { startWorker } from '../start-worker.ts'
import type {
  FileRequest,
  FileResult,
  SessionResult,
  ProofRequest,
  ProofResult,
  Result,
  RunRequest,
  WorkerReport,
  WorkerRequest,
} from './protocol.ts'
import workerPath from './worker.ts?worker&url'

/** How long an unwanted run may go on. A worker that finishes in time is kept, with its code loaded and warm. */
const GRACE_MS = 100
/** After a run this long the worker is ended, which gives its memory back at once. */
const HEAVY_MS = 3000

type OnProgress = (simulatedMs: number) => void

let worker: Worker | undefined
let queue: Promise<unknown> = Promise.resolve()

function endWorker(): void {
  worker?.terminate()
  worker = undefined
}

async function runNow<Answer>(
  request: WorkerRequest,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<Answer> {
  signal.throwIfAborted()
  const startedMs = performance.now()
  const listening = new AbortController()
  let graceTimer: number | undefined
  try {
    const result = await new Promise<Answer>((resolve, reject) => {
      const fail = (message: string, input?: Pick<InputError, 'key' | 'values'>): void => {
        endWorker()
        reject(input ? new InputError(input.key, input.values) : new Error(message))
      }
      const onAbort = (): void => void (graceTimer = window.setTimeout(() => fail('Cancelled'), GRACE_MS))
      const onReport = ({ data }: MessageEvent<WorkerReport<Answer>>): void => {
        if (data.kind === 'done') resolve(data.result)
        else if (data.kind === 'failed') fail(data.message, data.input)
        else if (!signal.aborted) onProgress?.(data.simulatedMs)
      }
      const options = { signal: listening.signal }
      signal.addEventListener('abort', onAbort, options)
      worker ??= startWorker(workerPath)
      worker.addEventListener('message', onReport, options)
      worker.addEventListener('error', ({ message }) => fail(message || `Cannot load ${workerPath}`), options)
      worker.postMessage(request)
    })
    signal.throwIfAborted()
    return result
  } finally {
    listening.abort()
    clearTimeout(graceTimer)
    if (performance.now() - startedMs > HEAVY_MS) endWorker()
  }
}

/** Runs jobs on the model, off the page's thread, one at a time. It rejects once `signal` is aborted. */
export function runInWorker(
  request: RunRequest,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<Result>
export function runInWorker(request: ProofRequest, signal: AbortSignal): Promise<ProofResult>
export function runInWorker(request: FileRequest, signal: AbortSignal): Promise<FileResult | SessionResult>
export function runInWorker(
  request: WorkerRequest,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<unknown> {
  const result = queue.then(async () =>
    runNow(await withProgramRun(request, signal, onProgress), signal, onProgress),
  )
  queue = result.then(
    () => undefined,
    () => undefined,
  )
  return result
}

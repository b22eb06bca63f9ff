import type { WorkerReport, WorkerRequest } from '../../runs/protocol.ts'
import workerPath from '../../runs/worker.ts?worker&url'
import { isProgramJob, loadSandbox, withProgramRun } from '../../sandbox/routing.ts'
import { startWorker } from '../../start-worker.ts'

// Each worker holds a whole run in memory.
const MOST_WORKERS = 6
export const POOL_SIZE = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1))

const idle: Worker[] = []
const waiting: (() => void)[] = []
let busyCount = 0

async function takeTurn(): Promise<void> {
  if (busyCount < POOL_SIZE) busyCount++
  else await new Promise<void>((resolve) => waiting.push(resolve))
}

function endTurn(): void {
  const next = waiting.shift()
  if (next) return next()
  busyCount--
  // Whoever has more to ask does so before this timer.
  setTimeout(() => {
    if (busyCount === 0) for (const worker of idle.splice(0)) worker.terminate()
  })
}

async function ask<Answer>(request: WorkerRequest, signal: AbortSignal): Promise<Answer> {
  signal.throwIfAborted()
  const worker = idle.pop() ?? startWorker(workerPath)
  const listening = new AbortController()
  try {
    const answer = await new Promise<Answer>((resolve, reject) => {
      const options = { signal: listening.signal }
      const fail = (message: string): void => reject(new Error(message || `Cannot load ${workerPath}`))
      const onReport = ({ data }: MessageEvent<WorkerReport<Answer>>): void => {
        if (data.kind === 'done') resolve(data.result)
        else if (data.kind === 'failed') fail(data.message)
      }
      signal.addEventListener('abort', () => reject(signal.reason as Error), options)
      worker.addEventListener('message', onReport, options)
      worker.addEventListener('error', ({ message }) => fail(message), options)
      worker.postMessage(request)
    })
    idle.push(worker)
    return answer
  } catch (error) {
    worker.terminate()
    throw error
  } finally {
    listening.abort()
  }
}

/**
 * Gives a job to one of the workers that the search and the map share. An abort ends that worker at once. So does a
 * job that has had it for `limitMs`, which rejects with a `TimeoutError`.
 */
export async function runInPool<Answer>(
  request: WorkerRequest,
  signal: AbortSignal,
  limitMs?: number,
): Promise<Answer> {
  await takeTurn()
  try {
    const wanted = limitMs ? AbortSignal.any([signal, AbortSignal.timeout(limitMs)]) : signal
    if ('task' in request && 'schedule' in request.task && isProgramJob(request.job))
      return (await (await loadSandbox()).searchProgram(request.job, request.task, wanted)) as Answer
    return await ask(await withProgramRun(request, wanted), wanted)
  } finally {
    endTurn()
  }
}

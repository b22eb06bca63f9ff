import type { Job } from '../../source/job.ts'
import type { WorkerRequest } from '../runs/protocol.ts'

/** Every page and embed has this file, and only one that runs a program loads the rest. */
export function loadSandbox(): Promise<typeof import('./programs.ts')> {
  return import('./programs.ts')
}

export function isProgramJob({ source }: Job): boolean {
  return 'isProgram' in source && source.isProgram === true
}

/** The request as one of the page's own workers may take it: a program's run has been made by then. */
export async function withProgramRun(
  request: WorkerRequest,
  signal: AbortSignal,
  onProgress?: (simulatedMs: number) => void,
): Promise<WorkerRequest> {
  if (!('wantsTrace' in request) || !isProgramJob(request.job)) return request
  return (await loadSandbox()).runProgram(request, signal, onProgress)
}

import type { CodeAnswer, CodeTask } from '../../explore/own-code/task.ts'
import { programOf, type OwnSource } from '../../own-code/own-source.ts'
import { PROGRAM_FILE } from '../../own-code/portable/imports.ts'
import type { Job } from '../../source/job.ts'
import type { ConsoleNews, ConsoleRequest } from '../panels/console/protocol.ts'
import type { RunRequest } from '../runs/protocol.ts'
import { ConsoleAnswerSchema, ProgramOutlineSchema, readAnswer, TASK_SCHEMAS } from './answers.ts'
import type { Question } from './protocol.ts'
import { openSandbox, type OnProgress, type Sandbox } from './sandbox.ts'

/** How long a sandbox waits for more work on its program, which it has compiled. */
const IDLE_MS = 10_000
/** How long unwanted work may go on. A sandbox that finishes in time is kept, as a dragged slider needs it again. */
const GRACE_MS = 300

const idle = new Map<Sandbox, number>()

function textOf({ source }: Job): string {
  return programOf(source)!.text
}

/** No sandbox ever serves two texts, so what one program leaves behind cannot reach another. */
async function sandboxFor(text: string): Promise<Sandbox> {
  for (const [sandbox, timer] of idle) {
    idle.delete(sandbox)
    clearTimeout(timer)
    if (sandbox.isOpen && sandbox.text === text) return sandbox
    sandbox.close()
  }
  return openSandbox(text)
}

function keep(sandbox: Sandbox): void {
  const close = (): void => {
    idle.delete(sandbox)
    sandbox.close()
  }
  idle.set(sandbox, window.setTimeout(close, IDLE_MS))
}

async function ask(
  text: string,
  question: Question,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<string> {
  signal.throwIfAborted()
  const sandbox = await sandboxFor(text)
  let graceTimer: number | undefined
  const onAbort = (): void => {
    graceTimer = window.setTimeout(() => sandbox.close(signal.reason), GRACE_MS)
  }
  signal.addEventListener('abort', onAbort)
  if (signal.aborted) onAbort()
  try {
    const json = await sandbox.ask(question, (simulatedMs) => signal.aborted || onProgress?.(simulatedMs))
    keep(sandbox)
    signal.throwIfAborted()
    return json
  } finally {
    signal.removeEventListener('abort', onAbort)
    clearTimeout(graceTimer)
  }
}

/** Loads a program to see what it defines. It rejects with a `ProgramError`, or once `signal` is aborted. */
export async function describeProgram(text: string, signal: AbortSignal): Promise<OwnSource> {
  const ownCode = readAnswer(ProgramOutlineSchema, await ask(text, { kind: 'describe' }, signal))
  return { ownCode, files: { [PROGRAM_FILE]: text }, isProgram: true }
}

/** Runs a program. What this gives is for one of the page's own workers to check and judge. */
export async function runProgram(
  request: RunRequest,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<RunRequest> {
  const { job } = request
  return { ...request, traceJson: await ask(textOf(job), { kind: 'run', job }, signal, onProgress) }
}

export async function searchProgram(job: Job, task: CodeTask, signal: AbortSignal): Promise<CodeAnswer> {
  const json = await ask(textOf(job), { kind: 'search', job, task }, signal)
  return readAnswer<CodeAnswer>(TASK_SCHEMAS[task.kind], json)
}

/** A console on a copy of a program's run. The copy has a sandbox to itself, which ends with `signal`. */
export async function programConsole(
  job: Job,
  signal: AbortSignal,
): Promise<(request: ConsoleRequest, onProgress: OnProgress) => Promise<ConsoleNews>> {
  const sandbox = await openSandbox(textOf(job))
  if (signal.aborted) sandbox.close()
  signal.addEventListener('abort', () => sandbox.close())
  return async (request, onProgress) =>
    readAnswer(ConsoleAnswerSchema, await sandbox.ask({ kind: 'console', request }, onProgress))
}

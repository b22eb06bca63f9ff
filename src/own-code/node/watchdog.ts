import { closeSync, openSync, writeSync } from 'node:fs'
import { devNull } from 'node:os'
import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import {
  BroadcastChannel,
  getEnvironmentData,
  setEnvironmentData,
  threadId,
  Worker,
} from 'node:worker_threads'
import { MB } from '../../resp/limits.ts'
import { runawayProblem, superviseTurns } from '../process/limits.ts'
import type { ClientProcess } from '../process/process.ts'
import { CHANNEL, EXAMINE, newBoard, SLOT, takeSlot, type Suspicion, type Watch } from './watch-board.ts'

const THREAD_FILE = new URL(/* @vite-ignore */ './watchdog-thread.js', import.meta.url)
export const DEFAULT_TURN_CPU_MS = 5000
/** Above the model's limit on data, and below the size at which one growing array crashes V8. */
export const DEFAULT_MEMORY_MB = 800
/** Past this share of its heap, V8 may give up at any allocation. */
const MOST_HEAP_SHARE = 0.6
/** A worker says its refusal again and again, since the watchdog may not have been listening yet. */
const REPEAT_MS = 100
const NEVER_CHANGED = new Int32Array(new SharedArrayBuffer(4))
const EXIT_BAD_INPUT = 2

function limitIn(variable: string, usual: number): number {
  const given = Number(process.env[variable])
  return given > 0 ? given : usual
}

function holdsMoreThan(bytes: number): boolean {
  const isOver = (): boolean => {
    const { used_heap_size: heapBytes, external_memory: bufferBytes } = getHeapStatistics()
    return heapBytes + bufferBytes > bytes
  }
  if (!isOver()) return false
  // Garbage does not count. The second collection waits until the first has freed its Buffers.
  setFlagsFromString('--expose-gc')
  runInNewContext('gc(); gc()')
  return isOver()
}

/** A file that is opened takes the lowest free number. */
function muteStandardError(): void {
  closeSync(2)
  openSync(devNull, 'w')
}

/** Shows this thread's turns to the watchdog, and answers its suspicions. */
function submitTo(
  { board, turnCpuMs, memoryBytes }: Watch,
  refuse: (message: string, isInterrupting?: boolean) => void,
): void {
  const slot = takeSlot(board, threadId)
  let current: ClientProcess | undefined

  // The watchdog has this called in the middle of whatever is running, so that the stack shows the user's line.
  const examine = ({ turn, isOverdue, isLastLook }: Suspicion, isInterrupting = true): void => {
    if (!current || turn !== slot[SLOT.turn]) return
    const isFull = holdsMoreThan(memoryBytes)
    if (!isFull && !isOverdue) return
    Error.stackTraceLimit = 200
    const origin = new Error()
    if (!isLastLook && !current.machine.code.placeOf(origin)) return
    const values = { limitMs: turnCpuMs, megabytes: Math.round(memoryBytes / MB) }
    refuse(
      runawayProblem(current, isFull ? 'too-much-memory' : 'endless-turn', values, origin).message,
      isInterrupting,
    )
  }
  Object.defineProperty(globalThis, Symbol.for(EXAMINE), { value: examine })

  const onTurn = (process?: ClientProcess): void => {
    if (current && slot[SLOT.mustWeigh]) {
      slot[SLOT.mustWeigh] = 0
      examine({ turn: slot[SLOT.turn]!, isOverdue: false, isLastLook: true }, false)
    }
    current = process
    slot[SLOT.isInTurn] = process ? 1 : 0
    slot[SLOT.turn]!++
  }
  superviseTurns({ onTurn, refuse })
}

/**
 * From now on, own code that never yields or fills the memory ends this whole process, after `tell` has said why.
 * Nothing gentler is safe: Node cannot unwind a callback from outside.
 */
export function startWatchdog(
  tell = (message: string): unknown => writeSync(2, `faultline: ${message}\n`),
): void {
  if (getEnvironmentData(CHANNEL)) return
  const watch: Watch = {
    board: newBoard(),
    turnCpuMs: limitIn('FAULTLINE_TURN_CPU_MS', DEFAULT_TURN_CPU_MS),
    memoryBytes: Math.min(
      limitIn('FAULTLINE_MEMORY_MB', DEFAULT_MEMORY_MB) * MB,
      MOST_HEAP_SHARE * getHeapStatistics().heap_size_limit,
    ),
  }
  const refuse = (message: string): never => {
    tell(message)
    // Node would take the watchdog for a debugger, and say that it waits for it.
    process.on('exit', muteStandardError)
    process.exit(EXIT_BAD_INPUT)
  }
  setEnvironmentData(CHANNEL, watch)
  submitTo(watch, refuse)
  // With no flags, it does not wait for a debugger or run the user's preloads.
  new Worker(THREAD_FILE, { workerData: watch, execArgv: [], env: {} }).on('message', refuse).unref()
}

/** For a worker thread. It does nothing unless the main thread has started the watchdog. */
export function joinWatchdog(): void {
  const watch = getEnvironmentData(CHANNEL) as Watch | undefined
  if (!watch) return
  const channel = new BroadcastChannel(CHANNEL)
  channel.unref()
  submitTo(watch, (message, isInterrupting) => {
    channel.postMessage(message)
    // It stands still until the main thread has ended it. Within an interruption, the inspector would swallow that end.
    while (!isInterrupting && Atomics.wait(NEVER_CHANGED, 0, 0, REPEAT_MS)) channel.postMessage(message)
  })
}

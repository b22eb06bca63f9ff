/** What the threads that run own code share with the watchdog's thread. */

export const CHANNEL = 'faultline-watchdog'
/** The name of the global symbol under which each watched thread takes a `Suspicion`. */
export const EXAMINE = 'faultline.examine'

/** The numbers that each thread has on the board. `turn` changes as each turn begins and ends. */
export const SLOT = { threadId: 0, turn: 1, isInTurn: 2, mustWeigh: 3 } as const
/** A whole cache line, so that no thread slows another. */
const SLOT_LENGTH = 16
const MOST_THREADS = 1024

export interface Watch {
  /** The first number counts the slots that are taken. */
  readonly board: Int32Array
  readonly turnCpuMs: number
  readonly memoryBytes: number
}

export interface Suspicion {
  readonly turn: number
  /** The turn has used up its CPU time. If not, the suspicion is of memory alone. */
  readonly isOverdue: boolean
  /** Until then, a thread that is caught outside the user's own files waits for a better moment. */
  readonly isLastLook: boolean
}

export function newBoard(): Int32Array {
  return new Int32Array(
    new SharedArrayBuffer((1 + MOST_THREADS) * SLOT_LENGTH * Int32Array.BYTES_PER_ELEMENT),
  )
}

export function slotAt(board: Int32Array, index: number): Int32Array {
  return board.subarray((1 + index) * SLOT_LENGTH, (2 + index) * SLOT_LENGTH)
}

export function takeSlot(board: Int32Array, threadId: number): Int32Array {
  const slot = slotAt(board, Atomics.add(board, 0, 1))
  slot[SLOT.threadId] = threadId
  return slot
}
